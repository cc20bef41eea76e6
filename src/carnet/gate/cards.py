"""Raising cards: one per turn, a line per decision."""

from __future__ import annotations

import time
from collections.abc import Mapping
from typing import Any

from carnet.core.actions import Level
from carnet.core.errors import Refused
from carnet.core.record import Record
from carnet.core.times import DAY, HOUR
from carnet.language.translation import tr
from carnet.sessions import turns
from carnet.sessions.work import Work
from carnet.store.cards import Card, CardKind, Cards, Line, Lines
from carnet.store.sessions import Session
from carnet.store.tasks import Tasks

MOST_LINES = 20
LONG_LIFE = 7 * DAY


class Ask(Record):
    """A decision to put to the human."""

    kind: str
    level: Level
    summary: str
    target: str  # Asking again for the same kind and target adds no line.
    by_words: bool = True  # False where only a gesture may accept, though the level is moderate.
    names: tuple[str, ...] = ()  # For matching green lights; not stored.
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
    card = next((card for card in Cards(work.db).asked_in(session.id, turn.id) if card.kind == card_kind), None)
    if card and card.expires_at <= work.now:
        card = None
    if pending := _still_pending(work, session.id, ask):
        if card is None:
            Cards(work.db).update(pending.card_id, asked_turn_id=turn.id)
        return pending
    card = card or _new_card(work, session, turn.id, card_kind)
    lines = Lines(work.db).of_card(card.id)
    if sum(line.state == "pending" for line in lines) >= MOST_LINES:
        raise Refused(
            tr(
                "Card C{id} is full ({most} lines). End the turn so that the human can decide.",
                id=card.id,
                most=MOST_LINES,
            )
        )
    lasts_long = ask.kind == "pr.merge" or card_kind == "plan" or session.headless or session.run_id is not None
    expires_at = max(card.expires_at, work.now + LONG_LIFE) if lasts_long else card.expires_at
    Cards(work.db).update(card.id, expires_at=expires_at, text=work.scrub(text) or card.text)
    kept = {name: value for name, value in ask.as_dict().items() if name != "names"}
    shown = {name: work.scrub(kept[name]) for name in ("summary", "command", "leaving")}
    line = Lines(work.db).insert(
        card_id=card.id,
        number=len(lines) + 1,
        session_id=session.id,
        created_at=work.now,
        **kept | shown | {"by_words": ask.by_words and ask.level == "moderate"},
    )
    work.record("line.raised", session_id=session.id, task_id=card.task_id, ref=line.id, action=line.kind, card=card.id)
    return line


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
    """The task that the agent is most likely working on: one it started, else its newest request."""
    queue = Tasks(work.db).queue(session_id)
    for state in ("doing", "new", "todo"):
        if tasks := [task for task in queue if task.state == state]:
            return max(tasks, key=lambda task: (task.updated_at, task.id)).id
    return None


def _still_pending(work: Work, session_id: int, ask: Ask) -> Line | None:
    for card in Cards(work.db).open(work.now, session_id):
        for line in pending_lines(work, card):
            if (line.kind, line.target, line.git_commit, line.level) == (
                ask.kind,
                ask.target,
                ask.git_commit,
                ask.level,
            ):
                return line
    return None


def _new_card(work: Work, session: Session, turn_id: int, kind: CardKind) -> Card:
    card = Cards(work.db).insert(
        kind=kind,
        session_id=session.id,
        turn_id=turn_id,
        asked_turn_id=turn_id,
        task_id=task_at_hand(work, session.id),
        created_at=work.now,
        expires_at=next_midnight(work.now),
    )
    work.record("card.raised", session_id=session.id, task_id=card.task_id, ref=card.id, card_kind=kind)
    return card
