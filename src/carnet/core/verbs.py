"""Who may run each command. The gate, the command line, the installers and the MCP server all read this table."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

# agent: passes with no permission prompt. gated: judged like any other command. human: refused to agents.
Role = Literal["agent", "gated", "human"]

# Marks a process as an agent's where no host's own variable does.
AGENT_VARIABLE = "CARNET_AGENT"

AGENT_VERBS = (
    *("list", "show", "search", "add", "start", "todo", "done", "answered", "block", "later", "drop", "priority"),
    *("retitle", "split", "merge", "note", "file"),
    *("explain", "cards", "allow", "request", "lights", "risk list"),
    *("ask", "propose", "suggest", "inbox", "status", "stats"),
    *("remember", "recall", "rule propose", "rule list", "rule compact", "secret ask", "secret list"),
    *("sessions", "tell", "runs", "schedule list", "schedule propose", "webhook list", "webhook propose"),
)
GATED_VERBS = ("launch", "secret run", "doctor", "export", "mcp", "tick", "demo", "log", "rule export")
# A group stands for each of its subcommands that is not named above.
HUMAN_VERBS = (
    *("install", "uninstall", "pause", "resume", "hook", "config", "backup", "restore", "import", "service"),
    *("reopen", "assign", "unlock", "undo", "delete"),
    *("approve", "refuse", "revoke", "grant", "risk"),
    *("answer", "dismiss", "away", "back", "digest", "hand", "pilot", "notify"),
    *("rule", "memory", "secret", "schedule", "webhook", "cancel", "say"),
    *("serve", "open", "token"),
)

ROLES: dict[str, Role] = {
    **dict.fromkeys(AGENT_VERBS, "agent"),
    **dict.fromkeys(GATED_VERBS, "gated"),
    **dict.fromkeys(HUMAN_VERBS, "human"),
}


def role_of(arguments: Sequence[str]) -> Role | None:
    """The role of the command line `carnet ARGUMENTS…`; None if it names no verb."""
    return ROLES.get(" ".join(arguments[:2])) or ROLES.get(" ".join(arguments[:1]))
