"""Antigravity has no prompt event: messages, answers and the choices made in a dialog come from its transcript."""

from __future__ import annotations

import os
from collections.abc import Iterator

from carnet.core.events import Delivered, DialogClosed, Event, MessageArrived, Origin, Reading, Sighting, Source
from carnet.core.times import DAY
from carnet.hosts.antigravity.tools import question_key
from carnet.hosts.payloads import Payload, fingerprint, text
from carnet.hosts.transcripts import LONGEST_ROW, Row, moment, read_rows, size_of

_ROW_MARKERS = (b"USER_INPUT", b"PLANNER_RESPONSE", b"A1: ")
_DEEPEST_SUBAGENT = 8
_OPENING = 4096


def full_transcript(named: str) -> str | None:
    """The sibling that the payload may name cuts the middle out of long messages."""
    full = os.path.join(os.path.dirname(named), "transcript_full.jsonl")
    return full if named and size_of(full) else named or None


def read_transcript(source: Source, cursor: str) -> Reading:
    # No hook reports a message, so this looks back further than a reader that only seeks proof.
    rows, next_cursor = read_rows(source.transcript, cursor, _ROW_MARKERS, window=LONGEST_ROW)
    events: list[Event] = []
    answer = None
    for row in rows if cursor else _last_day(rows):
        events += _events(row, "headless" if source.headless else "human")
        if _is(row.fields, "MODEL", "PLANNER_RESPONSE"):
            answer = text(row.fields, "content") or answer
            if not events or not isinstance(events[-1], Delivered):
                events.append(Delivered())
    return Reading(next_cursor, tuple(events), answer)


def unlogged_message(payload: Payload, source: Source) -> tuple[MessageArrived, ...]:
    """From `lastUserInput`, while the transcript lacks it. Another hook can set that field, so it proves no human.

    Its row will be the transcript's next, so it takes the key that this row will have.
    """
    words = text(payload, "lastUserInput")
    position = _next_row_if_behind(payload, source.transcript) if size_of(source.transcript) else 0
    if position is None or not words.strip():
        return ()
    return (_arrival(words, "headless" if source.headless else "unverified", position),)


def _next_row_if_behind(payload: Payload, transcript: str | None) -> int | None:
    """Where the next row goes, if a turn is starting with more steps than the transcript holds."""
    steps = payload.get("initialNumSteps")
    if payload.get("invocationNum") != 0 or not isinstance(steps, int):
        return None
    rows, end = read_rows(transcript, "", _ROW_MARKERS)
    said = [_request(text(row.fields, "content")) for row in rows if row.fields.get("type") == "USER_INPUT"]
    # A wake-up or a queued message starts a turn with the previous words.
    if not said or text(payload, "lastUserInput").strip() in map(str.strip, said):
        return None
    last_step = rows[-1].fields.get("step_index")
    return int(end) if isinstance(last_step, int) and last_step + 1 < steps else None


def root_conversation(conversation: str, transcript: str | None) -> str:
    """A subagent has an id of its own, and a transcript that opens with a message from its parent."""
    for _ in range(_DEEPEST_SUBAGENT):
        if not conversation or not transcript or not (parent := _opened_by(transcript)):
            break
        conversation, transcript = parent, transcript.replace(conversation, parent)
    return conversation


def _opened_by(transcript: str) -> str | None:
    if not size_of(transcript):
        return None
    try:
        with open(transcript, encoding="utf-8", errors="replace") as file:
            first = file.readline(_OPENING)
    except OSError:
        return None
    if '"SYSTEM_MESSAGE"' not in first or '"USER_EXPLICIT"' in first:
        return None
    sender = first.partition(" sender=")[2].partition(" ")[0]
    return sender if sender and set(sender) <= set("0123456789abcdef-") else None  # Not "automated_trigger".


def _last_day(rows: list[Row]) -> list[Row]:
    """A conversation that is older than Carnet's hooks must not turn its whole past into tasks."""
    times = [moment(text(row.fields, "created_at")) for row in rows]
    latest = max(filter(None, times), default=0)
    return [row for row, time in zip(rows, times, strict=True) if time is None or latest - time < DAY]


def _events(row: Row, origin: Origin) -> Iterator[Event]:
    content = text(row.fields, "content")
    if _is(row.fields, "USER_EXPLICIT", "USER_INPUT"):
        if words := _request(content):
            yield Sighting(words, origin)  # It may have come earlier, unproven, from `unlogged_message`.
            yield _arrival(words, origin, row.position)
    elif row.fields.get("type") == "USER_INPUT":
        yield Sighting(_request(content), "machine")  # Another hook injected it.
    elif row.fields.get("type") in ("ASK_QUESTION", "GENERIC") and (answers := _answers(content)):
        yield DialogClosed(question_key(row.fields.get("step_index")), answers)


def _arrival(words: str, origin: Origin, position: int) -> MessageArrived:
    """Step numbers come back after an undo; a position in the file does not."""
    key = f"{position}:{fingerprint(words.strip())}"
    return MessageArrived(words, origin, key=key, may_queue=True, takes_context=False)


def _request(content: str) -> str:
    """Tags that the person typed are not escaped, so the last closing one is the host's."""
    inside, closing, _ = content.partition("<USER_REQUEST>")[2].rpartition("</USER_REQUEST>")
    words = inside.removeprefix("\n").removesuffix("\n") if closing else content
    return words if words.strip() else ""


def _answers(content: str) -> tuple[str, ...]:
    answers: list[str] = []
    for line in content.splitlines():
        if line.startswith(label := f"A{len(answers) + 1}: "):
            answers.append(line.removeprefix(label))
    return tuple(answers)


def _is(row: Payload, source: str, kind: str) -> bool:
    return row.get("source") == source and row.get("type") == kind
