"""What an agent may only propose: launches, schedules and webhooks."""

from __future__ import annotations

import hashlib
import json
from typing import Any

from carnet.app import consenting, deciding
from carnet.app.judging import level_of
from carnet.app.runs import launching
from carnet.core.errors import Refused
from carnet.core.text import shorten
from carnet.gate import cards, decisions, lights, permits
from carnet.gate.asks import LONGEST_SHOWN
from carnet.gate.cards import Ask
from carnet.language.titles import make_title
from carnet.language.translation import tr
from carnet.ledger import noting, rules
from carnet.runs import cron, schedules, webhooks
from carnet.runs.launch import Launch, check_launch, checked_text
from carnet.sessions import outbox
from carnet.sessions.projects import project_name
from carnet.sessions.work import SYSTEM, Work
from carnet.store.cards import Cards, Line, Lines
from carnet.store.runs import Run, Runs, RunSource
from carnet.store.sessions import Session
from carnet.store.tasks import Tasks

LAUNCH = "run.launch"


def propose_launch(work: Work, request: int | str, how: Launch, restatement: str = "") -> Run | Line:
    """A run where consent already stands; else a line on the turn's one launch card."""
    session = consenting.checked_session(work)
    ask = _launch_ask(work, session, request, how)
    if run := _already_launched(work, session, ask):
        return run
    if isinstance(request, int):
        launching.check_launchable(work, task := Tasks(work.db).get(request))
        rules.check_owner(task, session.id)
    [cover] = permits.find_cover(work, session, [ask])
    consenting.check_not_refused(work, session, [cover])
    # What the human allowed in one project does not reach into another.
    if how.project == session.project and (cover.light or (ask.level == "free" and not cover.refusal)):
        if cover.light:
            permits.use(work, session, [cover], ask.target)
        return _launch(work, request, how, "light", cover.light.id if cover.light else None)
    level = "critical" if ask.level == "critical" else "moderate"
    line = cards.raise_line(work, session, ask.replace(level=level), "launch", restatement)
    card = Cards(work.db).get(line.card_id)
    if not card.text:
        raise Refused("Say what you understood of the request, in one to three lines: --understood TEXT")
    return line


def propose_schedule(work: Work, expression: str, zone: str, text: str, how: Launch) -> Line:
    fields = schedules.checked_fields(work, expression, zone, text, how)
    summary = tr(
        "Schedule “{title}” on {where}: {when} ({zone})",
        title=make_title(fields["text"]),
        where=_where(work, how),
        when=cron.in_words(fields["cron"]),
        zone=fields["zone"],
    )
    return _propose(work, _ask("schedule.add", summary, fields["text"], how, fields))


def propose_webhook(work: Work, name: str, text: str, how: Launch) -> Line:
    fields = webhooks.checked_fields(work, name, text, how)
    if how.host is None:
        summary = tr("Add the webhook {name}, which makes tasks in {where}", name=name, where=_where(work, how))
    else:
        summary = tr("Add the webhook {name}, which launches {where}", name=name, where=_where(work, how))
    return _propose(work, _ask("webhook.add", summary, fields["text"], how, fields))


def carry_out(work: Work, line: Line) -> None:
    fields = dict(line.proposal or {})
    how = Launch(**fields["how"])
    if line.kind == "schedule.add":
        schedule = schedules.add(work, fields["cron"], fields["zone"], fields["text"], how)
        news = f"{line.label} is now schedule S{schedule.id}."
    elif line.kind == "webhook.add":
        name = webhooks.add(work, fields["name"], fields["text"], how).name
        text = tr("The webhook {name} still needs its secret: `carnet webhook secret {name}`.", name=name)
        outbox.alert_human(work, "heads_up", "webhook_secret", text, session_id=line.session_id)
        news = f"{line.label} is now a webhook. The human makes its secret."
    else:
        check_launch(work, how)
        run = _launch(work, fields.get("task") or fields["text"], how, "card", line.id)
        news = f"Carnet launched {line.label} as run R{run.id}, on task #{run.task_id}. Do not launch it again."
    outbox.tell_agent(work, line.session_id, decisions.DECISION, news)


def grant_summary(work: Work, card_id: int) -> str:
    """What ticking a launch card's box allows."""
    summaries = "; ".join(line.summary for line in _pending_launches(work, card_id))
    task = Tasks(work.db).find(Cards(work.db).get(card_id).task_id)
    if task is None or task.state == "done":
        return tr("Allow merging and deploying for these launches: {launches}", launches=summaries)
    return tr(
        "Allow merging and deploying for all of task #{id} “{title}” and its launches: {launches}",
        id=task.id,
        title=task.title,
        launches=summaries,
    )


def approve_with_grant(work: Work, card_id: int) -> list[Line]:
    """Launches all that the card proposes, with its box ticked. The caller has carried out the two-step gesture."""
    lines = deciding.approve(work, [line.id for line in _pending_launches(work, card_id)], confirmed=True)
    runs = filter(None, (Runs(work.db).latest_from("card", line.id) for line in lines))
    for task_id in dict.fromkeys([Cards(work.db).get(card_id).task_id, *(run.task_id for run in runs)]):
        if (task := Tasks(work.db).find(task_id)) and task.state != "done":
            lights.give_for_task(work, task.id)
    return lines


def _pending_launches(work: Work, card_id: int) -> list[Line]:
    lines = [line for line in cards.pending_lines(work, Cards(work.db).get(card_id)) if line.kind == LAUNCH]
    if not lines:
        raise Refused(tr("Card C{id} has no launch waiting.", id=card_id))
    return lines


def _launch(work: Work, request: int | str, how: Launch, source: RunSource, source_id: int | None) -> Run:
    if isinstance(request, int):
        return launching.enqueue(work, Tasks(work.db).get(request), how, source, source_id)
    # The words are an agent's, so they cannot make the task jump the queue.
    task = noting.add(work.acting_as(SYSTEM), request, how.project, priority=3, source="agent")
    return launching.enqueue(work, task, how, source, source_id)


def _launch_ask(work: Work, session: Session, request: int | str, how: Launch) -> Ask:
    check_launch(work, how)
    if isinstance(request, int):
        task = Tasks(work.db).get(request)
        title, text = f"#{task.id} {task.title}", shorten(task.text, LONGEST_SHOWN)
    else:
        text = checked_text(work, request)
        title = make_title(text)
    summary = tr("Launch {where}: “{title}”", where=_where(work, how), title=title)
    ask = _ask(LAUNCH, summary, text, how, {"task": request} if isinstance(request, int) else {"text": text})
    return ask.replace(level=level_of(work, LAUNCH, session.project), leaving="" if text == title else text)


def _already_launched(work: Work, session: Session, ask: Ask) -> Run | None:
    """Agents retry what they are told was approved."""
    line = Lines(work.db).last_decided(session.project, ask.kind, ask.target)
    run = Runs(work.db).latest_from("card", line.id) if line else None
    return run if run and run.is_active else None


def _propose(work: Work, ask: Ask) -> Line:
    session = consenting.checked_session(work)
    consenting.check_not_refused(work, session, permits.find_cover(work, session, [ask]))
    return cards.raise_line(work, session, ask, "proposal")


def _ask(kind: str, summary: str, text: str, how: Launch, fields: dict[str, Any]) -> Ask:
    if len(text) > LONGEST_SHOWN:
        raise Refused(f"The human must be able to read it whole: keep it under {LONGEST_SHOWN} characters.")
    proposal = {**fields, "how": how.as_dict()}
    target = hashlib.sha256(json.dumps([fields, how.host, how.project], sort_keys=True).encode()).hexdigest()
    names = tuple(filter(None, [how.host, project_name(how.project)]))
    return Ask(kind, "moderate", summary, target, names=names, directory=how.project, leaving=text, proposal=proposal)


def _where(work: Work, how: Launch) -> str:
    place = project_name(how.project)
    if how.worktree:
        place = tr("a new worktree of {project}", project=place)
    if how.host is not None:
        place = tr("{host} in {place}", host=work.hosts.profile(how.host).title, place=place)
    return tr("{place}, for {minutes} min at most", place=place, minutes=how.minutes) if how.minutes else place
