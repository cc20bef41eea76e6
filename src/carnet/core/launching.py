"""How an adapter starts its host headless, and reads what came of it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, Protocol

from carnet.core.record import Record

# Set to the run's id in the environment of a host that Carnet launched.
RUN_VARIABLE = "CARNET_RUN"


class RunRequest(Record):
    prompt: str
    cwd: str
    resume: str | None = None  # The host's id of the session to continue.
    # The person's choice. host: the host's own settings. edits: file edits pass too. bypass: no check by the host.
    permissions: Literal["host", "edits", "bypass"] = "host"


class RunCommand(Record):
    argv: tuple[str, ...]
    stdin: str = ""
    environ: Mapping[str, str] | None = None  # Added to the caller's.


class RunOutcome(Record):
    error: str | None = None
    out_of_quota: bool = False


class Launcher(Protocol):
    def command(self, request: RunRequest) -> RunCommand: ...

    def outcome(self, status: int, output: str) -> RunOutcome:
        """`output` is the end of stdout and stderr together."""
