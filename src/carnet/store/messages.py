"""Prompts as they arrived."""

from __future__ import annotations

from typing import Literal

from carnet.core.events import Origin
from carnet.core.record import Record
from carnet.store.table import Table

# chip: the person clicked words that the agent wrote. terminal: `carnet say` or `carnet tell`.
Channel = Literal["host", "cockpit", "terminal", "chip"]


class Message(Record):
    id: int
    session_id: int
    turn_id: int | None  # None while a message sent through Carnet waits for the agent's next turn.
    task_id: int | None
    host_key: str | None
    at: float
    origin: Origin
    channel: Channel
    state: Literal["queued", "read", "recalled"]
    sighted: bool  # A row of the host's transcript has been matched to it.
    text: str
    typed: str | None  # See MessageArrived.

    @property
    def own_words(self) -> str:
        return self.text if self.typed is None else self.typed

    @property
    def may_be_human(self) -> bool:
        return self.origin in ("human", "unverified") and self.state != "recalled"


class Messages(Table[Message]):
    name = "messages"
    row = Message

    def by_key(self, session_id: int, key: str) -> Message | None:
        return self._first("WHERE session_id = ? AND host_key = ?", session_id, key)

    def recent(self, session_id: int, limit: int) -> list[Message]:
        """Newest first."""
        return self._select("WHERE session_id = ? ORDER BY id DESC LIMIT ?", session_id, limit)

    def since(self, session_id: int, moment: float) -> list[Message]:
        return self._select("WHERE session_id = ? AND at >= ? ORDER BY id", session_id, moment)

    def of_turn(self, session_id: int, turn_id: int) -> list[Message]:
        return self._select("WHERE session_id = ? AND turn_id = ? ORDER BY id", session_id, turn_id)

    def of_task(self, task_id: int) -> list[Message]:
        return self._select("WHERE task_id = ? ORDER BY id", task_id)

    def queued(self, session_id: int) -> list[Message]:
        return self._select("WHERE session_id = ? AND state = 'queued' ORDER BY id", session_id)

    def awaiting_sighting(self, session_id: int, since: float) -> list[Message]:
        """Oldest first, among the session's latest messages."""
        return self._select(
            "WHERE id IN (SELECT id FROM messages WHERE session_id = ? ORDER BY id DESC LIMIT 50)"
            " AND channel = 'host' AND NOT sighted AND at >= ? ORDER BY id",
            session_id,
            since,
        )
