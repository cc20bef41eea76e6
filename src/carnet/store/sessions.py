"""Sessions and their turns."""

from __future__ import annotations

from typing import Literal

from carnet.core.record import Record
from carnet.language.translation import mark
from carnet.store.table import Table

# lost: the host began another turn without reporting the end of this one.
Ending = Literal["stop", "let_go", "interrupt", "error", "lost"]


class Session(Record):
    id: int
    host: str
    external_id: str  # The host's own id.
    project: str
    cwd: str
    transcript: str | None
    transcript_cursor: str
    transcript_answer: str  # The agent's latest text, on hosts whose stop does not carry it.
    pid: int | None
    pid_birth: str | None  # Tells the process from a later one with the same pid.
    headless: bool
    run_id: int | None  # The latest run, if Carnet launched this session; the run then says when it ends.
    started_at: float
    seen_at: float
    ended_at: float | None
    last_tool_at: float | None
    last_task_id: int | None  # The last task worked on.
    untold_gains: int  # How many tasks others put in its queue since the last reminder that it read.
    untold_losses: int  # And how many they took out.
    briefed: bool  # Its context holds the standing instructions and rules.
    reminder_due: bool


class Turn(Record):
    id: int
    session_id: int
    host_key: str | None
    started_at: float
    ended_at: float | None
    ending: Ending | None
    blocks: int
    answer_checksum: int | None  # Tells a stop that is delivered twice.
    answer: str  # Without its closing line.


class Sessions(Table[Session]):
    name = "sessions"
    row = Session
    missing = mark("There is no session {id}.")

    def by_external_id(self, host: str, external_id: str) -> Session | None:
        return self._first("WHERE host = ? AND external_id = ?", host, external_id)

    def starting_with(self, prefix: str) -> list[Session]:
        return self._select("WHERE substr(external_id, 1, ?) = ? ORDER BY seen_at DESC", len(prefix), prefix)

    def of_run(self, run_id: int) -> Session | None:
        return self._first("WHERE run_id = ?", run_id)

    def of_process(self, pid: int, birth: str | None) -> list[Session]:
        """The most recently active first."""
        return self._select("WHERE pid = ? AND pid_birth = ? ORDER BY ended_at IS NOT NULL, seen_at DESC", pid, birth)

    def not_ended(self, project: str | None = None) -> list[Session]:
        if project is None:
            return self._select("WHERE ended_at IS NULL ORDER BY seen_at DESC")
        return self._select("WHERE ended_at IS NULL AND project = ? ORDER BY seen_at DESC", project)

    def ended_with_tasks(self) -> list[Session]:
        return self._select(
            "WHERE id IN (SELECT session_id FROM tasks WHERE state <> 'done' AND session_id IS NOT NULL)"
            " AND ended_at IS NOT NULL"
        )

    def recent(self, limit: int, offset: int = 0) -> list[Session]:
        return self._select("ORDER BY seen_at DESC LIMIT ? OFFSET ?", limit, offset)

    def last_calls(self) -> dict[str, float]:
        """When each host last called a hook."""
        return dict(self.db.execute("SELECT host, max(seen_at) FROM sessions GROUP BY host").fetchall())

    def count_untold(self, session_id: int, *, gained: bool) -> None:
        column = "untold_gains" if gained else "untold_losses"
        self.db.execute(f"UPDATE sessions SET {column} = {column} + 1 WHERE id = ?", session_id)


class Turns(Table[Turn]):
    name = "turns"
    row = Turn

    def latest(self, session_id: int) -> Turn | None:
        return self._first("WHERE session_id = ? ORDER BY id DESC", session_id)

    def before(self, turn: Turn) -> Turn | None:
        return self._first("WHERE session_id = ? AND id < ? ORDER BY id DESC", turn.session_id, turn.id)

    def of_session(self, session_id: int, limit: int, offset: int = 0) -> list[Turn]:
        """The last `limit` turns, oldest first."""
        return self._select("WHERE session_id = ? ORDER BY id DESC LIMIT ? OFFSET ?", session_id, limit, offset)[::-1]
