"""What every request passes first: its Host, its Origin, its sign-in and its size."""

from __future__ import annotations

from collections.abc import Iterable
from urllib.parse import urlsplit

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from carnet.cockpit import keys
from carnet.cockpit.extension import extensions
from carnet.cockpit.web import IN_BROWSER, WITH_TOKEN, Exchange
from carnet.core.errors import StoreUnavailable
from carnet.language.translation import tr, use_language
from carnet.sessions.work import Actor

LARGEST_BODY = 1024 * 1024
LOOPBACK = ("localhost", "127.0.0.1", "::1")
HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


class Guard:
    """Refuses by default: a route is open only where its extension says that it authenticates by itself."""

    def __init__(self, app: ASGIApp, hosts: Iterable[str]) -> None:
        self._app = app
        self._hosts = {*LOOPBACK, *(host.lower() for host in hosts)}
        self._unsigned = tuple(prefix for extension in extensions() for prefix in extension.unsigned)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        web = Exchange(Request(scope, receive))
        send = _with_headers(send, "no-cache" if web.path.startswith("/static/") else "no-store")
        # A mounted application gets no lifespan, so its first request starts the background work.
        web.request.app.state.background.start()
        if refusal := await self._refusal(web):
            await refusal(scope, receive, send)
            return
        try:
            body = await _limited_body(web.request)
        except ClientDisconnect:
            return
        if body is None:
            await web.failure(413, tr("This is too large: the limit is 1 MB."))(scope, receive, send)
        else:
            await self._app(scope, _replaying(body, receive), send)

    async def _refusal(self, web: Exchange) -> Response | None:
        settings = web.carnet.settings()
        use_language(settings.language, web.carnet.environ)
        if not self._is_our_host(web.request, settings.public_url):
            return web.failure(400, tr("Unknown host name. To use it: `carnet config public_url URL`"))
        if _is_cross_site(web.request, settings.public_url):
            return web.failure(403, tr("This request comes from another site."))
        if web.path.startswith(self._unsigned) and ".." not in web.path.split("/"):
            return None
        try:
            actor = await run_in_threadpool(signed_in_as, web)
        except StoreUnavailable as error:
            return web.failure(503, str(error))
        if actor is None:
            refusal = web.failure(401, tr("Sign in with a new link: run `carnet open` in your terminal."))
            refusal.headers["www-authenticate"] = "Bearer"
            return refusal
        web.request.scope["carnet.actor"] = actor
        return None

    def _is_our_host(self, request: Request, public_url: str) -> bool:
        """Any other name may be an attacker's, made to resolve to this machine."""
        name = _host_name("//" + request.headers.get("host", ""))
        reached_at = (request.scope.get("server") or (None,))[0]
        return name is not None and name in {*self._hosts, reached_at, _host_name(public_url)}


def signed_in_as(web: Exchange) -> Actor | None:
    scheme, _, token = web.request.headers.get("authorization", "").partition(" ")
    with web.carnet.reading() as work:
        if scheme.lower() == "bearer" and web.path.startswith("/api/"):
            return WITH_TOKEN if keys.find(work, "api", token.strip()) else None
        return IN_BROWSER if keys.find(work, "browser", web.request.cookies.get(web.cookie_name, "")) else None


def _host_name(url: str) -> str | None:
    try:
        return urlsplit(url).hostname
    except ValueError:
        return None


def _is_cross_site(request: Request, public_url: str) -> bool:
    """The port counts: any local development server is the same site as far as cookies go."""
    origin = request.headers.get("origin", "").lower()
    if not origin:
        is_write = request.method not in ("GET", "HEAD")
        return is_write and request.headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    is_public = f"{public_url.lower()}/".startswith(f"{origin}/")
    return not is_public and origin.partition("://")[2] != request.headers["host"].lower()


async def _limited_body(request: Request) -> bytes | None:
    """None past the limit, whatever length the request announced."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > LARGEST_BODY:
            return None
    return bytes(body)


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay


def _with_headers(send: Send, caching: str) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(HEADERS | {"cache-control": caching})
        await send(message)

    return sending
