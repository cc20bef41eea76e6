"""Who did what, and when. Append-only, and free of people's text, so that such text can be erased for good."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any

from carnet.core.record import Record
from carnet.store.table import Table


class Entry(Record):
    id: int
    at: float
    kind: str  # "subject.what", as in "task.moved".
    actor: str
    via: str
    session_id: int | None
    task_id: int | None
    ref: int | None  # A row of the table that `kind` is about.
    detail: Mapping[str, Any]


class History(Table[Entry]):
    name = "history"
    row = Entry
    json_columns = ("detail",)

    def append(self, entry: Entry) -> None:
        """Its `id` is ignored."""
        self.db.execute(
            "INSERT INTO history (at, kind, actor, via, session_id, task_id, ref, detail) VALUES (?,?,?,?,?,?,?,?)",
            *(entry.at, entry.kind, entry.actor, entry.via, entry.session_id, entry.task_id, entry.ref),
            json.dumps(entry.detail),
        )

    def latest_id(self) -> int:
        return int(self.db.value("SELECT max(id) FROM history") or 0)

    def after(self, entry_id: int, limit: int) -> list[Entry]:
        return self._select("WHERE id > ? ORDER BY id LIMIT ?", entry_id, limit)

    def of_task(self, task_id: int) -> list[Entry]:
        return self._select("WHERE task_id = ? ORDER BY id", task_id)

    def of_session(self, session_id: int, since: float = 0) -> list[Entry]:
        return self._select("WHERE session_id = ? AND at >= ? ORDER BY id", session_id, since)

    def of_kind(self, kind: str, since: float, until: float) -> list[Entry]:
        return self._select("WHERE kind = ? AND at BETWEEN ? AND ? ORDER BY id", kind, since, until)
