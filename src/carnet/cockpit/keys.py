"""Issuing and checking sign-in links, cookies, API tokens and the confirmations of critical gestures."""

from __future__ import annotations

import hashlib
import secrets

from carnet.core.errors import NotFound, Refused
from carnet.core.text import shorten
from carnet.core.times import DAY, HOUR, MINUTE
from carnet.language.translation import tr
from carnet.sessions.work import Work
from carnet.store.access_keys import AccessKey, AccessKeys, KeyKind

BROWSER_LIFE = 30 * DAY
CONFIRMATION_LIFE = 5 * MINUTE
_LIVES: dict[KeyKind, int] = {"link": HOUR, "browser": BROWSER_LIFE, "confirmation": CONFIRMATION_LIFE}


def issue(work: Work, kind: KeyKind, subject: str = "") -> str:
    """The secret, which cannot be read back later."""
    work.require_human()
    secret = f"carnet_{secrets.token_urlsafe(32)}"
    expires_at = work.now + _LIVES[kind] if kind in _LIVES else None
    AccessKeys(work.db).forget_expired(work.now)
    AccessKeys(work.db).insert(
        kind=kind, digest=_digest(secret), subject=subject, created_at=work.now, expires_at=expires_at
    )
    return secret


def find(work: Work, kind: KeyKind, secret: str) -> AccessKey | None:
    return AccessKeys(work.db).valid(kind, _digest(secret), work.now)


def spend(work: Work, kind: KeyKind, secret: str, subject: str = "") -> bool:
    """Whether the key was good for that subject. It is good for nothing afterwards."""
    key = find(work, kind, secret)
    if key is None or key.subject != subject:
        return False
    AccessKeys(work.db).delete(key.id)
    return True


def confirm(work: Work, secret: str, subject: str) -> None:
    """The second step of a critical gesture, whose first step issued a confirmation for the same subject."""
    if not spend(work, "confirmation", secret, subject):
        raise Refused(tr("This confirmation is too old, used or for something else. Nothing changed: start again."))


def sign_in_link(work: Work, address: str) -> str:
    return f"{address}/sign-in?key={issue(work, 'link')}"


def add_token(work: Work, name: str) -> str:
    name = shorten(name, 60)
    if not name or any(token.subject == name for token in AccessKeys(work.db).of_kind("api")):
        raise Refused(tr("A token needs a name that no other token has."))
    work.record("token.added")
    return issue(work, "api", name)


def revoke_token(work: Work, name: str) -> None:
    work.require_human()
    token = next((token for token in AccessKeys(work.db).of_kind("api") if token.subject == name), None)
    if token is None:
        raise NotFound(tr("There is no token named {name}. `carnet token list` shows them.", name=name))
    AccessKeys(work.db).delete(token.id)
    work.record("token.revoked")


def sign_out_everywhere(work: Work) -> None:
    work.require_human()
    for key in AccessKeys(work.db).of_kind("browser") + AccessKeys(work.db).of_kind("link"):
        AccessKeys(work.db).delete(key.id)
    work.record("browsers.signed_out")


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode("utf-8", "replace")).hexdigest()
