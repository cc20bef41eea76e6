"""What must reach an agent or the human."""

from __future__ import annotations

from typing import Literal

from carnet.core.record import Record
from carnet.store.table import Table


class Item(Record):
    id: int
    audience: Literal["agent", "heads_up", "errors"]  # The last two are the human's, by inbox section.
    reason: str
    text: str
    session_id: int | None
    task_id: int | None
    message_id: int | None  # The message that this item carries to the agent.
    wakes: bool
    at: float
    delivered_at: float | None  # For the human: when a host's terminal showed it.


class Outbox(Table[Item]):
    name = "outbox"
    row = Item

    def pending(self, session_id: int) -> list[Item]:
        return self._select("WHERE session_id = ? AND delivered_at IS NULL ORDER BY id", session_id)

    def waking(self) -> list[Item]:
        return self._select("WHERE delivered_at IS NULL AND wakes ORDER BY id")

    def for_human(self, since: float) -> list[Item]:
        return self._select("WHERE audience IN ('heads_up', 'errors') AND at >= ? ORDER BY id", since)

    def unseen_task_ids(self) -> set[int]:
        """Tasks whose agent has yet to be told what the human changed."""
        sql = "SELECT task_id FROM outbox WHERE delivered_at IS NULL AND reason = 'task_changed'"
        return {row[0] for row in self.db.execute(sql)}
