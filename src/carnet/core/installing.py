"""How an adapter describes its installation. It reads and plans; the caller shows, backs up and writes."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, Protocol

from carnet.core.home import Home
from carnet.core.record import Record


class Site(Record):
    """The account being set up."""

    home: Home
    user_home: str
    environ: Mapping[str, str]
    cwd: str


class FileChange(Record):
    path: str
    before: bytes | None  # None: the file does not exist.
    after: bytes | None  # None: remove it.
    summary: str


class Finding(Record):
    status: Literal["ok", "warning", "problem"]
    text: str
    fix: str = ""


class Probe(Record):
    """An installed hook, with a harmless payload that names no session and so records nothing."""

    event: str
    command: str  # For `sh -c`, as it stands in the host's settings.
    payload: str
    neutral: str  # What it must print.


class Trial(Record):
    """Someone else's hook, worth running on a harmless call because its least slip would block every tool."""

    command: str  # For `sh -c`.
    folder: str
    payload: str
    judge: Callable[[int, str], Finding | None]  # What is wrong, given its exit status and its output.


class Installer(Protocol):
    def is_present(self, site: Site) -> bool:
        """Whether the person uses this host."""

    def plan_install(self, site: Site) -> list[FileChange]:
        """Empty when all is in place. Raises BadFile on settings that it cannot parse."""

    def plan_uninstall(self, site: Site) -> list[FileChange]:
        """Empty when Carnet is not installed."""

    def next_step(self) -> str:
        """What the person must still do in the host after installing; may be empty."""

    def probes(self, site: Site) -> Sequence[Probe | Trial]:
        """What `doctor` runs."""

    def inspect(self, site: Site) -> list[Finding]:
        """What keeps hooks from working: off-switches, missing trust, someone else's broken hook."""
