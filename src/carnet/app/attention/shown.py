"""Which rows came into the inbox over a past period. The inbox stores none, so this reads what they were made of."""

from __future__ import annotations

from collections.abc import Iterator

from carnet.app.attention.sources import question_reason
from carnet.attention.rows import Section
from carnet.core.record import Record
from carnet.sessions.work import Work
from carnet.store.history import History
from carnet.store.inbox import InboxCards
from carnet.store.outbox import Outbox
from carnet.store.questions import Questions


class Shown(Record):
    section: Section
    reason: str
    at: float


def shown_between(work: Work, since: float, until: float) -> list[Shown]:
    """Repeats count once. Done rows are left out, and so are tasks that were never started, which leave no trace."""
    until = min(until, work.now)
    found = (shown for read in (_questions, _cards, _tasks, _secrets, _alerts) for shown in read(work, since, until))
    return sorted(found, key=lambda shown: shown.at)


def _questions(work: Work, since: float, until: float) -> Iterator[Shown]:
    for question in Questions(work.db).alive_between(since, until):
        # A dialog is up for an instant before its listener brings the pilot's or the stored answer.
        instant = question.closing in ("pilot", "stored") and (question.closed_at or 0) - question.shown_at < 5
        waited = question.closed_at is None or question.closed_at > question.shown_at
        if question.source != "plan" and waited and not instant and since <= question.shown_at <= until:
            yield Shown("needs_you", question_reason(question), question.shown_at)


def _cards(work: Work, since: float, until: float) -> Iterator[Shown]:
    for card in InboxCards(work.db).raised_between(since, until):
        yield Shown("needs_you", "plan" if card.kind == "plan" else "card", card.created_at)


def _tasks(work: Work, since: float, until: float) -> Iterator[Shown]:
    history = History(work.db)
    for entry in history.of_kind("task.moved", since, until):
        if entry.detail.get("after", {}).get("state") == "blocked":
            yield Shown("needs_you", "blocked", entry.at)
    for entry in history.of_kind("task.released", since, until):
        yield Shown("heads_up", "abandoned", entry.at)


def _secrets(work: Work, since: float, until: float) -> Iterator[Shown]:
    for entry in History(work.db).of_kind("secret.asked", since, until):
        yield Shown("needs_you", "secret", entry.at)


def _alerts(work: Work, since: float, until: float) -> Iterator[Shown]:
    items = [item for item in Outbox(work.db).for_human(since) if item.at <= until]
    for item in {(item.reason, item.text): item for item in reversed(items)}.values():
        yield Shown("errors" if item.audience == "errors" else "heads_up", item.reason, item.at)
