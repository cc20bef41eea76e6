"""Secrets: the masked form and the receipts in a thread, and their list in Settings."""

from __future__ import annotations

from collections.abc import Iterator

from fastapi import APIRouter
from fastapi.responses import Response

from carnet.app.memory import secrets as vault
from carnet.cockpit.extension import Extension, Fragment, ThreadItem
from carnet.cockpit.web import Text, Web
from carnet.core.errors import Refused
from carnet.language.translation import tr
from carnet.sessions.work import Work
from carnet.store.history import History
from carnet.store.secrets import SecretRequests, Secrets
from carnet.store.sessions import Session
from carnet.vault import secrets

router = APIRouter(prefix="/secrets")


@router.post("/requests/{request_id}")
def give(web: Web, request_id: int, value: Text = "") -> Response:
    """With no value, allows the one that is already stored."""
    with web.writing() as work:
        request = SecretRequests(work.db).get(request_id)
        if request.outcome is not None:
            raise Refused(tr("That request has already been answered."))
        if not value and Secrets(work.db).named(request.name):
            secrets.allow(work, request.name, request.project)
            return web.done()
    vault.give(web.carnet, web.actor, request.name, value, request.project)
    return web.done()


@router.post("/requests/{request_id}/decline")
def decline(web: Web, request_id: int) -> Response:
    with web.writing() as work:
        secrets.decline(work, request_id)
    return web.done()


@router.post("/deny")
def deny(web: Web, name: Text, project: Text) -> Response:
    with web.writing() as work:
        secrets.deny(work, name, project)
    return web.done()


@router.post("/remove")
def remove(web: Web, name: Text) -> Response:
    vault.remove(web.carnet, web.actor, name)
    return web.done(tr("{name} is erased.", name=name))


def _timeline(work: Work, session: Session, since: float) -> Iterator[ThreadItem]:
    for request in SecretRequests(work.db).of_session(session.id):
        if request.at >= since or request.outcome is None:
            values = {"asked": request, "is_stored": Secrets(work.db).named(request.name) is not None}
            yield ThreadItem(request.at, Fragment("memory/secret_request.html", values), request.turn_id)
    for entry in History(work.db).of_kind("secret.used", since, work.now):
        if entry.session_id == session.id:
            yield ThreadItem(entry.at, Fragment("memory/secret_use.html", {"entry": entry}))


def _settings(work: Work) -> Fragment:
    return Fragment("memory/secrets.html", {"secrets": Secrets(work.db).every()})


EXTENSION = Extension(router=router, timeline=_timeline, slots={"settings": _settings})
