"""What an adapter provides. Each Protocol is met by one module of the host's package, loaded on need."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Protocol

from carnet.core.record import Record

if TYPE_CHECKING:
    from carnet.core.events import Delivery, Reading, Reply, Source
    from carnet.core.installing import Installer
    from carnet.core.launching import Launcher


class Profile(Record):
    """The facts about a host that rules need."""

    name: str
    title: str
    programs: tuple[str, ...]  # Its commands; the first one launches it.
    identity_variables: tuple[str, ...]  # Any of these in an environment means that an agent is acting.
    session_variable: str | None = None
    pid_variable: str | None = None
    hook_files: tuple[str, ...] = ()  # Hold Carnet's hooks. `~/…`, `$VARIABLE/…` or relative to a project.
    switch_files: tuple[str, ...] = ()  # Can turn hooks off; written like `hook_files`.
    off_settings: tuple[str, ...] = ()  # Regular expressions for the text in those files that does so.
    # A flag ("--bare"), with its value ("--disable hooks"), or with a list that lacks an item ("--sources !user").
    off_flags: tuple[str, ...] = ()
    off_variables: tuple[str, ...] = ()
    prompt_feeders: tuple[str, ...] = ()  # Flags and subcommands that put a prompt into an existing session.
    transcript_folders: tuple[str, ...] = ()  # Proof of origin is read there, so agents may not write there.
    credential_files: tuple[str, ...] = ()
    unhooked_stdin: bool = False  # Text sent to a running shell fires no hook, so starting one is the risky step.
    shows_notices: bool = False
    wakes: bool = False
    answers_dialogs: bool = False
    files_by_mcp: bool = False  # Its shell cannot reach the store.
    mcp_session_field: tuple[str, ...] = ()  # Where an MCP call's `_meta` names the session.


class HookAnswer(Record):
    stdout: str = ""
    stderr: str = ""
    status: int = 0  # Other than 0 only for a listener that wakes its host.


class Hooks(Protocol):
    """`event` is the name on the command line, where one was given; else the payload tells."""

    def decode(self, event: str | None, payload: Mapping[str, Any], environ: Mapping[str, str]) -> Delivery:
        """Never raises on a missing or mistyped field. An unknown event decodes to no events."""

    def encode(self, event: str | None, payload: Mapping[str, Any], reply: Reply) -> HookAnswer:
        """Never raises, even on an empty payload."""

    def read_transcript(self, source: Source, cursor: str) -> Reading:
        """Reads only what follows `cursor` ("" at first), and a bounded amount. A missing file gains nothing."""


class Hosts(Protocol):
    """Hands out adapters by name."""

    def names(self) -> tuple[str, ...]: ...
    def profile(self, name: str) -> Profile: ...
    def hooks(self, name: str) -> Hooks: ...
    def installer(self, name: str) -> Installer: ...
    def launcher(self, name: str) -> Launcher: ...
