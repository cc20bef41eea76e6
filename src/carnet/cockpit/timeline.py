"""A thread: a session's messages, answers, cards and receipts, in order."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from carnet.cockpit.extension import Fragment, ThreadItem, extensions
from carnet.cockpit.sessions import is_notification, is_shown
from carnet.ledger import wording
from carnet.sessions.work import Work
from carnet.store.messages import Messages
from carnet.store.sessions import Session, Turn, Turns
from carnet.store.tasks import Tasks


def latest_turns(work: Work, session: Session, count: int, back_to: float) -> tuple[list[Turn], bool]:
    """At least `count` turns, and enough to reach `back_to`; and whether earlier ones are left out."""
    while True:
        turns = Turns(work.db).of_session(session.id, count + 1)
        if len(turns) <= count:
            return turns, False
        if turns[1].started_at <= back_to:
            return turns[1:], True
        count *= 2


def timeline(work: Work, session: Session, turns: Sequence[Turn], since: float) -> list[Fragment]:
    ends = {turn.id: turn.ended_at or math.inf for turn in turns}

    def place(item: ThreadItem) -> tuple[float, int, float]:
        # A turn can end at the very moment of the next message, which must still come after it.
        return (ends[item.under_turn], 0, item.at) if item.under_turn in ends else (item.at, 1, 0)

    items = [*_answers(session, turns), *_messages(work, session, since)]
    for extension in extensions():
        items += extension.timeline(work, session, since) if extension.timeline else ()
    return [item.fragment for item in sorted(items, key=place)]


def _answers(session: Session, turns: Sequence[Turn]) -> Iterator[ThreadItem]:
    for turn in turns:
        yield ThreadItem(-math.inf, Fragment("threads/answer.html", {"turn": turn, "session": session}), turn.id)


def _messages(work: Work, session: Session, since: float) -> Iterator[ThreadItem]:
    for message in filter(is_shown, Messages(work.db).since(session.id, since)):
        task = Tasks(work.db).find(message.task_id)
        values = {"message": message, "task": task, "state": task and wording.state(task)}
        template = "threads/notification.html" if is_notification(message) else "threads/message.html"
        yield ThreadItem(message.at, Fragment(template, values))
