"""The shapes of tool calls that several hosts share."""

from __future__ import annotations

from carnet.core.events import Asked
from carnet.hosts.payloads import items, text


def asked(arguments: object) -> tuple[Asked, ...]:
    """A question tool's `questions`. An option is a string, or an object with a label."""
    return tuple(
        Asked(text(question, "question"), tuple(filter(None, map(_label, items(question, "options")))))
        for question in items(arguments, "questions")
        if text(question, "question")
    )


def mcp_parts(name: str) -> tuple[str, str] | None:
    """The server and the tool in `mcp__SERVER__TOOL`."""
    if not name.startswith("mcp__"):
        return None
    server, _, tool = name.removeprefix("mcp__").partition("__")
    return server, tool or server


def _label(option: object) -> str:
    return text(option) or text(option, "label")
