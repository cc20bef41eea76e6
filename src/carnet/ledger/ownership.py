"""Whose queue a task is in, as sessions end, die and resume."""

from __future__ import annotations

from carnet.core.errors import Refused
from carnet.language.translation import tr
from carnet.ledger import changes, filing, rules
from carnet.sessions import lifetime
from carnet.sessions.work import SYSTEM, Work
from carnet.store.sessions import Session, Sessions
from carnet.store.tasks import Task, Tasks


def close_session(work: Work, session: Session) -> None:
    """Ends the session. Its open tasks become unowned."""
    work = work.acting_as(SYSTEM)
    if session.ended_at is None:
        lifetime.end(work, session)
    for task in Tasks(work.db).queue(session.id):
        state = "todo" if task.state == "doing" else task.state
        leaving = {"session_id": None, "former_session_id": session.id, "flag": "abandoned"}
        changes.change(work, task, "task.released", state=state, **leaving)


def to_close(work: Work, project: str | None = None) -> list[Session]:
    """Sessions that died without a word, or that ended and have been handed a task since."""
    dead = [session for session in Sessions(work.db).not_ended(project) if not lifetime.is_alive(session, work.now)]
    return dead + Sessions(work.db).ended_with_tasks()


def close_dead(work: Work, project: str | None = None) -> None:
    for session in to_close(work, project):
        close_session(work, session)


def regain(work: Work, session: Session) -> None:
    """A resumed session takes back the tasks that nobody claimed."""
    for task in Tasks(work.db).left_by(session.id):
        changes.change(
            work.acting_as(SYSTEM), task, "task.regained", flag=None, **filing.ownership_by(work, session.id)
        )


def assign(work: Work, task_id: int, session_id: int | None) -> Task:
    """To a live session, or with None to nobody."""
    task = Tasks(work.db).get(task_id)
    rules.check_open(task)
    if session_id == task.session_id:
        return task
    fields: dict[str, object] = {"session_id": None, "former_session_id": None}
    if session_id is not None:
        session = Sessions(work.db).get(session_id)
        if not lifetime.is_alive(session, work.now):
            raise Refused(tr("That session has ended. Choose a live one, or leave the task unowned."))
        fields = filing.ownership_by(work, session_id) | {"project": session.project}
    state = "todo" if task.state in ("new", "doing") else task.state
    return changes.change(work, task, "task.assigned", state=state, flag=None, **fields)
