"""What a module of `pages` adds to the cockpit. Adding one changes no other file."""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, Literal

from fastapi import APIRouter

from carnet.cockpit import pages
from carnet.core.record import Record
from carnet.sessions.work import Work
from carnet.store.sessions import Session

# Places in other pages; "board" is within the empty board. A filler is called with the Work and, after it, the Task
# for "task", or the Session for "thread_head" and "composer".
Slot = Literal["bar", "banner", "board", "settings", "task", "thread_head", "composer"]


class Fragment(Record):
    template: str
    values: Mapping[str, Any] = {}


class ThreadItem(Record):
    at: float
    fragment: Fragment
    under_turn: int | None = None  # Shown after that turn's answer, whatever `at` says.


class NavEntry(Record):
    label: str  # Passed through `tr`.
    path: str
    order: int
    also: tuple[str, ...] = ()  # Other path prefixes under which it is the current entry.


class Extension(Record):
    order: int = 50  # Among the fillers of one slot, and among the claims to be the home page.
    router: APIRouter | None = None
    api: APIRouter | None = None  # Served under /api and described by OpenAPI.
    unsigned: tuple[str, ...] = ()  # Path prefixes whose routes do their own authentication.
    nav: NavEntry | None = None
    home: Callable[[Work], str | None] | None = None  # The path that `/` leads to, if this page claims it now.
    timeline: Callable[[Work, Session, float], Iterable[ThreadItem]] | None = None  # Items since that moment.
    slots: Mapping[Slot, Callable[..., Fragment | None]] = {}
    styles: tuple[str, ...] = ()  # In static/css, loaded on every page.
    scripts: tuple[str, ...] = ()  # In static/js, loaded on every page.


@cache
def extensions() -> tuple[Extension, ...]:
    modules = (
        importlib.import_module(f"{pages.__name__}.{found.name}") for found in pkgutil.iter_modules(pages.__path__)
    )
    return tuple(sorted((module.EXTENSION for module in modules), key=lambda extension: extension.order))


def fill(slot: Slot, work: Work, *subject: object) -> list[Fragment]:
    fillers = (extension.slots[slot] for extension in extensions() if slot in extension.slots)
    return [fragment for filler in fillers if (fragment := filler(work, *subject))]
