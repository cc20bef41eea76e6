"""Schedules and webhooks. A webhook's secret is not here, so that no export or backup holds it."""

from __future__ import annotations

from carnet.core.record import Record
from carnet.language.translation import mark
from carnet.store.table import Table


class Schedule(Record):
    id: int
    cron: str
    zone: str
    text: str
    project: str
    host: str
    worktree: bool
    minutes: int | None
    created_at: float
    next_at: float | None  # None while it is paused.


class Webhook(Record):
    id: int
    name: str
    text: str
    project: str
    host: str | None  # None: a call makes a task and no run.
    worktree: bool
    minutes: int | None
    created_at: float


class WebhookCall(Record):
    id: int
    webhook_id: int
    digest: str  # The same for a call and its replays.
    at: float


class Schedules(Table[Schedule]):
    name = "schedules"
    row = Schedule
    missing = mark("There is no schedule S{id}. `carnet schedule list` shows them.")

    def every(self) -> list[Schedule]:
        return self._select("ORDER BY id")

    def due(self, now: float) -> list[Schedule]:
        return self._select("WHERE next_at <= ? ORDER BY next_at, id", now)


class Webhooks(Table[Webhook]):
    name = "webhooks"
    row = Webhook

    def every(self) -> list[Webhook]:
        return self._select("ORDER BY name")

    def named(self, name: str) -> Webhook | None:
        return self._first("WHERE name = ?", name)


class WebhookCalls(Table[WebhookCall]):
    name = "webhook_calls"
    row = WebhookCall

    def has_seen(self, webhook_id: int, digest: str) -> bool:
        return self._first("WHERE webhook_id = ? AND digest = ?", webhook_id, digest) is not None

    def count_since(self, webhook_id: int, moment: float) -> int:
        return self._count("WHERE webhook_id = ? AND at > ?", webhook_id, moment)

    def latest(self, webhook_id: int) -> WebhookCall | None:
        return self._first("WHERE webhook_id = ? ORDER BY at DESC", webhook_id)
