"""A tool call in no host's format, and what the risk table makes of it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal

from carnet.core.record import Record

Level = Literal["free", "moderate", "critical", "forbidden"]
LEVELS: tuple[Level, ...] = ("free", "moderate", "critical", "forbidden")


class FileEdit(Record):
    """One file that a tool would change: replaced by `content`, or with each `(old, new)` applied, or deleted."""

    path: str
    content: str | None = None
    replacements: tuple[tuple[str, str], ...] = ()
    deletes: bool = False


class ToolCall(Record):
    name: str  # As the host calls it; for MCP, the tool without its server where the host separates them.
    kind: Literal["shell", "read", "write", "mcp", "other"]
    cwd: str
    key: str | None = None  # The host's id of this call.
    command: str = ""  # shell
    paths: tuple[str, ...] = ()  # read
    edits: tuple[FileEdit, ...] = ()  # write
    server: str = ""  # mcp
    arguments: Mapping[str, object] | None = None  # mcp, other


class Action(Record):
    """One thing that a call would do."""

    kind: str
    level: Level
    rule: str  # The id of the rule that decided.
    reason: str
    summary: str  # Names the target and repeats the verb: "Force-push feature to origin".
    target: str | None = None  # The same string however the call spells it; None where nothing resolves.
    names: tuple[str, ...] = ()  # What a person would call the target: branch, remote, recipient, folder.
    commit: str | None = None  # For critical git actions: the permit is for this commit only.
    leaving: str = ""  # What would leave the machine: recipient, body.
    revisions: tuple[str, ...] = ()  # Arguments for `git log` that list the commits that would leave.
    directory: str = ""  # Where it would run, after any `cd`.


class Verdict(Record):
    level: Level = "free"  # The strictest of the actions.
    actions: tuple[Action, ...] = ()  # Free ones appear only when an override lowered them.
    only_agent_verbs: bool = False  # The call is made wholly of Carnet's agent verbs.
