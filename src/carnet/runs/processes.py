"""Finding and ending every process of a run, also those that left its process group."""

from __future__ import annotations

import ctypes
import os
import signal
import sys
import time
from contextlib import suppress

import psutil

from carnet.core.home import Home
from carnet.core.launching import RUN_VARIABLE
from carnet.core.times import MINUTE
from carnet.runs.spawning import SUPERVISOR
from carnet.sessions.processes import is_running
from carnet.store.runs import Run

GRACE = 3  # Seconds between asking processes to end and killing them.
_LONGEST = GRACE + 5
_PR_SET_CHILD_SUBREAPER = 36


def adopt_orphans() -> None:
    """On Linux, a daemon that the host starts then stays a descendant of this process."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def reap_orphans(host_pid: int) -> None:
    for child in psutil.Process().children():
        if child.pid != host_pid:
            with suppress(ChildProcessError):
                os.waitpid(child.pid, os.WNOHANG)


def end_all(home: Home, run: Run, group: int | None = None) -> None:
    """Looks again until none is left, since one may start another meanwhile. The supervisor itself is spared."""
    began = time.monotonic()
    asked: set[psutil.Process] = set()
    # Those already asked are kept in sight: once their parent is gone, nothing else may tie them to the run.
    while found := set(filter(_is_alive, asked | _of_run(home, run, group))):
        waited = time.monotonic() - began
        if waited > _LONGEST:
            return
        for process in found if waited > GRACE else found - asked:
            with suppress(psutil.Error):
                process.send_signal(signal.SIGKILL if waited > GRACE else signal.SIGTERM)
        asked |= found
        time.sleep(0.05)


def _of_run(home: Home, run: Run, group: int | None) -> set[psutil.Process]:
    supervisor = run.pid if run.pid and is_running(run.pid, run.pid_birth) else None
    children: dict[int, list[psutil.Process]] = {}
    pending = []
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.create_time() < (run.started_at or 0) - MINUTE:
                continue
            children.setdefault(parent := process.ppid(), []).append(process)
            if parent == supervisor or os.getpgid(process.pid) == group or _is_marked(process, home, run):
                pending.append(process)
    found = set()
    while pending:
        process = pending.pop()
        if process not in found and process.pid != os.getpid() and not _is_supervisor(process):
            found.add(process)
            pending += children.get(process.pid, [])
    return found


def _is_marked(process: psutil.Process, home: Home, run: Run) -> bool:
    environ = process.environ()
    return environ.get(RUN_VARIABLE) == str(run.id) and environ.get("CARNET_HOME") == home.root


def _is_supervisor(process: psutil.Process) -> bool:
    """The runs that this one launched go on without it."""
    with suppress(psutil.Error):
        return process.cmdline()[-2:] == ["-m", SUPERVISOR]
    return False


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False
