"""Memories and their full-text index."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from carnet.core.record import Record
from carnet.language.translation import mark
from carnet.store.table import Table

MemoryKind = Literal["preference", "fact", "note", "task"]


class Memory(Record):
    id: int
    text: str
    fingerprint: str
    kind: MemoryKind
    project: str | None  # None: every project.
    session_id: int | None
    author: str  # A host's name, or "human".
    created_at: float
    touched_at: float  # Its strength was whole then.
    half_life: float
    recalls: int
    archived: bool  # By hand. One that has faded is archived too, which is read from its strength.


class Reach(Record):
    """Which memories a search sees."""

    now: float
    project: str | None = None  # None: those of every project.
    half_lives: float | None = None  # Only those touched within so many of their half-lives; None for archived too.


class Memories(Table[Memory]):
    name = "memories"
    row = Memory
    missing = mark("There is no memory {id}.")

    def alike(self, fingerprint: str) -> list[Memory]:
        return self._select("WHERE fingerprint = ?", fingerprint)

    def newest(self, reach: Reach, limit: int, offset: int = 0) -> list[Memory]:
        clause, parameters = _within(reach)
        return self._select(f"WHERE {clause} ORDER BY id DESC LIMIT ? OFFSET ?", *parameters, limit, offset)

    def holding(self, words: Sequence[str], reach: Reach, limit: int, *, prefix: bool = False) -> dict[int, str]:
        """The words, by id, of the newest that hold every word. Each is quoted, so none is read as an operator."""
        query = " ".join('"' + word.replace('"', '""') + ('"*' if prefix else '"') for word in words)
        clause, parameters = _within(reach)
        sql = (
            "SELECT id, memories.words FROM memory_index CROSS JOIN memories ON id = memory_index.rowid"
            f" WHERE memory_index MATCH ? AND {clause} ORDER BY memory_index.rowid DESC LIMIT ?"
        )
        return dict(self.db.execute(sql, query, *parameters, limit).fetchall())

    def erase(self, memory_id: int) -> None:
        self.delete(memory_id)
        # The index keeps a deleted row's words until it is rebuilt.
        self.db.execute("INSERT INTO memory_index (memory_index) VALUES ('optimize')")


def _within(reach: Reach) -> tuple[str, list[object]]:
    tests, parameters = ["1"], list[object]()
    if reach.project is not None:
        tests.append("(project IS NULL OR project = ?)")
        parameters.append(reach.project)
    if reach.half_lives is not None:
        tests.append("NOT archived AND ? - touched_at < ? * half_life")
        parameters += [reach.now, reach.half_lives]
    return " AND ".join(tests), parameters
