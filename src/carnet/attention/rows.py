"""The rows of the inbox: how they are numbered, how repeats fold, and when they are filed away."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, get_args

from carnet.core.record import Record
from carnet.core.times import DAY
from carnet.store.inbox import Mark
from carnet.store.sessions import Session

Section = Literal["needs_you", "heads_up", "errors", "done"]
SECTIONS: tuple[Section, ...] = get_args(Section)
Subject = Literal["question", "card", "blocked", "forgotten", "alert", "done", "digest", "secret"]
# A subject's place in that list is the last digit of its rows' ids, so new ones go at the end.
_SUBJECTS: tuple[Subject, ...] = get_args(Subject)
Filing = Literal["dismissed", "still", "expired", "task_finished", "session_closed"]
STILL_FOR = 7 * DAY


class Gesture(Record):
    """A decision that one button takes."""

    kind: Literal["approve", "answer"]
    ref: int  # A card's line, or a question.
    label: str  # For an answer, also what is answered.


class Row(Record):
    subject: Subject
    ref: int  # The question, card, task, alert or request for a secret.
    key: str  # Rows with one key fold. It stays the same for as long as the row is shown.
    section: Section
    reason: str
    title: str
    why: str  # Why it is there, in the person's language.
    since: float  # When it surfaced.
    at: float  # When it last moved.
    detail: str = ""  # The command that its gesture would approve and what would leave, or the one that gives a secret.
    count: int = 1
    session: Session | None = None
    task_id: int | None = None
    anchor: str = ""  # The spot in the session's thread: "question-12" or "card-7".
    gestures: tuple[Gesture, ...] = ()
    quiet: bool = False  # The person is at hand to see it where the agent works: list it, but do not call them.
    filed: Filing | None = None
    filed_at: float = 0
    parts: tuple[Row, ...] = ()  # The repeats that were folded into it, or itself alone.

    @property
    def id(self) -> int:
        return self.ref * 10 + _SUBJECTS.index(self.subject) + 1


def aged(row: Row, mark: Mark | None, now: float) -> Row:
    """The row, filed away if that is due. A dismissal holds until the row moves again."""
    if mark and not mark.reopened and mark.at >= row.at:
        return row.replace(filed="dismissed", filed_at=mark.at)
    reopened_at = mark.at if mark and mark.reopened else 0
    if row.filed and row.filed_at > reopened_at:
        return row
    stale_at = max(row.at, reopened_at) + STILL_FOR
    if stale_at <= now:
        return row.replace(filed="still", filed_at=stale_at)
    return row.replace(filed=None) if row.filed else row


def fold(rows: Iterable[Row]) -> list[Row]:
    """One row per key. It keeps the number and age of the first, and says what the latest says."""
    groups: dict[str, list[Row]] = {}
    for row in sorted(rows, key=lambda row: (row.since, row.ref)):
        groups.setdefault(row.key, []).append(row)
    return [
        parts[-1].replace(
            ref=parts[0].ref, since=parts[0].since, count=sum(part.count for part in parts), parts=tuple(parts)
        )
        for parts in groups.values()
    ]


def in_order(rows: Iterable[Row]) -> list[Row]:
    """By section. What needs the person comes oldest first, and news newest first."""
    return sorted(
        rows, key=lambda row: (SECTIONS.index(row.section), row.since if row.section == "needs_you" else -row.at)
    )
