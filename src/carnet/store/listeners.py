"""Hook processes that wait to wake an agent or to answer its dialog."""

from __future__ import annotations

from carnet.core.record import Record
from carnet.store.table import Table


class Listener(Record):
    id: int
    session_id: int
    purpose: str
    name: str
    pid: int
    pid_birth: str | None
    started_at: float


class Listeners(Table[Listener]):
    name = "listeners"
    row = Listener

    def named(self, session_id: int, name: str) -> Listener | None:
        return self._first("WHERE session_id = ? AND name = ?", session_id, name)

    def newest(self, session_id: int, purpose: str) -> Listener | None:
        return self._first("WHERE session_id = ? AND purpose = ? ORDER BY id DESC", session_id, purpose)

    def forget_before(self, moment: float) -> None:
        self.db.execute("DELETE FROM listeners WHERE started_at < ?", moment)
