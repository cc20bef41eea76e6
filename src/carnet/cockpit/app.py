"""The ASGI application."""

from __future__ import annotations

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.security import HTTPBearer
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from carnet import __version__
from carnet.app.carnet import Carnet
from carnet.cockpit.extension import extensions
from carnet.cockpit.guard import HEADERS, Guard
from carnet.cockpit.live import Background
from carnet.cockpit.web import Exchange
from carnet.core.errors import CarnetError, NotFound, StoreUnavailable
from carnet.language.translation import tr
from carnet.wiring import open_carnet


def create_app(
    carnet: Carnet | None = None, *, hosts: Iterable[str] = (), daemon: bool = True, notice: str = ""
) -> FastAPI:
    """Serve it, or mount it under any prefix.

    `hosts` are the names that it answers to besides loopback and `public_url`. `daemon` runs the timers and answers
    hooks on the fast lane. `notice` stands at the top of every page, translated.
    """
    app = FastAPI(
        title="Carnet",
        version=__version__,
        summary="Tasks, cards and the inbox. `carnet token add NAME` issues a token.",
        openapi_url="/api/openapi.json",
        docs_url=None,  # Both viewers load their code from a CDN.
        redoc_url=None,
        lifespan=_lifespan,
    )
    for expected in (CarnetError, HTTPException, RequestValidationError):
        app.add_exception_handler(expected, _explain)
    app.add_exception_handler(500, _apologise)
    app.state.carnet = carnet or open_carnet()
    app.state.notice = notice
    app.state.background = Background(app.state.carnet, daemon=daemon)
    app.add_middleware(Guard, hosts=hosts)
    app.mount("/static", StaticFiles(packages=[("carnet.cockpit", "static")]))
    # The guard checks tokens. This dependency only tells OpenAPI about them.
    described_token = Depends(HTTPBearer(auto_error=False))
    for extension in extensions():
        if extension.router:
            app.include_router(extension.router, include_in_schema=False)
        if extension.api:
            app.include_router(extension.api, prefix="/api", dependencies=[described_token])
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.background.start()
    try:
        yield
    finally:
        app.state.background.stop()


async def _explain(request: Request, error: Exception) -> Response:
    web = Exchange(request)
    match error:
        case RequestValidationError():
            causes = "; ".join(f"{problem['loc'][-1]}: {problem['msg']}" for problem in error.errors())
            return web.failure(422, tr("This cannot be used as it is ({causes}).", causes=causes))
        case HTTPException():
            is_unknown = error.detail == "Not Found"
            response = web.failure(error.status_code, tr("There is no such page.") if is_unknown else error.detail)
            response.headers.update(error.headers or {})
            return response
    status = 404 if isinstance(error, NotFound) else 503 if isinstance(error, StoreUnavailable) else 409
    return web.failure(status, str(error))


async def _apologise(request: Request, error: Exception) -> Response:
    """Runs outside the guard, and the server still logs the error."""
    response = Exchange(request).failure(500, tr("Carnet met a bug. The cockpit's terminal or log has the details."))
    response.headers.update(HEADERS)
    return response
