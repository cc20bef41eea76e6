"""Settings: green lights, the risk table, each host's health, preferences and access."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Form, Response

from carnet.app import consenting, judging, risk_settings
from carnet.app.setup.health import host_health
from carnet.app.setup.installing import site_of
from carnet.cockpit import keys
from carnet.cockpit.extension import Extension, NavEntry
from carnet.cockpit.projects import known_project
from carnet.cockpit.web import Text, Web
from carnet.core.times import HOUR
from carnet.gate import lights, wording
from carnet.language.translation import mark, tr
from carnet.sessions.work import Work
from carnet.store.access_keys import AccessKeys
from carnet.store.sessions import Sessions
from carnet.store.settings_file import change_settings
from carnet.store.tasks import Tasks

router = APIRouter(prefix="/settings")


@router.get("")
def settings(web: Web, project: str = "") -> Response:
    site = site_of(web.carnet.home, web.carnet.environ)
    with web.reading() as work:
        projects = Tasks(work.db).projects()
        project = project if project in projects else ""
        kinds = risk_settings.kind_settings(work, project or None)
        return web.page(
            work,
            "settings/page.html",
            trouble=web.carnet.settings_trouble(),
            projects=projects,
            project=project,
            lights=[(light, wording.scope_text(light)) for light in lights.active(work)],
            kinds=kinds,
            descriptions={row.kind: row.description for row in kinds},
            rules=risk_settings.added_rules(work, project or None),
            observing=judging.is_observing(work, project),
            healths=[host_health(work.hosts, site, name, run_hooks=False) for name in work.hosts.names()],
            last_calls=Sessions(work.db).last_calls(),
            tokens=AccessKeys(work.db).of_kind("api"),
        )


@router.post("/preferences")
def prefer(web: Web, language: Text = "", mode: Text = "") -> Response:
    change_settings(web.carnet.home, {name: value for name, value in (("language", language), ("mode", mode)) if value})
    return web.done()


@router.post("/lights")
def give_light(
    web: Web, kind: Text, project: Text, hours: Annotated[int, Form(le=10**6)], target: Text = ""
) -> Response:
    with web.writing() as work:
        folder = known_project(work, project)
        light = consenting.allow_in_project(work, kind, folder, hours * HOUR, target.strip() or None)
    return web.done(tr("Granted as {ids}.", ids=f"G{light.id}"))


@router.post("/lights/{light_id}/revoke")
def revoke_light(web: Web, light_id: int) -> Response:
    with web.writing() as work:
        lights.revoke(work, light_id)
    return web.done(tr("Revoked {ids}.", ids=f"G{light_id}"))


@router.post("/risk/level")
def set_level(web: Web, kind: Text, level: Text = "", project: Text = "") -> Response:
    """With no level, the override is removed."""
    with web.writing() as work:
        if level:
            risk_settings.set_level(work, kind, level, _scope(work, project))
        else:
            risk_settings.reset_level(work, kind, _scope(work, project))
    return web.done(tr("Saved."))


@router.post("/risk/observe")
def observe(web: Web, on: Annotated[bool, Form()] = False, project: Text = "") -> Response:
    with web.writing() as work:
        risk_settings.set_observing(work, on, _scope(work, project))
    return web.done(tr("Saved."))


@router.post("/risk/rules")
def add_rule(web: Web, kind: Text, pattern: Text = "", reason: Text = "", project: Text = "") -> Response:
    with web.writing() as work:
        rule = risk_settings.add_rule(work, kind, pattern, reason, _scope(work, project))
    return web.done(tr("Added rule {id}. Try it with: carnet explain COMMAND", id=rule.id))


@router.post("/risk/rules/{rule_id}/remove")
def remove_rule(web: Web, rule_id: int) -> Response:
    with web.writing() as work:
        risk_settings.remove_rule(work, rule_id)
    return web.done(tr("Removed rule {id}.", id=rule_id))


@router.post("/hosts/{host}/check")
def check_host(web: Web, host: str) -> Response:
    health = host_health(web.carnet.hosts, site_of(web.carnet.home, web.carnet.environ), host)
    with web.reading() as work:
        return web.dialog(work, "settings/checked.html", health=health)


@router.post("/tokens")
def add_token(web: Web, name: Text = "") -> Response:
    with web.writing() as work:
        return web.dialog(work, "settings/token.html", name=name, secret=keys.add_token(work, name))


@router.post("/tokens/revoke")
def revoke_token(web: Web, name: Text) -> Response:
    with web.writing() as work:
        keys.revoke_token(work, name)
    return web.done(tr("Revoked {ids}.", ids=name))


def _scope(work: Work, project: str) -> str | None:
    return known_project(work, project) if project else None


EXTENSION = Extension(router=router, nav=NavEntry(mark("Settings"), "/settings", 90))
