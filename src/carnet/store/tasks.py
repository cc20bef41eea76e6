"""Tasks and what is noted on them."""

from __future__ import annotations

from typing import Literal

from carnet.core.record import Record
from carnet.language.translation import mark
from carnet.store.table import Table

State = Literal["new", "todo", "doing", "blocked", "later", "done"]
STATES: tuple[State, ...] = ("new", "todo", "doing", "blocked", "later", "done")
Resolution = Literal["finished", "answered", "merged", "dropped"]
# let_go: still unfiled when its agent was allowed to stop. abandoned: its session ended or died.
# withdrawn: its message was a machine's, or was taken back. unproven: finished with no tool call and no evidence.
Flag = Literal["let_go", "abandoned", "withdrawn", "unproven"]
TaskSource = Literal["message", "human", "agent", "schedule", "webhook"]


class Task(Record):
    id: int
    title: str
    state: State
    resolution: Resolution | None
    priority: int
    asked_priority: int  # As the human set or worded it, whatever an agent made of it since.
    locked: bool
    project: str
    host: str | None
    session_id: int | None  # The owner.
    former_session_id: int | None  # Regains the task on resuming, unless someone has claimed it.
    source: TaskSource
    message_id: int | None
    merged_into: int | None
    why: str  # The reason for its state or for a lowered priority.
    flag: Flag | None
    created_at: float
    updated_at: float
    started_at: float | None
    closed_at: float | None  # The last time; kept on reopening, because consent that lapsed then stays lapsed.
    text: str


class Note(Record):
    id: int
    task_id: int
    kind: Literal["evidence", "reason"]
    author: str
    at: float
    text: str


class TaskFilter(Record):
    done: bool = False  # Done tasks, latest first; else open ones, most urgent first.
    project: str | None = None
    host: str | None = None
    session_id: int | None = None
    priority: int | None = None
    words: str = ""  # Each must stand in the title or text, whatever its case and accents.
    closed_since: float | None = None


class Tasks(Table[Task]):
    name = "tasks"
    row = Task
    missing = mark("There is no task #{id}. `carnet list --all` shows them all.")

    def queue(self, session_id: int) -> list[Task]:
        return self._select("WHERE session_id = ? AND state <> 'done' ORDER BY priority, id", session_id)

    def on_offer(self, project: str, limit: int) -> tuple[list[Task], int]:
        """The first unowned tasks that agents are told of, and how many there are."""
        clause = (
            "INDEXED BY tasks_on_offer WHERE project = ? AND state <> 'done' AND session_id IS NULL"
            " AND (state <> 'later' AND (locked OR source = 'human') OR flag = 'abandoned')"
        )
        return self._select(f"{clause} ORDER BY priority, id LIMIT ?", project, limit), self._count(clause, project)

    def left_by(self, session_id: int) -> list[Task]:
        return self._select("WHERE session_id IS NULL AND state <> 'done' AND former_session_id = ?", session_id)

    def made_from(self, message_id: int) -> list[Task]:
        return self._select("WHERE message_id = ? ORDER BY id", message_id)

    def merged_into(self, task_id: int) -> list[Task]:
        return self._select("WHERE merged_into = ? ORDER BY id", task_id)

    def matching(self, wanted: TaskFilter, limit: int = -1, offset: int = 0) -> list[Task]:
        clause, parameters = self._where(wanted)
        order = "closed_at DESC, id DESC" if wanted.done else "priority, id"
        return self._select(f"{clause} ORDER BY {order} LIMIT ? OFFSET ?", *parameters, limit, offset)

    def count(self, wanted: TaskFilter) -> int:
        clause, parameters = self._where(wanted)
        return self._count(clause, *parameters)

    def projects(self) -> list[str]:
        """Those with a session or an open task."""
        sql = "SELECT project FROM sessions UNION SELECT project FROM tasks WHERE state <> 'done' ORDER BY project"
        return [row[0] for row in self.db.execute(sql)]

    def _where(self, wanted: TaskFilter) -> tuple[str, list[object]]:
        tests: dict[str, object] = {
            "project = ?": wanted.project,
            "host = ?": wanted.host,
            "session_id = ?": wanted.session_id,
            "priority = ?": wanted.priority,
            "closed_at >= ?": wanted.closed_since,
        }
        given = {test: value for test, value in tests.items() if value is not None}
        if words := _folded(wanted.words).split():

            def has_words(task_id: int, title: str, text: str) -> bool:
                searched = _folded(f"#{task_id} {title} {text}")
                return all(word in searched for word in words)

            self.db.connection.create_function("has_words", 3, has_words)
            given["has_words(id, title, text) = ?"] = True
        state = "state = 'done'" if wanted.done else "state <> 'done'"
        return "WHERE " + " AND ".join([state, *given]), list(given.values())


class Notes(Table[Note]):
    name = "task_notes"
    row = Note

    def of_task(self, task_id: int) -> list[Note]:
        return self._select("WHERE task_id = ? ORDER BY id", task_id)


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    import unicodedata

    return "".join(char for char in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(char))
