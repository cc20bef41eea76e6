"""The inbox: an index of what waits, its badge on every page, and its rows' spots in threads."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated

from fastapi import APIRouter, Form, Response

from carnet.app.attention import inbox
from carnet.attention import wording
from carnet.cockpit import spots
from carnet.cockpit.extension import Extension, Fragment, NavEntry, ThreadItem
from carnet.cockpit.rows import inbox_rows
from carnet.cockpit.web import Web
from carnet.language.translation import mark, tr, tr_count
from carnet.sessions.work import Work
from carnet.store.sessions import Session

NEWS_AT_FIRST = 15
RowIds = Annotated[list[int], Form(alias="row")]
router = APIRouter(prefix="/inbox")


@router.get("")
def index(web: Web, whole: bool = False) -> Response:
    """News is cut unless `whole`. What needs the person never is."""
    with web.reading() as work:
        rows = inbox_rows(work)
        sections = [
            (section, tr(title), [row for row in rows if row.section == section])
            for section, title in wording.SECTIONS.items()
        ]
        return web.page(work, "inbox/page.html", sections=sections, most_news=None if whole else NEWS_AT_FIRST)


@router.get("/filed")
def filed(web: Web) -> Response:
    with web.reading() as work:
        return web.page(work, "inbox/filed.html", rows=inbox.filed_away(work), filings=wording.FILINGS)


@router.post("/dismiss")
def dismiss(web: Web, row_ids: RowIds) -> Response:
    with web.writing() as work:
        rows = inbox.dismiss(work, row_ids)
        traced = {row.id for row in inbox.filed_away(work)}
    restorable = [row.id for row in rows if row.id in traced]
    message = tr_count(len(rows), "{count} row filed away.", "{count} rows filed away.")
    return web.done(message, undo=("/inbox/reopen", {"row": restorable}) if restorable else None)


@router.post("/reopen")
def reopen(web: Web, row_ids: RowIds) -> Response:
    with web.writing() as work:
        inbox.reopen(work, row_ids)
    return web.done(tr("Back in the inbox."))


def _timeline(work: Work, session: Session, since: float) -> Iterator[ThreadItem]:
    for row in inbox_rows(work):
        if row.session and row.session.id == session.id and row.subject in spots.DRAWN_AS_ROWS and row.at >= since:
            yield ThreadItem(row.at, Fragment("inbox/in_thread.html", {"row": row}))


def _badge(work: Work) -> Fragment:
    rows = inbox_rows(work)
    calling = sum(row.section == "needs_you" and not row.quiet for row in rows)
    waits = any(row.section == "needs_you" for row in rows)
    return Fragment("inbox/badge.html", {"text": inbox.badge(rows), "calling": calling, "waits": waits})


EXTENSION = Extension(
    order=10,
    router=router,
    nav=NavEntry(mark("Inbox"), "/inbox", 10),
    home=lambda work: "/inbox" if inbox.waiting(work) else None,
    timeline=_timeline,
    slots={"bar": _badge},
)
