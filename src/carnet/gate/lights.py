"""Green lights: consent for one kind of action, bounded in scope and time."""

from __future__ import annotations

from carnet.core.errors import Refused
from carnet.core.text import shorten
from carnet.core.times import DAY
from carnet.gate.cards import Ask, task_at_hand
from carnet.gate.decisions import DECISION
from carnet.gate.speech import spoken_kind
from carnet.gate.wording import scope_text
from carnet.language.translation import tr
from carnet.sessions import outbox
from carnet.sessions.messages import is_proven
from carnet.sessions.projects import project_of
from carnet.sessions.work import Work
from carnet.store.lights import Light, Lights
from carnet.store.messages import Message, Messages
from carnet.store.sessions import Session, Sessions
from carnet.store.tasks import Task, Tasks

LONGEST_FOR_PROJECT = 30 * DAY
LONGEST_FOR_TASK = 7 * DAY
TASK_GRANT_KINDS = ("pr.merge", "deploy")


def active(work: Work) -> list[Light]:
    return [light for light in Lights(work.db).unexpired(work.now) if is_active(work, light)]


def is_active(work: Work, light: Light) -> bool:
    if light.revoked_at is not None or light.expires_at <= work.now or (light.scope == "once" and light.uses):
        return False
    message = Messages(work.db).find(light.message_id)
    if light.message_id is not None and not is_proven(message):
        return False
    if light.scope == "session":
        return Sessions(work.db).get(light.session_id or 0).ended_at is None
    if message:
        return not has_lapsed(work, message)
    return light.task_id is None or _is_open_since(Tasks(work.db).find(light.task_id), light.given_at)


def has_lapsed(work: Work, order: Message) -> bool:
    """An order ends with its task, or with the last of them if it was split."""
    if order.task_id is None:
        return False
    tasks = [Tasks(work.db).find(order.task_id), *Tasks(work.db).made_from(order.id)]
    return not any(_is_open_since(task, order.at) for task in tasks)


def _is_open_since(task: Task | None, moment: float) -> bool:
    """Reopening a task does not bring consent back."""
    return task is not None and task.state != "done" and (task.closed_at is None or task.closed_at <= moment)


def covers(work: Work, light: Light, session: Session, ask: Ask) -> bool:
    if light.kind not in (ask.kind, spoken_kind(ask.kind)):
        return False
    if light.project != session.project or light.session_id not in (None, session.id):
        return False
    if light.task_id is not None:
        return light.task_id == task_at_hand(work, session.id)
    # An agent's shell can wander out of its session's project.
    if light.scope == "project" and not f"{project_of(ask.directory)}/".startswith(f"{light.project}/"):
        return False
    from carnet.language.consent import covers as names_target

    if light.kind != ask.kind and _may_exclude_branch(work, light, ask):
        return False
    narrowed = (light.narrowed_to,) if light.narrowed_to else ()
    return ask.level == "moderate" and names_target(light.targets, ask.names) and names_target(narrowed, ask.names)


def _may_exclude_branch(work: Work, light: Light, ask: Ask) -> bool:
    """The message speaks of the protected branch other than as its target, as in "push, but not to main"."""
    from carnet.language.words import split_words

    message = Messages(work.db).find(light.message_id)
    if message is None or not ask.names:
        return False

    def mentions(text: str) -> bool:
        branch = ask.names[0].casefold()
        return any(f"/{word}".endswith(f"/{branch}") for word in split_words(text))

    return mentions(message.own_words) and not any(map(mentions, light.targets))


def give_for_project(work: Work, kind: str, project: str, seconds: float, target: str | None = None) -> Light:
    """The caller has checked that the kind is moderate in this project."""
    work.require_human()
    if not 0 < seconds <= LONGEST_FOR_PROJECT:
        raise Refused(tr("A green light for a project lasts 30 days at most."))
    return give(
        work,
        kind=kind,
        scope="project",
        project=project,
        narrowed_to=target,
        given_at=work.now,
        expires_at=work.now + seconds,
    )


def give_for_task(work: Work, task_id: int) -> list[Light]:
    """Merge and deploy for one whole task. The caller has carried out the two-step gesture."""
    work.require_human()
    task = Tasks(work.db).get(task_id)
    if task.state == "done":
        raise Refused(tr("#{id} is done. Reopen it first.", id=task.id))
    bounds = {"given_at": work.now, "expires_at": work.now + LONGEST_FOR_TASK}
    return [
        give(work, kind=kind, scope="task", project=task.project, task_id=task.id, **bounds)
        for kind in TASK_GRANT_KINDS
    ]


def granted(work: Work, task_id: int, kind: str) -> Light | None:
    return next((light for light in active(work) if (light.task_id, light.kind) == (task_id, kind)), None)


def give(work: Work, **fields: object) -> Light:
    """Stores and announces a green light, with no check."""
    light = Lights(work.db).insert(**fields)
    work.record("light.given", session_id=light.session_id, task_id=light.task_id, ref=light.id, scope=light.scope)
    text = tr(
        "Green light G{id}: {kind}, {scope}. Revoke it with `carnet revoke G{id}`.",
        id=light.id,
        kind=light.kind,
        scope=scope_text(light),
    )
    if light.sentence:
        text += " " + tr("You wrote: “{sentence}”", sentence=shorten(light.sentence, 200))
    message = Messages(work.db).find(light.message_id)
    task_id = light.task_id or (message.task_id if message else None)
    outbox.alert_human(work, "heads_up", "green_light", text, session_id=light.session_id, task_id=task_id)
    return light


def revoke(work: Work, light_id: int, *, said_in: int | None = None) -> Light:
    """`said_in`: the session in which the human said so, whose agent is told too."""
    work.require_human()
    light = Lights(work.db).get(light_id)
    if light.revoked_at is not None:
        return light
    work.record("light.revoked", session_id=light.session_id, ref=light.id)
    for session_id in filter(None, {light.session_id, said_in}):
        outbox.tell_agent(work, session_id, DECISION, f"The human revoked green light G{light.id} ({light.kind}).")
    return Lights(work.db).update(light.id, revoked_at=work.now)
