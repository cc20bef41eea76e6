"""What every command starts from: the product, who is acting, and the project that they stand in."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from carnet.app import upkeep
from carnet.app.carnet import Carnet
from carnet.core.errors import StoreUnavailable
from carnet.core.text import visible
from carnet.core.verbs import AGENT_VARIABLE
from carnet.language.translation import use_language
from carnet.sessions.identity import identify, marked_hosts
from carnet.sessions.projects import current_directory, project_of
from carnet.sessions.work import Work
from carnet.store.sessions import Sessions
from carnet.wiring import open_carnet


def current(ctx: click.Context | None = None) -> Carnet:
    root = (ctx or click.get_current_context()).find_root()
    carnet: Carnet = root.obj or open_carnet()
    if not root.meta.get("prepared"):
        root.obj, root.meta["prepared"] = carnet, True
        use_language(carnet.settings().language, carnet.environ)
        if trouble := carnet.settings_trouble():
            click.echo(visible(trouble), err=True)
    return carnet


@contextmanager
def acting() -> Iterator[Work]:
    """A write transaction as whoever runs the command. Print after it, so that nothing untrue is printed."""
    carnet = current()
    upkeep.tidy(carnet)
    with carnet.writing() as work:
        yield work.acting_as(identify(work, carnet.environ, may_register=True))
    upkeep.start_runs(carnet)


@contextmanager
def viewing() -> Iterator[Work]:
    carnet = current()
    upkeep.tidy(carnet)
    with carnet.reading() as work:
        yield work.acting_as(identify(work, carnet.environ, may_register=False))


def is_agent() -> bool:
    """Creates no store, and goes by the environment alone where the store is damaged."""
    carnet = current()
    if marked_hosts(carnet.hosts, carnet.environ) or carnet.environ.get(AGENT_VARIABLE):
        return True
    if os.path.exists(carnet.home.database):
        with suppress(StoreUnavailable), carnet.reading() as work:
            return identify(work, carnet.environ, may_register=False).kind == "agent"
    return False


def report_human_verb(verb: str) -> None:
    """Where there is a store that can take the report."""
    from carnet.app import gating

    carnet = current().replace(patience=1)
    if os.path.exists(carnet.home.database):
        with suppress(StoreUnavailable), carnet.writing() as work:
            gating.report_human_verb(work.acting_as(identify(work, carnet.environ, may_register=False)), verb)


def project_here(work: Work | None = None) -> str:
    """An agent's project is its session's, wherever its shell has wandered."""
    session = Sessions(work.db).find(work.actor.session_id) if work else None
    return session.project if session else project_of(current_directory())
