"""Everything that a verdict depends on, beside the call itself."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from carnet.core.home import Home
from carnet.core.hosts import Profile
from carnet.core.record import Record
from carnet.gate.risk.policy import Policy


class Context(Record):
    project: str  # Its root folder.
    user_home: str
    home: Home
    profiles: tuple[Profile, ...] = ()  # Of every host: one agent may not switch off another's hooks either.
    host: str | None = None  # The caller; None when the person asks for an explanation.
    session: str | None = None  # The host's id.
    policy: Policy = Policy()
    environ: Mapping[str, str] = {}  # Only variables that name folders are read.
    checkout: str = ""  # The linked worktree that the call starts in, if any.
    cockpit_ports: Callable[[], tuple[str, ...]] = tuple  # Asked only when a call reaches for a local port.
