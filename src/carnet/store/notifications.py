"""Which inbox rows have gone out. Those with one `sent_at` went as one notification."""

from __future__ import annotations

from carnet.core.record import Record
from carnet.store.table import Table


class Notified(Record):
    id: int
    row_key: str
    sent_at: float


class NotifiedRows(Table[Notified]):
    name = "notified_rows"
    row = Notified

    def has(self, row_key: str, row_since: float) -> bool:
        """A row can surface again later under its key, as a task that is blocked a second time does."""
        return self._first("WHERE row_key = ? AND sent_at >= ?", row_key, row_since) is not None

    def notifications_since(self, moment: float) -> int:
        return int(self.db.value("SELECT count(DISTINCT sent_at) FROM notified_rows WHERE sent_at > ?", moment))

    def latest(self) -> list[Notified]:
        return self._select("WHERE sent_at = (SELECT max(sent_at) FROM notified_rows) ORDER BY id")
