"""Who runs a command: told by the environment that hosts give their shells and by ancestry, never by a flag."""

from __future__ import annotations

import os
from collections.abc import Mapping

from carnet.core.events import Source
from carnet.core.hosts import Hosts, Profile
from carnet.core.verbs import AGENT_VARIABLE
from carnet.sessions import lifetime, processes
from carnet.sessions.projects import current_directory, project_of
from carnet.sessions.work import Actor, Work
from carnet.store.sessions import Session, Sessions

HUMAN_AT_TERMINAL = Actor("human", "terminal")


def marked_hosts(hosts: Hosts, environ: Mapping[str, str]) -> list[Profile]:
    """The hosts whose variables stand in this environment; several when one agent started another."""
    profiles = map(hosts.profile, hosts.names())
    return [
        profile
        for profile in profiles
        if any(environ.get(name) for name in (*profile.identity_variables, profile.session_variable) if name)
    ]


def identify(work: Work, environ: Mapping[str, str], *, may_register: bool) -> Actor:
    """`may_register` lets a session that no hook has reported yet be stored."""
    enclosing = _sessions_of_nearest_agent(work)
    profiles = marked_hosts(work.hosts, environ)
    if not profiles and not enclosing:
        return Actor("agent", "terminal") if environ.get(AGENT_VARIABLE) else HUMAN_AT_TERMINAL
    # The innermost agent is the one acting, and one of its processes may serve several sessions.
    profiles.sort(key=lambda profile: bool(enclosing) and profile.name != enclosing[0].host)
    session = _named_session(work, profiles[:1] if enclosing else profiles, environ)
    if enclosing and (session is None or session.host != enclosing[0].host):
        session = enclosing[0]
    session = session or _likeliest_session(work, profiles[0], environ, may_register)
    return Actor("agent", "terminal", session.id if session else None)


def _sessions_of_nearest_agent(work: Work) -> list[Session]:
    for process in processes.lineage(os.getppid()):
        if sessions := Sessions(work.db).of_process(process.pid, process.birth):
            return sessions
    return []


def _named_session(work: Work, profiles: list[Profile], environ: Mapping[str, str]) -> Session | None:
    found = (
        Sessions(work.db).by_external_id(profile.name, environ.get(profile.session_variable or "", ""))
        for profile in profiles
    )
    return max(filter(None, found), key=lambda session: session.started_at, default=None)


def _likeliest_session(work: Work, profile: Profile, environ: Mapping[str, str], may_register: bool) -> Session | None:
    here = current_directory()
    if external_id := environ.get(profile.session_variable or ""):
        return lifetime.begin(work, Source(profile.name, external_id, here)) if may_register else None
    open_here = Sessions(work.db).not_ended(project_of(here))
    return next((session for session in open_here if session.host == profile.name), None)
