"""The one place where a task changes, so that the history and its agent always learn of it."""

from __future__ import annotations

from carnet.core.text import quoted
from carnet.sessions import outbox
from carnet.sessions.work import Work
from carnet.store.sessions import Sessions
from carnet.store.tasks import Notes, Task, Tasks

# People's text stays out of the history.
_TEXTS = ("title", "text", "why")


def change(work: Work, task: Task, kind: str, **fields: object) -> Task:
    """Applies `fields` with no check. Changing nothing records nothing."""
    fields = {name: value for name, value in fields.items() if getattr(task, name) != value}
    if not fields:
        return task
    changed = Tasks(work.db).update(task.id, updated_at=work.now, **fields)
    note = None
    if fields.get("why"):
        note = Notes(work.db).insert(
            task_id=task.id, kind="reason", author=work.actor.kind, at=work.now, text=changed.why
        )
    facts = [name for name in fields if name not in _TEXTS]
    work.record(
        kind,
        session_id=changed.session_id or task.session_id,
        task_id=task.id,
        ref=note.id if note else None,
        before={name: getattr(task, name) for name in facts},
        after={name: getattr(changed, name) for name in facts},
    )
    announce(work, task, changed)
    return changed


def announce(work: Work, before: Task | None, after: Task | None) -> None:
    """Tells the sessions whose queue someone else changed. None stands for a task that does not exist."""
    was_in, is_in = _queue_of(before), _queue_of(after)
    task = after or before
    for session_id in {was_in, is_in} - {work.actor.session_id}:
        if session_id is None or task is None:
            continue
        if was_in != is_in:
            Sessions(work.db).count_untold(session_id, gained=session_id == is_in)
        if work.actor.kind == "human":
            news = _news(before, after, session_id)
            text = f"#{task.id} {quoted(task.title, 40)} {news}" if after else f"#{task.id} {news}"
            unblocked = before and after and before.state == "blocked" and after.state in ("todo", "doing")
            gives_work = session_id == is_in and (session_id != was_in or bool(unblocked))
            outbox.tell_agent(work, session_id, outbox.TASK_CHANGED, text, task_id=task.id, wakes=gives_work)


def _queue_of(task: Task | None) -> int | None:
    return task.session_id if task and task.state != "done" else None


def _news(before: Task | None, after: Task | None, session_id: int) -> str:
    if after is None:
        return "was deleted"
    if after.session_id != session_id:
        return "was taken from you"
    if before is None or before.session_id != session_id:
        return "was assigned to you"
    if after.state != before.state:
        news = "was reopened" if before.state == "done" else f"is now {after.resolution or after.state}"
        return f"{news}: {quoted(after.why, 60)}" if after.why else news
    if (after.priority, after.locked) != (before.priority, before.locked):
        return f"is now P{after.priority}, {'locked' if after.locked else 'unlocked'}"
    return "was edited"
