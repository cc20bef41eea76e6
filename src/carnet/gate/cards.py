"""Raising cards: one per turn, a line per decision."""

from __future__ import annotations

import time
from collections.abc import Mapping
from typing import Any

from carnet.core.actions import Level
from carnet.core.errors import Refused
from carnet.core.record import Record
from carnet.core.times import DAY, HOUR
from carnet.sessions import turns
from carnet.sessions.work import Work
from carnet.store.cards import Card, CardKind, Cards, Line, Lines
from carnet.store.sessions import Session, Turn
from carnet.store.tasks import Tasks

MOST_LINES = 20
LONG_LIFE = 7 * DAY
PERMIT_LIFE = 12 * HOUR


class Ask(Record):
    """A decision to put to the human."""

    kind: str
    level: Level
    summary: str
    target: str  # Asking again for the same kind and target adds no line.
    by_words: bool = True  # False where only a gesture may accept, though the level is moderate.
    names: tuple[str, ...] = ()  # What a person would call the target, for matching their words.
    git_commit: str | None = None
    command: str = ""
    directory: str = ""
    call_digest: str | None = None
    leaving: str = ""
    proposal: Mapping[str, Any] | None = None


def raise_line(
    work: Work,
    session: Session,
    ask: Ask,
    card_kind: CardKind = "actions",
    text: str = "",
    *,
    by_subagent: bool = False,
) -> Line:
    """Puts the decision on this turn's card of that kind. `text` sets the card's plan or restatement."""
    turn = turns.latest(work, session.id) if by_subagent else turns.current(work, session.id)
    card = _card_of_turn(work, turn, card_kind)
    if waiting := waiting_line(work, session.id, ask):
        # A subagent can outlast its turn. What it retries then was not on screen when that turn ended.
        if card is None and turn.ended_at is None:
            Cards(work.db).update(waiting.card_id, asked_turn_id=turn.id)
        return _refreshed(work, waiting, ask)
    card = card or _new_card(work, turn, card_kind)
    if len(pending_lines(work, card)) >= MOST_LINES:
        raise Refused(
            f"This turn's card is full: it holds {MOST_LINES} lines at most."
            " Ask for fewer things at once, or end the turn so that the human can decide."
        )
    lasts_long = ask.kind == "pr.merge" or card_kind == "plan" or session.headless or session.run_id is not None
    expires_at = max(card.expires_at, work.now + LONG_LIFE if lasts_long else next_midnight(work.now))
    Cards(work.db).update(card.id, expires_at=expires_at, text=work.scrub(text) or card.text)
    return _add_line(work, card, _storable(work, ask))


def waiting_lines(work: Work, session_id: int) -> list[Line]:
    return [line for card in Cards(work.db).open(work.now, session_id) for line in pending_lines(work, card)]


def waiting_on_target(work: Work, session_id: int, ask: Ask) -> list[Line]:
    """The session's open lines of the same kind and target."""
    return [line for line in waiting_lines(work, session_id) if (line.kind, line.target) == (ask.kind, ask.target)]


def waiting_line(work: Work, session_id: int, ask: Ask) -> Line | None:
    """The line that already puts this very decision to the human."""
    return next((line for line in waiting_on_target(work, session_id, ask) if not is_stale(line, ask)), None)


def is_stale(line: Line, ask: Ask) -> bool:
    """It was raised for an earlier commit, or before its kind changed level."""
    return (line.git_commit, line.level) != (ask.git_commit, ask.level)


def pending_lines(work: Work, card: Card) -> list[Line]:
    return [line for line in Lines(work.db).of_card(card.id) if state_of(line, card, work.now) == "pending"]


def state_of(line: Line, card: Card, now: float) -> str:
    """The stored state, or "expired", which is neither yes nor no."""
    return "expired" if line.state == "pending" and card.expires_at <= now else line.state


def next_midnight(now: float) -> float:
    """The first local midnight at least an hour away."""
    day = time.localtime(now + HOUR - 0.001)
    return time.mktime((day.tm_year, day.tm_mon, day.tm_mday + 1, 0, 0, 0, 0, 0, -1))


def task_at_hand(work: Work, session_id: int) -> int | None:
    """The task that the agent is most likely working on: one it started, else its newest that is not put off."""
    queue = Tasks(work.db).queue(session_id)
    for state in ("doing", "new", "todo", "blocked"):
        if tasks := [task for task in queue if task.state == state]:
            return max(tasks, key=lambda task: (task.updated_at, task.id)).id
    return None


def _card_of_turn(work: Work, turn: Turn, kind: CardKind) -> Card | None:
    asked = Cards(work.db).asked_in(turn.session_id, turn.id)
    return next((card for card in asked if card.kind == kind and card.expires_at > work.now), None)


def _new_card(work: Work, turn: Turn, kind: CardKind) -> Card:
    card = Cards(work.db).insert(
        kind=kind,
        session_id=turn.session_id,
        turn_id=turn.id,
        asked_turn_id=turn.id,
        task_id=task_at_hand(work, turn.session_id),
        created_at=work.now,
        expires_at=next_midnight(work.now),
    )
    work.record("card.raised", session_id=card.session_id, task_id=card.task_id, ref=card.id, card_kind=kind)
    return card


def _add_line(work: Work, card: Card, ask: Ask) -> Line:
    number = len(Lines(work.db).of_card(card.id)) + 1
    line = Lines(work.db).insert(
        card_id=card.id, number=number, session_id=card.session_id, created_at=work.now, **ask.as_dict()
    )
    work.record(
        "line.raised", session_id=card.session_id, task_id=card.task_id, ref=line.id, action=line.kind, card=card.id
    )
    return line


def _storable(work: Work, ask: Ask) -> Ask:
    command = work.scrub(ask.command)
    return ask.replace(
        by_words=ask.by_words and ask.level == "moderate",
        summary=work.scrub(ask.summary),
        names=tuple(map(work.scrub, ask.names)),
        command=command,
        # With part of it masked, the human does not see the whole call.
        call_digest=ask.call_digest if command == ask.command else None,
        leaving=work.scrub(ask.leaving),
    )


def _refreshed(work: Work, line: Line, ask: Ask) -> Line:
    """The same call, tried again after a new commit, would send that commit too."""
    if ask.call_digest is None or ask.call_digest != line.call_digest:
        return line
    return Lines(work.db).update(line.id, leaving=work.scrub(ask.leaving))
