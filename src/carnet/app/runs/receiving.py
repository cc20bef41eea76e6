"""A call to a webhook."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal

from carnet.app import upkeep
from carnet.app.carnet import Carnet
from carnet.app.runs import launching
from carnet.core.record import Record
from carnet.core.times import MINUTE
from carnet.language.priority import guess_priority
from carnet.language.titles import make_title
from carnet.ledger import editing, noting
from carnet.runs import prompts, webhooks
from carnet.runs.launch import Launch
from carnet.runs.signatures import signed_digest
from carnet.sessions.work import Actor, Work
from carnet.store.triggers import Webhook, WebhookCalls, Webhooks

MOST_PER_MINUTE = 30
CALLER = Actor("system", "webhook")


class Reception(Record):
    # unsigned: also for a webhook that does not exist, so that nobody can list them.
    status: Literal["accepted", "replayed", "ping", "unsigned", "too_many"]
    task: int | None = None
    run: int | None = None


def receive(carnet: Carnet, name: str, headers: Mapping[str, str], body: bytes) -> Reception:
    """The names in `headers` are in lower case. Nothing is written before the signature is found right."""
    with carnet.reading() as work:
        webhook = Webhooks(work.db).named(name)
    secret = webhook and webhooks.secret_of(carnet.home, webhook)
    digest = signed_digest(secret, headers, body) if secret else None
    if webhook is None or digest is None:
        return Reception("unsigned")
    with carnet.writing(CALLER) as work:
        calls = WebhookCalls(work.db)
        if calls.has_seen(Webhooks(work.db).get(webhook.id).id, digest):
            return Reception("replayed")
        if calls.count_since(webhook.id, work.now - MINUTE) >= MOST_PER_MINUTE:
            return Reception("too_many")
        calls.insert(webhook_id=webhook.id, digest=digest, at=work.now)
        work.record("webhook.called", ref=webhook.id)
        if headers.get("x-github-event") == "ping":
            return Reception("ping")
        reception = _accept(work, webhook, body.decode(errors="replace"))
    upkeep.start_runs(carnet)
    return reception


def _accept(work: Work, webhook: Webhook, body: str) -> Reception:
    """The title and the priority come from the person's own text, never from the body."""
    text = prompts.with_body(webhook.text, webhook.name, work.scrub(body))
    task = noting.add(work, text, webhook.project, priority=guess_priority(webhook.text), source="webhook")
    task = editing.retitle(work, task.id, make_title(webhook.text))
    if webhook.host is None:
        return Reception("accepted", task.id)
    return Reception("accepted", task.id, launching.enqueue(work, task, Launch.of(webhook), "webhook", webhook.id).id)
