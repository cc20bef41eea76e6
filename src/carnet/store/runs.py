"""Runs: one row for each launch, however often it is resumed."""

from __future__ import annotations

from typing import Literal

from carnet.core.record import Record
from carnet.language.translation import mark
from carnet.store.table import Table

# died: its supervisor vanished, as in a restart.
RunState = Literal["queued", "running", "on_hold", "done", "nothing_to_do", "failed", "died", "cancelled"]
ACTIVE: tuple[RunState, ...] = ("queued", "running", "on_hold")
RunSource = Literal["human", "card", "light", "schedule", "webhook"]
_IS_ACTIVE = "state IN ('queued', 'running', 'on_hold')"


class Run(Record):
    id: int
    state: RunState
    task_id: int | None  # None once the task is deleted.
    session_id: int | None  # None until the host's first hook.
    project: str
    host: str
    worktree: bool
    minutes: int | None  # The time limit of each start; None follows the setting.
    source: RunSource
    source_id: int | None  # The card's line, the green light, the schedule or the webhook.
    pid: int | None  # The supervisor, while it runs.
    pid_birth: str | None
    cancelling: bool
    news_id: int  # Outbox items up to this one resume it no more.
    cause: str
    created_at: float
    started_at: float | None  # The latest start.
    ended_at: float | None

    @property
    def is_active(self) -> bool:
        return self.state in ACTIVE

    @property
    def is_triggered(self) -> bool:
        """Nobody asked for this very run, and more like it will come."""
        return self.source in ("schedule", "webhook")


class Runs(Table[Run]):
    name = "runs"
    row = Run
    missing = mark("There is no run R{id}. `carnet runs` shows them.")

    def active(self) -> list[Run]:
        return self._select(f"WHERE {_IS_ACTIVE} ORDER BY id")

    def in_state(self, state: RunState) -> list[Run]:
        return self._select("WHERE state = ? ORDER BY id", state)

    def queue(self) -> list[Run]:
        """Most urgent task first; among equals, the oldest run."""
        return self._select(
            "LEFT JOIN tasks ON tasks.id = task_id WHERE runs.state = 'queued' ORDER BY tasks.priority, runs.id"
        )

    def recent(self, limit: int, offset: int = 0) -> list[Run]:
        """Those that are not over, then the newest."""
        return self._select(f"ORDER BY {_IS_ACTIVE} DESC, id DESC LIMIT ? OFFSET ?", limit, offset)

    def of_task(self, task_id: int) -> list[Run]:
        return self._select("WHERE task_id = ? ORDER BY id", task_id)

    def latest_from(self, source: RunSource, source_id: int) -> Run | None:
        return self._first("WHERE source = ? AND source_id = ? ORDER BY id DESC", source, source_id)

    def ids_with_task(self, ended_since: float) -> list[int]:
        """Also of the runs that have not ended."""
        sql = "SELECT id FROM runs WHERE task_id IS NOT NULL AND (ended_at IS NULL OR ended_at >= ?)"
        return [row[0] for row in self.db.execute(sql, ended_since)]

    def over_with_open_session(self) -> list[Run]:
        return self._select(
            "WHERE id IN (SELECT run_id FROM sessions WHERE ended_at IS NULL AND run_id IS NOT NULL)"
            f" AND NOT {_IS_ACTIVE}"
        )
