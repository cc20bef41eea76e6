"""Facts about processes. Linux's /proc is read directly, because psutil is too slow to import in a hook."""

from __future__ import annotations

import os
from collections.abc import Iterator

from carnet.core.record import Record

_HAS_PROC = os.path.exists("/proc/self/stat")
_DEEPEST = 64


class Process(Record):
    pid: int
    parent: int
    birth: str  # With the pid, names one process for good. On Linux it ends with the namespace that the pid is from.


def look_up(pid: int) -> Process | None:
    """None once it has ended."""
    if not _HAS_PROC:
        return _look_up_with_psutil(pid)
    try:
        with open(f"/proc/{pid}/stat", "rb") as file:
            fields = file.read().rpartition(b")")[2].split()
    except OSError:
        return None
    if not fields or fields[0] == b"Z":
        return None
    return Process(pid, int(fields[1]), f"{fields[19].decode()}@{_namespace()}")


def is_running(pid: int, birth: str | None) -> bool:
    process = look_up(pid)
    return process is not None and process.birth == birth


def is_in_sight(birth: str | None) -> bool:
    """From a sandbox or another container, processes that are running look as if they had ended."""
    return (birth or "").partition("@")[2] in ("", _namespace())


def lineage(pid: int) -> Iterator[Process]:
    """The process, then each of its ancestors."""
    for _ in range(_DEEPEST):
        if pid <= 0 or (process := look_up(pid)) is None:
            return
        yield process
        pid = process.parent


def _namespace() -> str:
    try:
        return str(os.stat("/proc/self/ns/pid").st_ino)
    except OSError:
        return ""


def _look_up_with_psutil(pid: int) -> Process | None:
    import psutil

    try:
        process = psutil.Process(pid)
        if process.status() == psutil.STATUS_ZOMBIE:
            return None
        return Process(pid, process.ppid(), f"{process.create_time():.0f}")
    except (psutil.Error, ValueError, OverflowError):
        return None
