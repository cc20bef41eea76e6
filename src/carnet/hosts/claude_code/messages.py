"""Prompts, and who sent them. A scheduled prompt looks typed to the hook, so only the transcript proves a human."""

from __future__ import annotations

import re

from carnet.core.events import MessageArrived, Origin, Reading, Sighting, Source
from carnet.core.text import FOREIGN
from carnet.hosts.claude_code import WAKE_SUMMARY
from carnet.hosts.payloads import Payload, fingerprint, first_text, items, mapping, text
from carnet.hosts.transcripts import moment, read_rows, size_of

_PASTE = '<pasted_content id="'
# Tool results are user rows too, and most of a transcript's weight; they hold none of these.
_ROW_MARKERS = (b'"origin"', b'"turnOrigin"', b'"promptSource"', b'"queued_command"', b'"popAll"')
_MACHINES = {"scheduled", "task-notification", "task_notification"}


def arrival(payload: Payload, source: Source) -> MessageArrived:
    prompt, turn = text(payload, "prompt"), text(payload, "prompt_id")
    words, typed = _without_paste_tags(prompt)
    if items(payload, "attachments"):
        typed = re.sub(r"\[Image #\d+\]", FOREIGN, typed)
    origin: Origin = "headless" if source.headless else "unverified"
    if source.subagent or _is_notification(prompt):
        origin = "machine"
    # Mid-turn prompts share the turn's id, but each adds a row to the transcript before the next can be typed.
    key = f"{turn}:{size_of(source.transcript)}:{fingerprint(prompt)}" if turn else None
    holds_reminder = origin == "machine" and f"<summary>{WAKE_SUMMARY}</summary>" in prompt
    return MessageArrived(
        words, origin, key=key, typed=typed, turn_key=turn or None, may_queue=True, takes_context=not holds_reminder
    )


def read_transcript(source: Source, cursor: str) -> Reading:
    rows, cursor = read_rows(source.transcript, cursor, _ROW_MARKERS)
    return Reading(cursor, tuple(filter(None, (_sighting(row.fields) for row in rows))))


def _is_notification(prompt: str) -> bool:
    """One with other words around it was pasted by the person."""
    whole = prompt.rstrip().endswith(("</task-notification>", "</system-reminder>"))
    return whole and prompt.startswith("<task-notification>")


def _without_paste_tags(prompt: str) -> tuple[str, str]:
    """The words with their pastes in place, and with each paste as FOREIGN."""
    if _PASTE not in prompt:
        return prompt, prompt
    lead, *pastes = re.split(r'<pasted_content id="[^"\n]{0,64}">\n?', prompt)
    words, typed = [lead], [lead]
    for paste in pastes:
        # The last closing tag ends it, so that pasted text cannot pass for typed by holding one.
        closings = list(re.finditer(r'\n?</pasted_content(?: id="[^"\n]{0,64}")?>', paste))
        start, end = closings[-1].span() if closings else (len(paste), len(paste))
        words += paste[:start], paste[end:]
        typed += FOREIGN, paste[end:]
    return "".join(words).strip() or prompt, "".join(typed).strip()


def _sighting(row: Payload) -> Sighting | None:
    kind = row.get("type")
    if row.get("isSidechain"):
        return None
    if kind == "queue-operation" and row.get("operation") == "popAll":
        return _seen(row, row.get("content"), "human").replace(recalled=True)
    if kind == "attachment" and text(row, "attachment", "type") == "queued_command":
        return _seen(row, row["attachment"].get("prompt"), _origin(row["attachment"]))
    if kind == "user" and "toolUseResult" not in row and row.keys() & {"origin", "turnOrigin", "promptSource"}:
        return _seen(row, mapping(row, "message").get("content"), _origin(row))
    return None


def _seen(row: Payload, content: object, origin: Origin) -> Sighting:
    prompt = text(content) or "\n".join(filter(None, (text(block, "text") for block in items(content))))
    return Sighting(_without_paste_tags(_as_typed(prompt))[0], origin, at=moment(text(row, "timestamp")))


def _as_typed(prompt: str) -> str:
    """The hook gets a slash command as it was typed; its row holds the name and the arguments in tags."""
    if not prompt.startswith(("<command-message>", "<command-name>")):
        return prompt
    name = prompt.partition("<command-name>")[2].partition("</command-name>")[0]
    arguments = prompt.partition("<command-args>")[2].rpartition("</command-args>")[0]
    return f"{name} {arguments}".strip() or prompt


def _origin(record: Payload) -> Origin:
    """An origin that this version does not know proves nothing either way."""
    kind = text(record, "origin", "kind")
    channel = first_text(record, "turnOrigin", "promptSource", "commandMode")
    if record.get("isMeta") or record.get("promptSource") == "system" or {kind, channel} & _MACHINES:
        return "machine"
    if kind == "human":
        return "human"
    # An IDE drives Claude Code through the SDK too, under an entry point of its own.
    return "headless" if channel == "sdk" and text(record, "entrypoint").startswith("sdk") else "unverified"
