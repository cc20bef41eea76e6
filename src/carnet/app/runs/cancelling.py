"""Cancelling a run."""

from __future__ import annotations

import os
import signal
import time
from contextlib import suppress

from carnet.app.carnet import Carnet
from carnet.app.runs import dispatching, settling
from carnet.core.errors import Refused
from carnet.language.translation import tr
from carnet.runs.processes import end_all
from carnet.sessions.processes import is_running
from carnet.sessions.work import Actor
from carnet.store.runs import Run, Runs

# Seconds that a supervisor gets to end its run by itself.
PATIENCE = 10


def cancel(carnet: Carnet, actor: Actor, run_id: int) -> None:
    """Returns once none of its processes is left."""
    with carnet.writing(actor) as work:
        work.require_human()
        run = Runs(work.db).get(run_id)
        if not run.is_active:
            raise Refused(tr("Run R{id} is already over.", id=run.id))
        if run.state != "running":
            settling.cancel(work, run)
            return
        Runs(work.db).update(run.id, cancelling=True)
        work.record("run.cancelling", session_id=run.session_id, task_id=run.task_id, ref=run.id)
    _wait_for_supervisor(carnet, run)
    dispatching.bury(carnet, run)
    dispatching.dispatch(carnet)


def _wait_for_supervisor(carnet: Carnet, run: Run) -> None:
    deadline = time.monotonic() + PATIENCE
    while run.pid is not None and is_running(run.pid, run.pid_birth):
        if time.monotonic() > deadline:
            end_all(carnet.home, run)
            with suppress(ProcessLookupError):
                os.kill(run.pid, signal.SIGKILL)
            return
        time.sleep(0.05)
