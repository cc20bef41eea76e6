"""Who sent an opencode prompt, and which of its words they typed."""

from __future__ import annotations

from carnet.core.events import MessageArrived, Origin, Source
from carnet.core.text import FOREIGN
from carnet.hosts.opencode.clients import as_sent, client_arguments
from carnet.hosts.payloads import Payload, field, items, text

# Beyond this, or past one line, opencode's own composer takes text for a paste.
_LONGEST_TYPED = 150


def arrival(payload: Payload, source: Source) -> MessageArrived | None:
    parts = items(payload, "output", "parts") or [{"type": "text", "text": text(payload, "prompt", "text")}]
    own = [part for part in parts if not field(part, "synthetic")]
    words = _words(own) or _attachments(own)
    by_carnet = payload.get("wakes") is True or any(field(part, "metadata", "carnet") for part in parts)
    by_machine = by_carnet or source.subagent or not words
    words = words or _words(parts)
    if not words:
        return None
    origin: Origin = "headless" if source.headless else "human"
    if by_machine:
        origin = "machine"
    words = _unquoted(words, payload) if source.headless else words
    key = text(payload, "output", "message", "id") or text(payload, "messageID") or None
    message = MessageArrived(words, origin, key, may_queue=payload.get("open") is True and not source.subagent)
    return _as_command(message, payload)


def _words(parts: list[object]) -> str:
    return "\n".join(filter(None, (text(part, "text") or text(part, "prompt") for part in parts)))


def _attachments(parts: list[object]) -> str:
    return " ".join(f"[{text(part, 'filename') or 'file'}]" for part in parts if text(part, "type") == "file")


def _unquoted(words: str, payload: Payload) -> str:
    for argument in client_arguments(payload):
        words = words.replace(as_sent(argument), argument, 1)
    return words


def _as_command(message: MessageArrived, payload: Payload) -> MessageArrived:
    """A slash command arrives as its expanded template, of which the person typed only the arguments."""
    name, arguments = text(payload, "command", "command"), text(payload, "command", "arguments")
    if not name:
        return message
    arguments = _unquoted(arguments, payload)
    typed = arguments if len(arguments) <= _LONGEST_TYPED and "\n" not in arguments else FOREIGN
    return message.replace(
        text=f"/{name} {arguments}".rstrip() + f"\n\n{message.text}",
        typed=f"/{name} {typed}".rstrip() + f"\n\n{FOREIGN}",
    )
