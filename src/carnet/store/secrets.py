"""What is known about secrets. Their values are never here."""

from __future__ import annotations

from typing import Literal

from carnet.core.record import Record
from carnet.store.table import Table

Place = Literal["keyring", "file"]


class Secret(Record):
    id: int
    name: str
    projects: tuple[str, ...]  # Where it may be used.
    place: Place
    set_at: float


class SecretRequest(Record):
    id: int
    name: str
    session_id: int
    turn_id: int
    project: str
    why: str
    at: float
    outcome: Literal["given", "declined"] | None


class Secrets(Table[Secret]):
    name = "secrets"
    row = Secret
    json_columns = ("projects",)

    def named(self, name: str) -> Secret | None:
        return self._first("WHERE name = ?", name)

    def every(self) -> list[Secret]:
        return self._select("ORDER BY name")


class SecretRequests(Table[SecretRequest]):
    name = "secret_requests"
    row = SecretRequest

    def waiting(self) -> list[SecretRequest]:
        """Unanswered, from sessions that have not ended."""
        return self._select(
            "JOIN sessions ON sessions.id = session_id WHERE outcome IS NULL AND ended_at IS NULL"
            " ORDER BY secret_requests.id"
        )

    def of_session(self, session_id: int) -> list[SecretRequest]:
        return self._select("WHERE session_id = ? ORDER BY id", session_id)
