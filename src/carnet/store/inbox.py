"""What the inbox reads from other subjects' tables, and the only thing that it stores: the human's marks."""

from __future__ import annotations

from typing import Literal

from carnet.core.record import Record
from carnet.store.cards import Card, Cards
from carnet.store.history import Entry, History
from carnet.store.messages import Message, Messages
from carnet.store.table import Table
from carnet.store.tasks import Task, Tasks


class Mark(Record):
    id: int  # The row's.
    reopened: bool  # Else dismissed.
    at: float
    row_at: float  # When the row had last moved, which says how far back to look for it.


class Marks(Table[Mark]):
    name = "inbox_marks"
    row = Mark

    def since(self, moment: float) -> dict[int, Mark]:
        return {mark.id: mark for mark in self._select("WHERE at >= ?", moment)}

    def oldest_reopened(self, since: float) -> float | None:
        oldest: float | None = self.db.value("SELECT min(row_at) FROM inbox_marks WHERE at >= ? AND reopened", since)
        return oldest

    def put(self, mark: Mark) -> None:
        self.delete(mark.id)
        self.insert(**mark.as_dict())


class InboxTasks(Tasks):
    def blocked(self, since: float) -> list[Task]:
        return self._open_since(since, "state = 'blocked'")

    def maybe_forgotten(self, since: float, created_before: float, limit: int) -> list[Task]:
        unstarted = "state IN ('new', 'todo') AND started_at IS NULL AND created_at <= ?"
        test = f"state <> 'blocked' AND (flag IN ('let_go', 'abandoned') OR {unstarted})"
        return self._open_since(since, test, created_before, limit=limit)

    def finished(self, since: float, limit: int) -> list[Task]:
        """Latest first."""
        clause = "WHERE state = 'done' AND closed_at >= ? AND resolution = 'finished' ORDER BY closed_at DESC LIMIT ?"
        return self._select(clause, since, limit)

    def last_change(self, task: Task, field: Literal["state", "flag"]) -> float:
        """When that field took its present value."""
        sql = (
            "SELECT at FROM history WHERE task_id = ? AND json_extract(detail, ?) IS NOT NULL ORDER BY id DESC LIMIT 1"
        )
        return float(self.db.value(sql, task.id, f"$.after.{field}") or task.updated_at)

    def last_filing(self, task: Task) -> float:
        """When it was last given a state, or a new reason for the one that it has."""
        sql = "SELECT at FROM history WHERE task_id = ? AND +kind = 'task.moved' ORDER BY id DESC LIMIT 1"
        return float(self.db.value(sql, task.id) or task.updated_at)

    def _open_since(self, since: float, test: str, *parameters: object, limit: int = -1) -> list[Task]:
        clause = f"WHERE state <> 'done' AND updated_at >= ? AND {test} ORDER BY updated_at DESC LIMIT ?"
        return self._select(clause, since, *parameters, limit)


class InboxCards(Cards):
    def raised_between(self, since: float, until: float) -> list[Card]:
        return self._select("WHERE expires_at >= ? AND created_at BETWEEN ? AND ? ORDER BY +id", since, since, until)


class HumanHistory(History):
    def latest(self, kind: str) -> Entry | None:
        return self._first("WHERE kind = ? ORDER BY at DESC", kind)

    def last_digest(self) -> Entry | None:
        """One that answered a machine's message was read by nobody."""
        read = "ref IS NULL OR (SELECT origin FROM messages WHERE messages.id = ref) IN ('human', 'unverified')"
        return self._first(f"WHERE kind = 'digest.given' AND ({read}) ORDER BY at DESC")

    def last_gesture(self, since: float, before: float) -> Entry | None:
        """What a message does is left out, since that message may prove to be a machine's."""
        clause = "WHERE actor = 'human' AND at >= ? AND at < ? AND via <> 'message' ORDER BY at DESC"
        return self._first(clause, since, before)


class HumanMessages(Messages):
    def last(self, before: float) -> Message | None:
        return self._first("WHERE origin IN ('human', 'unverified') AND at < ? ORDER BY id DESC", before)
