"""The templates, and what every one of them can call."""

from __future__ import annotations

from collections.abc import Mapping
from contextvars import ContextVar
from functools import cache
from typing import Any
from urllib.parse import urlencode

import jinja2
from markupsafe import Markup

from carnet.cockpit import formats, spots
from carnet.cockpit.extension import Fragment, Slot, extensions, fill
from carnet.cockpit.projects import project_choices
from carnet.core.record import Record
from carnet.core.text import shorten
from carnet.core.times import iso
from carnet.language.lengths import span
from carnet.language.translation import current_language, tr, tr_count
from carnet.sessions.projects import project_name
from carnet.sessions.work import Work


class Scene(Record):
    """What one rendering is about. Imported macros see no template variable, so helpers read it from here."""

    prefix: str
    work: Work | None  # None for what must show without a store or a sign-in, or is cached.


_scene: ContextVar[Scene] = ContextVar("scene")


def render(scene: Scene, template: str, values: Mapping[str, Any]) -> str:
    token = _scene.set(scene)
    try:
        return _environment().get_template(template).render(values, work=scene.work)
    finally:
        _scene.reset(token)


def address(prefix: str, path: str, **query: object) -> str:
    """Empty values stay out of the query."""
    given = {name: value for name, value in query.items() if value not in (None, "")}
    return f"{prefix}{path}?{urlencode(given)}" if given else prefix + path


def _work() -> Work:
    work = _scene.get().work
    assert work is not None, "This page is rendered outside a transaction."
    return work


def _draw(fragment: Fragment) -> Markup:
    return Markup(render(_scene.get(), fragment.template, fragment.values))


def _slot(slot: Slot, *subject: object) -> Markup:
    return Markup().join(map(_draw, fill(slot, _work(), *subject)))


def _host_title(name: str | None) -> str:
    hosts = _work().hosts
    return hosts.profile(name).title if name and name in hosts.names() else name or ""


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("carnet.cockpit"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(
        age=lambda moment: formats.age(moment, _work().now),
        local=lambda moment: formats.local(moment, _work().now),
        span=span,
        iso=iso,
        markdown=formats.markdown,
        clipped=formats.clipped,
        exact=formats.exact,
        with_code=formats.with_code,
        shorten=shorten,
        host=_host_title,
        project=project_name,
    )
    environment.globals.update(
        tr=tr,
        tr_count=tr_count,
        language=current_language,
        url=lambda path, **query: address(_scene.get().prefix, path, **query),
        project_choices=project_choices,
        host_choices=lambda: [(name, _host_title(name)) for name in _work().hosts.names()],
        spots=spots,
        spot_of=lambda row: spots.of_row(_work(), row),
        draw=_draw,
        slot=_slot,
        extensions=extensions,
    )
    environment.globals["ui"] = environment.get_template("ui.html").module
    return environment
