"""Calls the person about inbox rows: together, within a cap, and never twice."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from carnet.app.attention import inbox
from carnet.app.carnet import Carnet
from carnet.app.cockpit_address import public_address
from carnet.attention.rows import Row
from carnet.core.record import Record
from carnet.core.text import shorten, visible
from carnet.core.times import HOUR
from carnet.language.translation import tr, tr_count
from carnet.sessions import outbox
from carnet.sessions.projects import project_name
from carnet.sessions.work import Work
from carnet.store.notifications import NotifiedRows
from carnet.store.runs import Runs

if TYPE_CHECKING:
    from apprise import Apprise

FAILED = "notification_failed"
# News older than this is no longer worth a call. What needs the person always is.
STALE_NEWS = 2 * HOUR
# A repeat that folds into a row calls again only after this long, so that tomorrow's run is not lost in today's row.
REPEATS_AFTER = 12 * HOUR
_MOST_LISTED = 5


class Notification(Record):
    title: str
    body: str
    path: str  # In the cockpit.


def tick(carnet: Carnet) -> None:
    with carnet.reading() as work:
        if not due(work):
            return
    # Rows are claimed before they are sent, so two schedulers or a crash can lose one call but never repeat it.
    with carnet.writing() as work:
        if not (rows := due(work)):
            return
        for row in rows:
            NotifiedRows(work.db).insert(row_key=row.key, sent_at=work.now)
        work.record("notification.sent", rows=len(rows))
        notification = compose(rows)
    if failed := deliver(carnet, notification):
        with carnet.writing() as work:
            for service in failed:
                text = tr("A notification could not be sent to {service}. Try `carnet notify test`.", service=service)
                outbox.alert_human(work, "errors", FAILED, text)


def due(work: Work) -> list[Row]:
    """Past the hourly cap, rows wait and go out together once there is room."""
    sent = NotifiedRows(work.db)
    if sent.notifications_since(work.now - HOUR) >= work.settings.notify_hourly_cap:
        return []
    return [row for row in inbox.inbox(work) if _is_wanted(work, row) and not sent.has(row.key, _fresh_since(row))]


def compose(rows: Sequence[Row]) -> Notification:
    lines = [f"{visible(shorten(row.title, 120))}{_whose(row)}" for row in rows[:_MOST_LISTED]]
    if len(rows) == 1:
        return Notification(f"Carnet · {lines[0]}", visible(rows[0].why), path_of(rows[0]))
    if len(rows) > _MOST_LISTED:
        lines.append(tr("… and more"))
    needed = sum(row.section == "needs_you" for row in rows)
    title = (
        tr_count(needed, "{count} needs you", "{count} need you") if needed else tr("{count} updates", count=len(rows))
    )
    return Notification(f"Carnet · {title}", "\n".join(lines), "/inbox")


def deliver(carnet: Carnet, notification: Notification) -> list[str]:
    """Sends to each apprise address, and returns the services that failed."""
    settings = carnet.settings()
    body = f"{notification.body}\n{public_address(carnet.home, settings)}{notification.path}"
    failed = []
    for address in settings.notify_urls:
        sender = sender_to(address)
        if sender is None or not sender.notify(body, notification.title, body_format="text"):
            failed.append(service_of(address))
    return failed


def sender_to(address: str) -> Apprise | None:
    """None if apprise cannot use the address here."""
    from apprise import Apprise

    from carnet.app.attention.desktop import Desktop

    sender = Apprise()
    service = Desktop() if address == "desktop://" else address  # type: ignore[no-untyped-call]
    return sender if sender.add(service) else None


def service_of(address: str) -> str:
    """Only the scheme: the rest of an address usually holds a token."""
    return f"{address.partition('://')[0][:20]}://" if "://" in address else "?"


def path_of(row: Row) -> str:
    """The row's spot in the cockpit."""
    if row.anchor and row.session:
        return f"/threads/{row.session.id}#{row.anchor}"
    if row.subject == "digest":
        return "/digest"
    if row.task_id:
        return f"/tasks/{row.task_id}"
    return f"/threads/{row.session.id}" if row.session else "/inbox"


def _is_wanted(work: Work, row: Row) -> bool:
    runs = Runs(work.db).of_task(row.task_id) if row.task_id else []
    host = row.session.host if row.session else runs[-1].host if runs else ""
    scope = work.settings.notify_hosts.get(host, work.settings.notify)
    if scope == "nothing" or row.quiet or row.reason == FAILED:
        return False
    if row.section == "needs_you":
        return True
    is_of_a_run = bool(runs) or (row.session is not None and row.session.run_id is not None)
    # Running out of quota holds launches up until the person acts or waits.
    in_scope = scope == "everything" or (scope == "runs" and is_of_a_run) or row.reason == "out_of_quota"
    return in_scope and work.now - row.parts[-1].since < STALE_NEWS


def _fresh_since(row: Row) -> float:
    """A call made from then on was about what the row says now."""
    return row.since if row.section == "needs_you" else max(row.since, row.parts[-1].since - REPEATS_AFTER)


def _whose(row: Row) -> str:
    return f" ({row.session.host}, {project_name(row.session.project)})" if row.session else ""
