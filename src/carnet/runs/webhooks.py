"""Adding and removing webhooks, and keeping their secrets."""

from __future__ import annotations

import base64
import re
import secrets
from pathlib import Path

from carnet.core.errors import NotFound, Refused
from carnet.core.home import Home
from carnet.language.translation import tr
from carnet.runs.launch import Launch, check_launch, checked_text
from carnet.sessions.work import Work
from carnet.store.files import write_atomically
from carnet.store.triggers import Webhook, Webhooks

PATH = "/hooks/"


def checked_fields(work: Work, name: str, text: str, launch: Launch) -> dict[str, str]:
    check_launch(work, launch)
    name = name.strip().lower()
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,63}", name):
        raise Refused(tr("A webhook's name goes in its address: use letters, digits and dashes, as in ci-failed."))
    if Webhooks(work.db).named(name):
        raise Refused(tr("There is already a webhook {name}.", name=name))
    return {"name": name, "text": checked_text(work, text)}


def add(work: Work, name: str, text: str, launch: Launch) -> Webhook:
    """It refuses every call until it has a secret."""
    work.require_human()
    fields = checked_fields(work, name, text, launch)
    webhook = Webhooks(work.db).insert(created_at=work.now, **fields, **launch.as_dict())
    _secret_file(work.home, webhook).unlink(missing_ok=True)  # Left by a ledger that was since replaced.
    work.record("webhook.added", ref=webhook.id)
    return webhook


def find(work: Work, name: str) -> Webhook:
    if (webhook := Webhooks(work.db).named(name.lower())) is None:
        raise NotFound(tr("There is no webhook {name}. `carnet webhook list` shows them.", name=name))
    return webhook


def remove(work: Work, name: str) -> None:
    work.require_human()
    webhook = find(work, name)
    Webhooks(work.db).delete(webhook.id)
    _secret_file(work.home, webhook).unlink(missing_ok=True)
    work.record("webhook.removed", ref=webhook.id)


def renew_secret(work: Work, webhook: Webhook) -> str:
    """The only time that the secret is handed out. The former one stops working."""
    work.require_human()
    secret = "whsec_" + base64.b64encode(secrets.token_bytes(32)).decode()
    write_atomically(str(_secret_file(work.home, webhook)), secret.encode())
    work.record("webhook.secret_renewed", ref=webhook.id)
    return secret


def secret_of(home: Home, webhook: Webhook) -> str | None:
    try:
        return _secret_file(home, webhook).read_text().strip() or None
    except OSError:
        return None


def url(cockpit: str, webhook: Webhook) -> str:
    return f"{cockpit}{PATH}{webhook.name}"


def _secret_file(home: Home, webhook: Webhook) -> Path:
    return Path(home.path("webhooks", f"{webhook.name}.secret"))
