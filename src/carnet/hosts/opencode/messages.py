"""Who sent an opencode prompt, and which of its words they typed."""

from __future__ import annotations

from carnet.core.events import FEEDBACK_MARK, MessageArrived, Origin, Source
from carnet.core.text import FOREIGN
from carnet.hosts.caller import find_caller
from carnet.hosts.payloads import Payload, field, items, text, texts

_SERVERS = ("serve", "web")
_INTERACTIVE_FLAGS = ("-i", "--interactive")
_FLAGS_WITH_VALUE = ("--log-level", "-m", "--model", "--agent", "--prompt", "-s", "--session")
# Beyond this, or past one line, opencode's own composer takes text for a paste.
_LONGEST_TYPED = 150


def is_headless(payload: Payload) -> bool:
    """Under `opencode run`, or in a session that one created on a server: nobody is there to take questions."""
    arguments = _arguments(payload)
    pairs = zip(("", *arguments), arguments, strict=False)
    command = next((word for before, word in pairs if word[:1] != "-" and before not in _FLAGS_WITH_VALUE), "")
    if command == "run":
        return not any(flag in arguments for flag in _INTERACTIVE_FLAGS)
    rules = items(payload, "host", "session", "permission") if command in _SERVERS else []
    return any((text(rule, "permission"), text(rule, "action")) == ("question", "deny") for rule in rules)


def arrival(payload: Payload, source: Source) -> MessageArrived | None:
    parts = items(payload, "output", "parts") or [{"type": "text", "text": text(payload, "prompt", "text")}]
    own = [part for part in parts if not field(part, "synthetic")]
    words = _words(own) or _attachments(own)
    by_machine = not words or any(field(part, "metadata", "carnet") for part in parts)
    words = words or _words(parts)
    if not words:
        return None
    origin: Origin = "headless" if source.headless else "human"
    if by_machine or source.subagent or words.startswith(FEEDBACK_MARK):
        origin = "machine"
    words = _unquoted(words, payload) if source.headless else words
    key = text(payload, "output", "message", "id") or text(payload, "messageID") or None
    message = MessageArrived(words, origin, key, may_queue=payload.get("open") is True and not source.subagent)
    return _as_command(message, payload)


def _arguments(payload: Payload) -> tuple[str, ...]:
    """What the person typed after `opencode`. With `--standalone`, 2.x runs plugins in a server that is its child."""
    own = texts(payload, "host", "argv")
    parent = find_caller({"CARNET_HOOK_PARENT": str(field(payload, "host", "ppid"))}) if "--stdio" in own else None
    return parent.argv[1:] if parent else own


def _words(parts: list[object]) -> str:
    return "\n".join(filter(None, (text(part, "text") or text(part, "prompt") for part in parts)))


def _attachments(parts: list[object]) -> str:
    return " ".join(f"[{text(part, 'filename') or 'file'}]" for part in parts if text(part, "type") == "file")


def _unquoted(words: str, payload: Payload) -> str:
    """`opencode run` wraps in quotes each argument that holds a space."""
    for argument in _arguments(payload):
        if " " in argument:
            words = words.replace('"' + argument.replace('"', '\\"') + '"', argument, 1)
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
