"""Guiding a newcomer. The step is derived from the settings, the installed hooks and the answers so far."""

from __future__ import annotations

from collections.abc import Mapping

from carnet.app.carnet import Carnet
from carnet.app.setup import installing
from carnet.app.setup.health import host_health
from carnet.app.setup.installing import Plan
from carnet.core.errors import Refused
from carnet.core.record import Record
from carnet.core.settings import CHOICES
from carnet.language.translation import LANGUAGES
from carnet.sessions.work import Actor
from carnet.store.settings_file import change_settings

# The whole budget, in the order of asking.
FIELDS = ("language", "agents", "mode", "notify")
Answers = Mapping[str, tuple[str, ...]]


class Guide(Record):
    values: Answers  # For every field: the answer, else what is known, else the default.
    answered: Answers
    to_ask: tuple[str, ...]
    connected: tuple[str, ...]
    plans: tuple[Plan, ...]
    is_set_up: bool  # Nothing is left to ask or to apply.


def guide(carnet: Carnet, given: Answers, browser_language: str = "", revising: str = "") -> Guide:
    """When the person wants to change the proposal, every field from `revising` on is asked, known or not."""
    settings, site = carnet.settings(), installing.site_of(carnet.home, carnet.environ)
    healths = [host_health(carnet.hosts, site, host, run_hooks=False) for host in carnet.hosts.names()]
    connected = tuple(health.host for health in healths if health.installed)
    known: dict[str, tuple[str, ...]] = {
        "language": _language(settings.language, carnet.environ, browser_language),
        "agents": connected or tuple(health.host for health in healths if health.present),
        **{name: (getattr(settings, name),) for name in ("mode", "notify") if name in settings.chosen},
    }
    known = {name: value for name, value in known.items() if value}
    answered = _valid(carnet, given)
    defaults = {"language": ("en",), "agents": (), "mode": (settings.mode,), "notify": (settings.notify,)}
    values = defaults | known | answered
    revised = FIELDS[FIELDS.index(revising) :] if revising in FIELDS else ()
    return Guide(
        values=values,
        answered=answered,
        to_ask=tuple(name for name in FIELDS if name in revised or name not in known | answered),
        connected=connected,
        plans=tuple(installing.plan_install(carnet.hosts, site, host) for host in values["agents"]),
        is_set_up=bool(connected) and {"mode", "notify"} <= settings.chosen,
    )


def apply(carnet: Carnet, actor: Actor, given: Answers) -> None:
    """Connects the agents and saves the settings. An agent whose settings cannot be read stops all of it."""
    with carnet.reading(actor) as work:
        work.require_human()
    proposal = guide(carnet, given)
    if error := next((plan.error for plan in proposal.plans if plan.error), None):
        raise Refused(error)
    installing.install(carnet.hosts, installing.site_of(carnet.home, carnet.environ), proposal.plans)
    change_settings(carnet.home, {name: proposal.values[name][0] for name in FIELDS if name != "agents"})
    with carnet.writing(actor) as work:
        work.record("setup.applied", hosts=proposal.values["agents"])


def _valid(carnet: Carnet, given: Answers) -> dict[str, tuple[str, ...]]:
    allowed = {**CHOICES, "language": LANGUAGES, "agents": carnet.hosts.names()}
    answers = {name: tuple(value for value in allowed[name] if value in given.get(name, ())) for name in FIELDS}
    return {name: values for name, values in answers.items() if values}


def _language(setting: str, environ: Mapping[str, str], browser: str) -> tuple[str, ...]:
    """A French locale counts before the browser; an English one is often only the system's default."""
    locale = (environ.get("LC_ALL") or environ.get("LC_MESSAGES") or environ.get("LANG", ""))[:2]
    signs = (setting, locale if locale != "en" else "", browser[:2].lower(), locale)
    return tuple(sign for sign in signs if sign in LANGUAGES)[:1]
