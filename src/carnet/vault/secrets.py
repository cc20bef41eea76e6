"""Who may ask for, give and use a secret."""

from __future__ import annotations

import re
from collections.abc import Sequence

from carnet.core.errors import NotFound, Refused
from carnet.core.text import shorten
from carnet.language.translation import tr
from carnet.sessions import outbox, turns
from carnet.sessions.work import Work
from carnet.store.secrets import Place, Secret, SecretRequest, SecretRequests, Secrets
from carnet.store.sessions import Sessions


def checked_name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]{0,63}", name):
        # Not repeated in the message: a person may have typed the value here by mistake.
        raise Refused(tr("A secret is named like an environment variable, such as STRIPE_KEY."))
    return name


def ask(work: Work, name: str, why: str) -> SecretRequest | None:
    """None if the agent can already use it."""
    session = Sessions(work.db).get(work.require_session())
    secret = Secrets(work.db).named(checked_name(name))
    if secret and session.project in secret.projects:
        return None
    if waiting := [request for request in requests_for(work, name) if request.session_id == session.id]:
        return waiting[0]
    request = SecretRequests(work.db).insert(
        name=name,
        session_id=session.id,
        turn_id=turns.current(work, session.id).id,
        project=session.project,
        why=shorten(work.scrub(why), 300),
        at=work.now,
    )
    work.record("secret.asked", ref=request.id, name=name)
    return request


def command_to_give(work: Work, name: str) -> str:
    """What the person runs, in the project, for an agent that asks."""
    return f"carnet secret {'allow' if Secrets(work.db).named(name) else 'set'} {name}"


def note_set(work: Work, name: str, place: Place, project: str) -> Secret:
    """The value is in the vault. Allows the project."""
    work.require_human()
    if known := Secrets(work.db).named(name):
        Secrets(work.db).update(known.id, place=place, set_at=work.now)
    else:
        Secrets(work.db).insert(name=name, projects=[], place=place, set_at=work.now)
    work.record("secret.set", name=name)
    return allow(work, name, project)


def allow(work: Work, name: str, project: str) -> Secret:
    work.require_human()
    secret = named(work, name)
    work.record("secret.allowed", name=name)
    for request in requests_for(work, name):
        if request.project == project:
            _settle(work, request, "given", f"The secret {name} is ready: carnet secret run {name} -- COMMAND")
    return Secrets(work.db).update(secret.id, projects=sorted({*secret.projects, project}))


def deny(work: Work, name: str, project: str) -> None:
    """Also declines the project's requests for it, whether or not it is stored."""
    work.require_human()
    asked = [request for request in requests_for(work, name) if request.project == project]
    for request in asked:
        decline(work, request.id)
    if not asked:
        secret = named(work, name)
        work.record("secret.denied", name=name)
        Secrets(work.db).update(secret.id, projects=[other for other in secret.projects if other != project])


def requests_for(work: Work, name: str) -> list[SecretRequest]:
    return [request for request in SecretRequests(work.db).waiting() if request.name == name]


def decline(work: Work, request_id: int) -> None:
    work.require_human()
    request = SecretRequests(work.db).get(request_id)
    if request.outcome is None:
        _settle(work, request, "declined", f"The human declined to give the secret {request.name}.")


def note_removed(work: Work, name: str) -> Secret:
    work.require_human()
    secret = named(work, name)
    Secrets(work.db).delete(secret.id)
    work.record("secret.removed", name=name)
    return secret


def use(work: Work, names: Sequence[str], projects: set[str], program: str) -> list[Secret]:
    """Leaves a receipt for each. Every one of `projects` must be allowed."""
    secrets = [named(work, name) for name in dict.fromkeys(names)]
    for secret in secrets:
        if not projects.issubset(secret.projects):
            raise Refused(
                tr(
                    "{name} is not allowed in this project. The human can run: carnet secret allow {name}",
                    name=secret.name,
                )
            )
        work.record("secret.used", ref=secret.id, name=secret.name, program=shorten(work.scrub(program), 60))
    return secrets


def named(work: Work, name: str) -> Secret:
    if (secret := Secrets(work.db).named(checked_name(name))) is None:
        raise NotFound(
            tr(
                "There is no secret {name}. An agent asks with `carnet secret ask {name}`; "
                "the human runs `carnet secret set {name}`.",
                name=name,
            )
        )
    return secret


def _settle(work: Work, request: SecretRequest, outcome: str, news: str) -> None:
    SecretRequests(work.db).update(request.id, outcome=outcome)
    work.record(f"secret.{outcome}", session_id=request.session_id, ref=request.id, name=request.name)
    outbox.tell_agent(work, request.session_id, "secret", news, wakes=True)
