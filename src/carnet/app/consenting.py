"""Consent sought ahead of a call: citing the human, asking for a batch, and the human's own green lights."""

from __future__ import annotations

from collections.abc import Sequence

from carnet.app import gating
from carnet.app.events.proof import await_proof
from carnet.app.judging import judge, level_of
from carnet.app.visit import Visit
from carnet.core.actions import ToolCall
from carnet.core.errors import Refused
from carnet.gate import cards, citing, lights, permits, speech
from carnet.gate.cards import Ask
from carnet.gate.permits import Cover
from carnet.gate.risk.kinds import KINDS
from carnet.gate.risk.policy import known_kind
from carnet.language.translation import tr
from carnet.sessions.work import Work
from carnet.store.cards import Cards, Line, Lines
from carnet.store.lights import Light, Scope
from carnet.store.sessions import Session, Sessions
from carnet.store.tasks import Task, Tasks


def checked_session(work: Work) -> Session:
    """The acting agent's session, with the origin of its messages as the host's transcript now tells it."""
    visit = Visit.outside_hook(work, Sessions(work.db).get(work.require_session()))
    await_proof(visit)
    return visit.session


def cite(work: Work, kind: str, quote: str, scope: Scope = "once", target: str | None = None) -> Light | Line:
    """A green light; or, where the words are about merging or deploying, the card line that grants it for the task."""
    session, kind = checked_session(work), known_kind(kind)
    if kind in lights.TASK_GRANT_KINDS:
        return _relay_grant(work, session, kind, quote)
    _require_moderate(work, kind, session.project)
    return citing.cite(work, session, speech.spoken_kind(kind), quote, scope, target)


def request(work: Work, commands: Sequence[str], cwd: str) -> list[Line]:
    """Puts what these commands would need on the turn's card, and runs nothing."""
    session = checked_session(work)
    needs = []
    for command in commands:
        call = ToolCall("request", "shell", cwd, command=command)
        verdict = judge(work, call, session.project, session.host, session.external_id)
        if verdict.level == "forbidden":
            raise Refused(f"No card can allow this: {command}")
        needs += gating.needs_of(call, verdict)
    covers = permits.find_cover(work, session, [ask for ask, _ in needs])
    check_not_refused(work, session, covers)
    return gating.raise_lines(
        work, session, [need for need, cover in zip(needs, covers, strict=True) if not cover.passes]
    )


def check_not_refused(work: Work, session: Session, covers: Sequence[Cover]) -> None:
    """An agent may expressly ask again for what was refused, but not before the human has spoken."""
    for cover in covers:
        if cover.refusal and not permits.said_since(work, session.id, cover.refusal):
            raise Refused(f"The human refused {cover.refusal.label} and has said nothing since.")


def allow_in_project(work: Work, kind: str, project: str, seconds: float, target: str | None = None) -> Light:
    _require_moderate(work, kind, project)
    return lights.give_for_project(work, known_kind(kind), project, seconds, target)


def lower_waiting_lines(work: Work) -> None:
    """Once the human has lowered a kind, a typed yes also does for its lines that already wait."""
    for card in Cards(work.db).open(work.now):
        project = Sessions(work.db).get(card.session_id).project
        for line in cards.pending_lines(work, card):
            if line.level == "critical" and line.kind in KINDS and level_of(work, line.kind, project) == "moderate":
                Lines(work.db).update(line.id, level="moderate", by_words=True, git_commit=None)


def grant_ask(task: Task) -> Ask:
    summary = tr("Allow merging and deploying for all of task #{id} “{title}”", id=task.id, title=task.title)
    return Ask("task.grant", "critical", summary, f"task:{task.id}", proposal={"task": task.id})


def carry_out(work: Work, line: Line) -> None:
    lights.give_for_task(work, (line.proposal or {})["task"])


def _relay_grant(work: Work, session: Session, kind: str, quote: str) -> Light | Line:
    message = citing.relayed_order(work, session, kind, quote)
    task = Tasks(work.db).find(message.task_id or cards.task_at_hand(work, session.id))
    if task is None or task.state == "done":
        raise Refused("No green light: merging and deploying are granted for an open task, and there is none.")
    if light := lights.granted(work, task.id, kind):
        return light
    ask = grant_ask(task)
    check_not_refused(work, session, permits.find_cover(work, session, [ask]))
    return cards.raise_line(work, session, ask)


def _require_moderate(work: Work, kind: str, project: str) -> None:
    level = level_of(work, kind, project)
    if level == "free":
        raise Refused(tr("{kind} is free in this project, and needs no consent.", kind=kind))
    if level != "moderate":
        raise Refused(tr("{kind} is critical: only the human's two-step gesture on its card lets it pass.", kind=kind))
