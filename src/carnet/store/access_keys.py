"""What opens the cockpit. Only digests are kept, so reading the store signs nobody in."""

from __future__ import annotations

from typing import Literal

from carnet.core.record import Record
from carnet.store.table import Table

# link: a sign-in link. browser: a cookie. api: a token. confirmation: the first step of a critical gesture.
KeyKind = Literal["link", "browser", "api", "confirmation"]


class AccessKey(Record):
    id: int
    kind: KeyKind
    digest: str
    subject: str  # A token's name, or what a confirmation is for.
    created_at: float
    expires_at: float | None


class AccessKeys(Table[AccessKey]):
    name = "access_keys"
    row = AccessKey

    def valid(self, kind: KeyKind, digest: str, now: float) -> AccessKey | None:
        return self._first(
            "WHERE kind = ? AND digest = ? AND (expires_at IS NULL OR expires_at > ?)", kind, digest, now
        )

    def of_kind(self, kind: KeyKind) -> list[AccessKey]:
        return self._select("WHERE kind = ? ORDER BY id", kind)

    def forget_expired(self, now: float) -> None:
        self.db.execute("DELETE FROM access_keys WHERE expires_at <= ?", now)
