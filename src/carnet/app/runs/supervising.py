"""The small process behind each run: it starts the host, keeps its log and its time, and leaves nothing behind."""

from __future__ import annotations

import os
import select
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from typing import Literal, cast

from carnet.app.carnet import Carnet
from carnet.app.runs import dispatching, readiness, settling
from carnet.core.errors import CarnetError, StoreUnavailable
from carnet.core.launching import RUN_VARIABLE, RunCommand, RunOutcome, RunRequest
from carnet.core.times import MINUTE
from carnet.language.translation import tr
from carnet.runs import environment, processes, prompts, worktrees
from carnet.runs.logs import Log
from carnet.sessions import turns
from carnet.sessions.processes import look_up
from carnet.store.runs import Run, Runs
from carnet.store.sessions import Sessions
from carnet.store.tasks import Tasks

POLL = 0.5
# A host that has called no hook by then works with no gate, and is stopped.
FIRST_HOOK_WITHIN = 3 * MINUTE


def supervise(carnet: Carnet, interrupted: threading.Event) -> None:
    """Carries the next run of the queue to its end or its hold, then starts what follows."""
    myself = look_up(os.getpid())
    with carnet.writing() as work:
        run = dispatching.claim_next(work, myself) if myself else None
    if run is None:
        return
    supervisor = Supervisor(carnet, run, interrupted)
    try:
        outcome = supervisor.carry()
    except (CarnetError, OSError) as error:
        outcome = RunOutcome(str(error))
    except Exception as error:  # This process has no terminal: the run's cause is the only place to tell of a bug.
        outcome = RunOutcome(repr(error))
    with carnet.writing() as work:
        run = settling.settle(work, run, outcome)
    if supervisor.has_worktree and not run.is_active and (run.is_triggered or run.state == "nothing_to_do"):
        worktrees.remove_if_unused(run, supervisor.environ)
    if not interrupted.is_set():
        dispatching.dispatch(carnet)


class Supervisor:
    def __init__(self, carnet: Carnet, run: Run, interrupted: threading.Event) -> None:
        self.carnet = carnet
        self.run = run
        self.interrupted = interrupted
        self.minutes = run.minutes or carnet.settings().run_minutes
        self.environ = environment.cleaned(carnet.home, carnet.hosts, carnet.environ, run.project)
        self.directory = worktrees.directory_of(run)
        self.has_worktree = False
        self.log = Log(carnet.home, run.id)

    def carry(self) -> RunOutcome | None:
        """None where the run was cancelled or this process told to stop."""
        readiness.require_ready(self.carnet, self.run.host, self.run.project)
        if self.run.worktree:
            worktrees.create(self.run, self.environ)
            self.has_worktree = True
            readiness.require_ready(self.carnet, self.run.host, self.directory, run_hooks=False)
        if self._is_called_off():
            return None
        launcher = self.carnet.hosts.launcher(self.run.host)
        host = self._start(launcher.command(self._request()))
        try:
            cut_short = self._watch(host)
        finally:
            processes.end_all(self.carnet.home, self.run, group=host.pid)
            self._read(host, 0)
            self._save_log(ended=True)
        if cut_short is not None or self._is_called_off():
            return cut_short
        return launcher.outcome(host.wait() or int(self._has_reported_an_error()), self.log.output)

    def _request(self) -> RunRequest:
        with self.carnet.reading() as work:
            session = Sessions(work.db).find(self.run.session_id)
            prompt = prompts.RESUMING if session else prompts.opening(Tasks(work.db).get(self.run.task_id or 0))
        permissions = cast('Literal["host", "edits", "bypass"]', work.settings.run_permissions)
        return RunRequest(prompt, self.directory, session.external_id if session else None, permissions)

    def _start(self, command: RunCommand) -> subprocess.Popen[bytes]:
        environ = {**self.environ, "PWD": self.directory, **(command.environ or {}), RUN_VARIABLE: str(self.run.id)}
        # Through a file, so that a host that does not read its prompt cannot hold this process up.
        with tempfile.TemporaryFile() as prompt:
            prompt.write(command.stdin.encode())
            prompt.seek(0)
            return subprocess.Popen(
                command.argv,
                stdin=prompt,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                cwd=self.directory,
                env=environ,
                start_new_session=True,
            )

    def _watch(self, host: subprocess.Popen[bytes]) -> RunOutcome | None:
        """Until the host exits or must be stopped. Returns the failure, if that is why."""
        began = time.monotonic()
        while host.poll() is None and not self._is_called_off():
            elapsed = time.monotonic() - began
            if elapsed > self.minutes * MINUTE:
                return RunOutcome(tr("It passed its time limit ({minutes} min).", minutes=self.minutes))
            if elapsed > FIRST_HOOK_WITHIN and not self._has_called_a_hook():
                return RunOutcome(settling.no_hook_called())
            self._read(host, POLL)
            self._save_log()
            processes.reap_orphans(host.pid)
        return None

    def _read(self, host: subprocess.Popen[bytes], seconds: float) -> None:
        """What the host prints within that time, and at least what it has printed already."""
        assert host.stdout is not None
        deadline = time.monotonic() + seconds
        while select.select([host.stdout], [], [], max(0, deadline - time.monotonic()))[0]:
            if not (chunk := os.read(host.stdout.fileno(), 1 << 20)):
                with suppress(subprocess.TimeoutExpired):
                    host.wait(seconds)
                return
            self.log.add(chunk)
            if time.monotonic() > deadline:
                return

    def _save_log(self, *, ended: bool = False) -> None:
        with suppress(OSError):  # A full disk must not stop the agent, nor fail what it has done.
            self.log.save(ended=ended)

    def _is_called_off(self) -> bool:
        if self.interrupted.is_set():
            return True
        with suppress(StoreUnavailable), self.carnet.reading() as work:
            run = Runs(work.db).find(self.run.id)
            return run is None or run.cancelling or run.task_id is None or run.pid != self.run.pid
        return False

    def _has_called_a_hook(self) -> bool:
        with suppress(StoreUnavailable), self.carnet.reading() as work:
            session = Sessions(work.db).find(Runs(work.db).get(self.run.id).session_id)
            return session is not None and session.seen_at >= (self.run.started_at or 0)
        return True

    def _has_reported_an_error(self) -> bool:
        """A host may tell its hooks that the turn failed, and still exit with 0."""
        with self.carnet.reading() as work:
            turn = turns.last_ended(work, Runs(work.db).get(self.run.id).session_id or 0)
        return turn is not None and turn.ending == "error" and turn.started_at >= (self.run.started_at or 0)
