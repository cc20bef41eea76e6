"""Judging a tool call by the risk table as the person and the repository have changed it."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING

from carnet.core.actions import Level, ToolCall, Verdict
from carnet.gate.risk.classify import classify
from carnet.gate.risk.context import Context
from carnet.gate.risk.policy import AddedRule, Policy, known_kind
from carnet.sessions.projects import project_of
from carnet.store import risk_policy
from carnet.store.risk_policy import EVERYWHERE, RiskRules

if TYPE_CHECKING:
    from carnet.app.carnet import Carnet
    from carnet.core.events import Source
    from carnet.core.home import Home
    from carnet.core.settings import Settings
    from carnet.sessions.work import Work

PROJECT_FILE = ".carnet.toml"


def judge(
    work: Work,
    call: ToolCall,
    project: str,
    host: str | None = None,
    session: str | None = None,
    environ: Mapping[str, str] = os.environ,
) -> Verdict:
    """`environ` is the agent's: it tells where the home folder and the hosts' settings are."""
    context = _context(work, work.settings, environ, project, call.cwd)
    return classify(
        call, context.replace(host=host, session=session, policy=policy_of(work, project, context.checkout))
    )


def judge_without_store(carnet: Carnet, call: ToolCall, source: Source | None = None) -> Verdict:
    project = project_of(source.cwd if source else call.cwd)
    context = _context(carnet, carnet.settings(), carnet.environ, project, call.cwd)
    if source:
        context = context.replace(host=source.host, session=source.session)
    return classify(call, context.replace(policy=repository_policy(project, context.checkout)[0]))


def is_observing(work: Work, project: str) -> bool:
    return risk_policy.observes(work.db, project)


def level_of(work: Work, kind: str, project: str) -> Level:
    return policy_of(work, project).level_of(known_kind(kind))


def policy_of(work: Work, project: str, checkout: str = "") -> Policy:
    repository, _ = repository_policy(project, checkout)
    added = [
        AddedRule(f"added.{row.id}", row.kind, row.pattern, row.reason)
        for row in RiskRules(work.db).applying_to(project)
    ]
    levels = risk_policy.levels_set_for(work.db, EVERYWHERE) | risk_policy.levels_set_for(work.db, project)
    return repository.replace(levels=levels, rules=(*added, *repository.rules))


def repository_policy(project: str, checkout: str = "") -> tuple[Policy, list[str]]:
    """What the repository's file asks for, and what is wrong with it. A worktree's own copy comes first."""
    for folder in filter(None, (checkout, project)):
        if os.path.isfile(path := os.path.join(folder, PROJECT_FILE)):
            from carnet.gate.risk.project_file import read_project_file

            return read_project_file(path)
    return Policy(), []


def _context(site: Work | Carnet, settings: Settings, environ: Mapping[str, str], project: str, cwd: str) -> Context:
    return Context(
        project=project,
        user_home=os.path.normpath(environ.get("HOME") or os.path.expanduser("~")),
        home=site.home,
        profiles=tuple(map(site.hosts.profile, site.hosts.names())),
        environ=environ,
        checkout=_checkout(project, cwd),
        cockpit_ports=lambda: _cockpit_ports(site.home, settings),
    )


def _cockpit_ports(home: Home, settings: Settings) -> tuple[str, ...]:
    from carnet.app.cockpit_address import running_address

    address = running_address(home)
    return (str(settings.port), address.rpartition(":")[2]) if address else (str(settings.port),)


def _checkout(project: str, cwd: str) -> str:
    """The project's linked worktree that holds `cwd`, if one does."""
    folder = os.path.realpath(cwd.replace("\0", ""))
    while folder not in (project, os.path.dirname(folder)):
        if os.path.isfile(os.path.join(folder, ".git")) and project_of(folder) == project:
            return folder
        folder = os.path.dirname(folder)
    return ""
