"""How the person wants agents to work."""

from __future__ import annotations

from typing import Literal

from carnet.core.record import Record
from carnet.language.translation import mark
from carnet.store.table import Table

RuleState = Literal["proposed", "accepted", "dismissed", "retired"]


class Rule(Record):
    id: int
    text: str
    fingerprint: str  # Of the words first proposed, so that they do not come back after an edit.
    state: RuleState
    project: str | None  # None: every project.
    host: str | None  # None: every host.
    session_id: int | None  # Who proposed it; None when the person wrote it.
    turn_id: int | None
    created_at: float
    decided_at: float | None


class Rules(Table[Rule]):
    name = "working_rules"
    row = Rule
    missing = mark("There is no rule {id}. `carnet rule list --all` shows them.")

    def every(self) -> list[Rule]:
        return self._select("ORDER BY id")

    def applying(self, project: str, host: str | None) -> list[Rule]:
        """Accepted ones. With no host, those for every host."""
        return self._select(
            "WHERE state = 'accepted' AND (project IS NULL OR project = ?) AND (host IS NULL OR host = ?) ORDER BY id",
            project,
            host,
        )

    def proposed_by(self, session_id: int) -> list[Rule]:
        return self._select("WHERE session_id = ? ORDER BY id", session_id)
