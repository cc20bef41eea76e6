"""A task's page, and every change to a task."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated

from fastapi import APIRouter, Form, Response

from carnet.app import consenting, erasing
from carnet.cockpit import keys, sessions
from carnet.cockpit.extension import Extension
from carnet.cockpit.projects import known_project
from carnet.cockpit.tiles import warning_of
from carnet.cockpit.web import Text, Web
from carnet.core.errors import Refused
from carnet.gate import lights
from carnet.language.translation import tr, tr_count
from carnet.ledger import editing, filing, noting, ownership, wording
from carnet.ledger.rules import Move
from carnet.sessions.work import Work
from carnet.store.history import History
from carnet.store.messages import Messages
from carnet.store.outbox import Outbox
from carnet.store.sessions import Sessions
from carnet.store.tasks import Notes, Task, Tasks

Number = Annotated[int | None, Form()]
TaskIds = Annotated[list[int], Form(alias="task")]
router = APIRouter(prefix="/tasks")


@router.get("/{task_id}")
def show(web: Web, task_id: int) -> Response:
    with web.reading() as work:
        task = Tasks(work.db).get(task_id)
        session = Sessions(work.db).find(task.session_id or task.former_session_id)
        first = Messages(work.db).find(task.message_id)
        return web.page(
            work,
            "tasks/page.html",
            task=task,
            state=wording.state(task),
            warning=warning_of(task, work.now),
            unseen=task.id in Outbox(work.db).unseen_task_ids(),
            owner=session and sessions.summarise(work, session),
            live=sessions.live_sessions(work),
            messages=list(dict.fromkeys(filter(None, [first, *Messages(work.db).of_task(task.id)]))),
            evidence=[note for note in Notes(work.db).of_task(task.id) if note.kind == "evidence"],
            grants=[light for light in lights.active(work) if light.task_id == task.id],
            history=[
                (entry, wording.actor(entry.actor), wording.describe_entry(work, entry))
                for entry in History(work.db).of_task(task.id)
            ],
        )


@router.post("")
def add(web: Web, text: Text = "", project: Text = "", priority: Number = None) -> Response:
    with web.writing() as work:
        task = noting.add(work, text, known_project(work, project), priority=priority)
    return web.done(tr("Added #{id}.", id=task.id))


@router.post("/move")
def move(web: Web, task_ids: TaskIds, to: Annotated[Move, Form()], why: Text = "") -> Response:
    with web.writing() as work:
        before = [Tasks(work.db).get(task_id) for task_id in dict.fromkeys(task_ids)]
        after = [filing.move(work, task.id, to, why) for task in before]
        state = wording.state(after[0])
        text = tr_count(
            len(after), "#{id} is now: {state}.", "{count} tasks are now: {state}.", id=after[0].id, state=state
        )
        return _undoable(web, work, text, before, after)


@router.post("/undo")
def undo(web: Web, task_ids: TaskIds, seen: Annotated[int, Form()]) -> Response:
    """`seen` is the last history entry that the person knew of, so that a later change is not undone in its place."""
    with web.writing() as work:
        for task in map(Tasks(work.db).get, dict.fromkeys(task_ids)):
            if any(entry.id > seen and entry.detail.get("before") for entry in History(work.db).of_task(task.id)):
                raise Refused(tr("#{id} has changed again since, so nothing was undone.", id=task.id))
            editing.undo(work, task.id)
    return web.done(tr("Undone."))


@router.post("/{task_id}/priority")
def set_priority(web: Web, task_id: int, priority: Annotated[int, Form()]) -> Response:
    with web.writing() as work:
        before = Tasks(work.db).get(task_id)
        after = filing.set_priority(work, task_id, priority)
        return _undoable(
            web, work, tr("#{id} is locked at P{priority}.", id=task_id, priority=priority), [before], [after]
        )


@router.post("/{task_id}/unlock")
def unlock(web: Web, task_id: int) -> Response:
    with web.writing() as work:
        editing.unlock(work, task_id)
    return web.done(tr("Agents may change the priority of #{id} again.", id=task_id))


@router.post("/{task_id}/assign")
def assign(web: Web, task_id: int, session: Number = None) -> Response:
    with web.writing() as work:
        before = Tasks(work.db).get(task_id)
        after = ownership.assign(work, task_id, session)
        return _undoable(web, work, tr("#{id} is reassigned.", id=task_id), [before], [after])


@router.post("/{task_id}/edit")
def edit(web: Web, task_id: int, title: Text = "", text: Annotated[str | None, Form()] = None) -> Response:
    with web.writing() as work:
        editing.retitle(work, task_id, title)
        if text is not None:
            editing.rewrite(work, task_id, text.replace("\r\n", "\n"))
    return web.done(tr("Saved."))


@router.post("/{task_id}/evidence")
def note(web: Web, task_id: int, text: Text = "") -> Response:
    with web.writing() as work:
        editing.note_evidence(work, task_id, text)
    return web.done()


@router.post("/{task_id}/grant")
def grant(web: Web, task_id: int, confirmation: Text = "") -> Response:
    subject = f"grant:{task_id}"
    with web.writing() as work:
        if not confirmation:
            summary = consenting.grant_ask(Tasks(work.db).get(task_id)).summary
            fields = {"confirmation": keys.issue(work, "confirmation", subject)}
            label = tr("Allow merging and deploying")
            return web.dialog(work, "cards/grant.html", path=web.path, fields=fields, summary=summary, label=label)
        keys.confirm(work, confirmation, subject)
        given = lights.give_for_task(work, task_id)
    return web.done(tr("Granted as {ids}.", ids=", ".join(f"G{light.id}" for light in given)))


@router.post("/{task_id}/delete")
def delete(web: Web, task_id: int, sure: Annotated[bool, Form()] = False) -> Response:
    if not sure:
        with web.reading() as work:
            return web.dialog(work, "tasks/delete.html", task=Tasks(work.db).get(task_id))
    erasing.erase_tasks(web.carnet, web.actor, [task_id])
    return web.done(tr("Erased: {ids}. Earlier backups still hold them.", ids=f"#{task_id}"), to="/board")


def _undoable(web: Web, work: Work, message: str, before: Sequence[Task], after: Sequence[Task]) -> Response:
    """Only a change of state, priority or owner can be undone."""
    changed = [
        new.id
        for old, new in zip(before, after, strict=True)
        if old.replace(why=new.why, updated_at=new.updated_at) != new
    ]
    fields = {"task": changed, "seen": History(work.db).latest_id()}
    return web.done(message, undo=("/tasks/undo", fields) if changed else None)


EXTENSION = Extension(router=router)
