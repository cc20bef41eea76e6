"""Cards and their lines. An approved line is a permit."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal

from carnet.core.actions import Level
from carnet.core.record import Record
from carnet.language.translation import mark
from carnet.store.table import Table

CardKind = Literal["actions", "plan", "launch", "proposal"]
# void: taken back before use. Expiry is not a state: it is read from the card's time.
LineState = Literal["pending", "approved", "refused", "used", "void"]


class Card(Record):
    id: int
    kind: CardKind
    session_id: int
    turn_id: int  # The turn that raised it.
    asked_turn_id: int  # The latest turn that asked for it; a retry moves it.
    task_id: int | None
    text: str  # The plan, or the agent's restatement.
    created_at: float
    expires_at: float


class Line(Record):
    id: int
    card_id: int
    number: int
    session_id: int
    kind: str
    level: Level
    by_words: bool  # A typed yes can settle it.
    summary: str
    target: str
    names: tuple[str, ...]  # What a person would call the target.
    git_commit: str | None
    command: str
    directory: str
    call_digest: str | None  # Identifies the exact call, and only if the card shows all of it.
    leaving: str
    proposal: Mapping[str, Any] | None  # What Carnet itself carries out once the line is approved.
    state: LineState
    created_at: float
    decided_at: float | None
    decided_via: str | None  # The deciding Actor's `via`; "light" where a green light made the line needless.
    message_id: int | None  # The message in which the decision was read.
    reason: str  # Of a refusal; or the green light, as "G3".
    overturned: Mapping[str, Any] | None  # The decision that a provisional reply replaced, in case it proves false.
    lifted: bool  # A refusal that the human's later order has overridden.

    @property
    def label(self) -> str:
        return f"C{self.card_id}.{self.number}"


class Cards(Table[Card]):
    name = "cards"
    row = Card
    missing = mark("There is no card C{id}. `carnet cards` shows the open ones.")

    def asked_in(self, session_id: int, turn_id: int) -> list[Card]:
        return self._select("WHERE session_id = ? AND asked_turn_id = ? ORDER BY id", session_id, turn_id)

    def of_session(self, session_id: int, since: float = 0) -> list[Card]:
        return self._select("WHERE session_id = ? AND created_at >= ? ORDER BY id", session_id, since)

    def any_since(self, session_id: int, since: float) -> bool:
        return self._first("WHERE session_id = ? AND expires_at >= ?", session_id, since) is not None

    def latest(self, limit: int) -> list[Card]:
        """Oldest first."""
        return self._select("ORDER BY id DESC LIMIT ?", limit)[::-1]

    def open(self, now: float, session_id: int | None = None) -> list[Card]:
        """Not expired, with a line still pending."""
        return self._select(
            "WHERE expires_at > ? AND session_id = coalesce(?, session_id)"
            " AND EXISTS (SELECT 1 FROM card_lines WHERE card_id = cards.id AND state = 'pending') ORDER BY +id",
            now,
            session_id,
        )


class Lines(Table[Line]):
    name = "card_lines"
    row = Line
    json_columns = ("names", "proposal", "overturned")

    def of_card(self, card_id: int) -> list[Line]:
        return self._select("WHERE card_id = ? ORDER BY number", card_id)

    def in_state(self, session_id: int, state: LineState) -> list[Line]:
        return self._select("WHERE session_id = ? AND state = ? ORDER BY id", session_id, state)

    def read_in(self, message_id: int) -> list[Line]:
        return self._select("WHERE message_id = ? ORDER BY id", message_id)

    def last_decided(self, project: str, kind: str, target: str) -> Line | None:
        return self._first(
            "JOIN sessions ON sessions.id = session_id WHERE kind = ? AND target = ? AND project = ?"
            " AND decided_at IS NOT NULL ORDER BY decided_at DESC, card_lines.id DESC",
            kind,
            target,
            project,
        )

    def approvals(self, project: str, kind: str, since: float) -> int:
        return self._count(
            "JOIN sessions ON sessions.id = session_id WHERE kind = ? AND project = ? AND decided_at >= ?"
            " AND state IN ('approved', 'used')",
            kind,
            project,
            since,
        )
