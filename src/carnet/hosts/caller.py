"""The process that ran a hook, for hosts whose payloads say nothing of it."""

from __future__ import annotations

import os
from collections.abc import Container, Mapping, Sequence

from carnet.core.record import Record
from carnet.hosts.payloads import process_id


class Caller(Record):
    pid: int
    argv: tuple[str, ...]


def find_caller(environ: Mapping[str, str]) -> Caller | None:
    """It may be an IDE: look at `argv` before taking it for the agent."""
    pid = process_id(environ.get("CARNET_HOOK_PARENT"))
    argv = command_line(pid) if pid else ()
    return Caller(pid, argv) if pid and argv else None


def subcommand(arguments: Sequence[str], flags_with_value: Container[str] = ()) -> str:
    """The first word that is neither a flag nor a flag's value."""
    pairs = zip(("", *arguments), arguments, strict=False)
    return next((word for before, word in pairs if word[:1] != "-" and before not in flags_with_value), "")


def command_line(pid: int) -> tuple[str, ...]:
    """Empty once the process has ended."""
    if os.path.isdir("/proc/self"):
        try:
            with open(f"/proc/{pid}/cmdline", "rb") as file:
                return tuple(os.fsdecode(file.read()).split("\0")[:-1])
        except OSError:
            return ()
    import psutil

    try:
        return tuple(psutil.Process(pid).cmdline())
    except psutil.Error:
        return ()
