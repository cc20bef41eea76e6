"""Signing in and out, the home page, and the stream that keeps pages live."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse
from sse_starlette import EventSourceResponse, ServerSentEvent

from carnet.cockpit import keys
from carnet.cockpit.extension import Extension, Fragment, extensions
from carnet.cockpit.guard import signed_in_as
from carnet.cockpit.live import Background
from carnet.cockpit.web import IN_BROWSER, Web
from carnet.language.translation import tr
from carnet.sessions.work import Work
from carnet.store.pauses import current_pauses

router = APIRouter()


@router.get("/")
def home(web: Web) -> Response:
    with web.reading() as work:
        claims = (extension.home(work) for extension in extensions() if extension.home)
        return RedirectResponse(web.url(next(filter(None, claims), "/board")), 303)


@router.get("/sign-in")
def sign_in(web: Web, key: str = "") -> Response:
    with web.carnet.writing(IN_BROWSER) as work:
        cookie = keys.issue(work, "browser") if keys.spend(work, "link", key) else None
        is_behind_tls = work.settings.public_url.startswith(f"https://{web.request.url.netloc}")
    if cookie is None and signed_in_as(web) is None:
        return web.failure(401, tr("This link is used or too old. Run `carnet open` in your terminal for a new one."))
    response = RedirectResponse(web.url("/"), 303)
    if cookie:
        response.set_cookie(
            web.cookie_name,
            cookie,
            max_age=keys.BROWSER_LIFE,
            path=web.prefix or "/",
            secure=is_behind_tls or web.request.url.scheme == "https",
            httponly=True,
            samesite="lax",  # A notification's link must open signed in. Writes have their Origin checked.
        )
    return response


@router.post("/sign-out")
def sign_out(web: Web) -> Response:
    with web.writing() as work:
        keys.sign_out_everywhere(work)
    return web.done(to="/")


@router.get("/events")
async def events(web: Web) -> Response:
    return EventSourceResponse(_marks(web.request.app.state.background))


async def _marks(background: Background) -> AsyncIterator[ServerSentEvent]:
    """Starts with the current mark, so that a page which missed changes catches up."""
    sent = ""
    while not background.stopping.is_set():
        if background.mark != sent:
            sent = background.mark
            yield ServerSentEvent(sent, id=sent, retry=1000)
        await asyncio.sleep(0.1)


def _pauses(work: Work) -> Fragment | None:
    pauses = current_pauses(work.db, work.now)
    return Fragment("pauses.html", {"pauses": pauses}) if pauses else None


EXTENSION = Extension(
    order=0,
    router=router,
    # The page that asks for a sign-in needs its style.
    unsigned=("/sign-in", "/static/css/base.css", "/static/icon.svg"),
    slots={"banner": _pauses},
    styles=("components.css",),
    scripts=("main.js",),
)
