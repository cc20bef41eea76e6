"""A launched host's hooks meet their run."""

from __future__ import annotations

from carnet.sessions.work import SYSTEM, Work
from carnet.store.runs import Run, Runs
from carnet.store.sessions import Session, Sessions
from carnet.store.tasks import Tasks


def join_run(work: Work, session: Session, run_id: str) -> Session:
    """Called at every hook whose environment names a run.

    The first session to call is the run's. A host that its agent starts inherits the variable, but comes later.
    """
    if session.run_id is not None or not (run_id.isascii() and run_id.isdigit() and len(run_id) < 20):
        return session
    run = Runs(work.db).find(int(run_id))
    if run is None or run.state != "running" or run.host != session.host or run.session_id not in (None, session.id):
        return session
    if run.session_id is None:
        _hand_over_task(work.acting_as(SYSTEM), Runs(work.db).update(run.id, session_id=session.id), session)
    return Sessions(work.db).update(session.id, run_id=run.id, headless=True)


def request_of(work: Work, session: Session) -> str:
    """What the session's run was asked, for recalling memories. A webhook's body has no say in which."""
    run = Runs(work.db).find(session.run_id)
    task = Tasks(work.db).find(run.task_id) if run else None
    if task is None:
        return ""
    return task.title if task.source == "webhook" else task.text


def _hand_over_task(work: Work, run: Run, session: Session) -> None:
    """It is `new` again, like any request that has just reached an agent, so that the stop check asks for it."""
    from carnet.ledger import changes, filing

    work.record("run.joined", session_id=session.id, task_id=run.task_id, ref=run.id)
    task = Tasks(work.db).find(run.task_id)
    if task is not None and task.state != "done":
        changes.change(work, task, "task.assigned", state="new", flag=None, **filing.ownership_by(work, session.id))
        Sessions(work.db).update(session.id, last_task_id=task.id)
