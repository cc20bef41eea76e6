"""Notifications: their settings, and the latest one for the browser to show."""

from __future__ import annotations

from fastapi import APIRouter
from fastapi.responses import Response

from carnet.app.attention import notify_settings, notifying
from carnet.cockpit.extension import Extension, Fragment
from carnet.cockpit.rows import inbox_rows
from carnet.cockpit.web import Text, Web
from carnet.core.times import MINUTE
from carnet.language.translation import mark, tr
from carnet.sessions.work import Work
from carnet.store.notifications import NotifiedRows

router = APIRouter(prefix="/notifications")
SCOPES = {
    "everything": mark("Everything"),
    "runs": mark("My runs, and when I am needed"),
    "needed": mark("Only when I am needed"),
    "nothing": mark("Nothing"),
}
# A background tab may take a minute to catch up.
OFFERED_FOR = 3 * MINUTE


@router.post("/scope")
def set_scope(web: Web, scope: Text = "", host: Text = "") -> Response:
    notify_settings.set_scope(web.carnet, scope or None, host or None)
    return web.done()


@router.post("/addresses")
def add_address(web: Web, address: Text = "") -> Response:
    notify_settings.add_address(web.carnet.home, address)
    return web.done()


@router.post("/addresses/{number}/remove")
def remove_address(web: Web, number: int) -> Response:
    notify_settings.remove_address(web.carnet.home, number)
    return web.done()


@router.post("/test")
def send_test(web: Web) -> Response:
    return web.done(notify_settings.send_test(web.carnet))


def _settings(work: Work) -> Fragment:
    values = {
        "scopes": [(scope, tr(label)) for scope, label in SCOPES.items()],
        "services": list(map(notifying.service_of, work.settings.notify_urls)),
    }
    return Fragment("notifications/settings.html", values)


def _latest(work: Work) -> Fragment | None:
    sent = NotifiedRows(work.db).latest()
    if not sent or work.now - sent[0].sent_at > OFFERED_FOR:
        return None
    keys = {item.row_key for item in sent}
    if not (rows := [row for row in inbox_rows(work) if row.key in keys]):
        return None
    return Fragment("notifications/latest.html", {"sent_at": sent[0].sent_at, "notification": notifying.compose(rows)})


EXTENSION = Extension(
    order=45, router=router, slots={"settings": _settings, "bar": _latest}, scripts=("notifications.js",)
)
