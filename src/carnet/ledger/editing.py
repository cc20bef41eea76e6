"""Changes to a task that leave its place in the order alone, and the human's corrections."""

from __future__ import annotations

from carnet.core.errors import Refused
from carnet.core.text import shorten
from carnet.language.translation import tr
from carnet.ledger import changes, filing, rules
from carnet.sessions.work import Work
from carnet.store.history import History
from carnet.store.tasks import Note, Notes, Task, Tasks

LONGEST_TITLE = 120


def retitle(work: Work, task_id: int, title: str) -> Task:
    task = Tasks(work.db).get(task_id)
    if work.by_agent:
        rules.check_owner(task, work.actor.session_id)
    return changes.change(work, task, "task.retitled", title=shorten(_some_text(work, title), LONGEST_TITLE))


def rewrite(work: Work, task_id: int, text: str) -> Task:
    """The message that the task came from keeps the original words."""
    work.require_human()
    return changes.change(work, Tasks(work.db).get(task_id), "task.edited", text=_some_text(work, text))


def note_evidence(work: Work, task_id: int, text: str) -> Note:
    task = Tasks(work.db).get(task_id)
    if work.by_agent:
        rules.check_owner(task, work.actor.session_id)
    note = Notes(work.db).insert(
        task_id=task.id, kind="evidence", author=work.actor.kind, at=work.now, text=_some_text(work, text)
    )
    if task.flag == "unproven":
        Tasks(work.db).update(task.id, flag=None)
    work.record("task.noted", session_id=task.session_id, task_id=task.id, ref=note.id)
    return note


def unlock(work: Work, task_id: int) -> Task:
    work.require_human()
    return changes.change(work, Tasks(work.db).get(task_id), "task.unlocked", locked=False)


def reopen(work: Work, task_id: int) -> Task:
    """Also restores a withdrawn task."""
    work.require_human()
    if Tasks(work.db).get(task_id).state != "done":
        raise Refused(tr("#{id} is still open.", id=task_id))
    return filing.move(work, task_id, "todo")


def undo(work: Work, task_id: int) -> Task:
    """Takes back the task's last change of state, priority or owner, whoever made it."""
    work.require_human()
    task = Tasks(work.db).get(task_id)
    entries = [entry for entry in History(work.db).of_task(task_id) if entry.detail.get("before")]
    if not entries:
        raise Refused(tr("#{id} has no change to undo.", id=task_id))
    fields = {name: value for name, value in entries[-1].detail["before"].items() if name != "closed_at"}
    if (into := Tasks(work.db).find(fields.get("merged_into"))) and filing.surviving(work, into).id == task_id:
        raise Refused(tr("#{id} cannot be merged into itself.", id=task_id))
    if "state" in fields:
        stated = [entry for entry in entries[:-1] if "state" in entry.detail["after"]]
        reason = Notes(work.db).find(stated[-1].ref) if stated else None
        fields["why"] = reason.text if reason else ""
    return changes.change(work, task, "task.undone", **fields)


def _some_text(work: Work, text: str) -> str:
    if not text.strip():
        raise Refused(tr("The text is empty."))
    return work.scrub(text).strip()
