"""Green lights, and each use of a green light or a permit."""

from __future__ import annotations

from typing import Literal

from carnet.core.record import Record
from carnet.language.translation import mark
from carnet.store.table import Table

Scope = Literal["once", "task", "session", "project"]


class Light(Record):
    id: int
    kind: str
    scope: Scope
    project: str
    session_id: int | None  # None when the human gave it by a gesture, for a project or a task.
    task_id: int | None  # For a task's grant. A cited light follows its message's task.
    message_id: int | None
    sentence: str
    targets: tuple[str, ...]  # What the message named.
    narrowed_to: str | None  # What the agent, or the gesture, narrowed it to.
    given_at: float  # When the human spoke, not when the agent cited them.
    expires_at: float
    revoked_at: float | None
    uses: int

    @property
    def only_for(self) -> tuple[str, ...]:
        """Empty if it covers any target."""
        return (self.narrowed_to,) if self.narrowed_to else self.targets


class Use(Record):
    id: int
    session_id: int
    turn_id: int | None
    line_id: int | None
    light_id: int | None
    call_key: str
    kind: str
    summary: str
    at: float
    given_back: bool


class Lights(Table[Light]):
    name = "green_lights"
    row = Light
    json_columns = ("targets",)
    missing = mark("There is no green light G{id}. `carnet lights` shows them.")

    def unexpired(self, now: float) -> list[Light]:
        return self._select("WHERE expires_at > ? AND revoked_at IS NULL ORDER BY +id", now)

    def citing(self, message_id: int) -> list[Light]:
        return self._select("WHERE message_id = ? ORDER BY id", message_id)


class Uses(Table[Use]):
    name = "consent_uses"
    row = Use

    def of_session(self, session_id: int, since: float = 0) -> list[Use]:
        return self._select("WHERE session_id = ? AND at >= ? ORDER BY id", session_id, since)

    def any_of(self, session_id: int) -> bool:
        return self._first("WHERE session_id = ?", session_id) is not None

    def latest_of_call(self, session_id: int, call_key: str) -> list[Use]:
        return self._select(
            "WHERE session_id = ? AND call_key = ?"
            " AND at = (SELECT max(at) FROM consent_uses WHERE session_id = ? AND call_key = ?)",
            *(session_id, call_key) * 2,
        )

    def times_given_back(self, use: Use) -> int:
        return self._count(
            "WHERE session_id = ? AND line_id IS ? AND light_id IS ? AND given_back",
            use.session_id,
            use.line_id,
            use.light_id,
        )
