"""One request, as a route sees it: its transactions and the ways to answer."""

from __future__ import annotations

import zlib
from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Annotated, Any
from urllib.parse import urlsplit

from fastapi import Depends, Form, Query, Request
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from markupsafe import Markup

from carnet.app.carnet import Carnet
from carnet.cockpit import live
from carnet.cockpit.extension import extensions
from carnet.cockpit.rendering import Scene, address, render
from carnet.sessions.work import SYSTEM, Actor, Work

IN_BROWSER = Actor("human", "cockpit")
WITH_TOKEN = Actor("human", "api")


class Exchange:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.carnet: Carnet = request.app.state.carnet
        self.prefix: str = request.scope.get("root_path", "").rstrip("/")
        self.path: str = request.scope["path"].removeprefix(self.prefix) or "/"

    @property
    def actor(self) -> Actor:
        """Nobody is the human until the guard has seen their cookie or token."""
        actor: Actor = self.request.scope.get("carnet.actor", SYSTEM)
        return actor

    @property
    def cookie_name(self) -> str:
        """Cookies ignore ports, so two ledgers on one machine need two names."""
        return f"carnet-{zlib.crc32(self.carnet.home.root.encode(errors='replace')):08x}"

    def reading(self) -> AbstractContextManager[Work]:
        return self.carnet.reading(self.actor)

    def writing(self) -> AbstractContextManager[Work]:
        return self.carnet.writing(self.actor)

    def url(self, path: str, **query: object) -> str:
        return address(self.prefix, path, **query)

    def page(self, work: Work, template: str, /, **values: Any) -> Response:
        entries = sorted(filter(None, (extension.nav for extension in extensions())), key=lambda entry: entry.order)
        current = next((entry for entry in entries if self.path.startswith((entry.path, *entry.also))), None)
        shell = {
            "nav": entries,
            "current_nav": current,
            "live_mark": live.mark_of(work.db, work.home),
            "page_notice": self.request.app.state.notice,
        }
        return HTMLResponse(render(Scene(self.prefix, work), template, shell | values))

    def dialog(self, work: Work, template: str, /, **values: Any) -> Response:
        """Answers a form with a modal dialog, or with a page of its own where scripts are off."""
        content = Markup(render(Scene(self.prefix, work), template, values))
        if self._wants_json:
            return JSONResponse({"dialog": content})
        return self.page(work, "dialog_page.html", content=content)

    def done(
        self, message: str = "", *, to: str = "", undo: tuple[str, Mapping[str, object]] | None = None
    ) -> Response:
        """Answers a form. The page refreshes in place, or goes `to` a path. `undo` is a path and the fields to post."""
        if not self._wants_json:
            return RedirectResponse(self.url(to) if to else self._came_from(), 303)
        return JSONResponse(
            {
                "message": message,
                "location": to and self.url(to),
                "undo": undo and {"action": self.url(undo[0]), "fields": undo[1]},
            }
        )

    def failure(self, status: int, message: str) -> Response:
        """Needs neither the store nor a sign-in."""
        if self._wants_json:
            return JSONResponse({"detail": message}, status)
        values = {"status": status, "message": message}
        return HTMLResponse(render(Scene(self.prefix, None), "failure.html", values), status)

    @property
    def _wants_json(self) -> bool:
        return self.path.startswith("/api/") or "application/json" in self.request.headers.get("accept", "")

    def _came_from(self) -> str:
        referrer = urlsplit(self.request.headers.get("referer", ""))
        if referrer.netloc != self.request.url.netloc or referrer.path.startswith("//"):
            return self.url("/")
        return referrer._replace(scheme="", netloc="").geturl()


async def _exchange(request: Request) -> Exchange:
    return Exchange(request)


Web = Annotated[Exchange, Depends(_exchange)]
Text = Annotated[str, Form()]
Count = Annotated[int, Query(ge=1, le=10**6)]
