"""Putting a run in the queue. `dispatching.dispatch` starts it once the transaction has ended."""

from __future__ import annotations

from carnet.core.errors import Refused
from carnet.language.translation import tr
from carnet.ledger import changes, noting, ownership, rules
from carnet.runs import queue
from carnet.runs.launch import Launch, check_launch, checked_text
from carnet.sessions.work import Work
from carnet.store.runs import Run, Runs, RunSource
from carnet.store.tasks import Task, Tasks


def launch(work: Work, request: int | str, how: Launch) -> Run:
    """As the human. `request` is a task's id, or the text of a new one."""
    work.require_human()
    check_launch(work, how)
    if isinstance(request, str):
        return enqueue(work, noting.add(work, checked_text(work, request), how.project), how, "human")
    return enqueue(work, Tasks(work.db).get(request), how, "human")


def enqueue(work: Work, task: Task, how: Launch, source: RunSource, source_id: int | None = None) -> Run:
    """The caller holds the consent. The task leaves the session that had it, and is neither blocked nor forgotten."""
    check_launchable(work, task)
    task = ownership.assign(work, task.id, None)
    changes.change(work, task, "task.assigned", project=how.project, host=how.host, state="todo", why="", flag=None)
    run = Runs(work.db).insert(
        state="queued", task_id=task.id, source=source, source_id=source_id, created_at=work.now, **how.as_dict()
    )
    return queue.move(work, run, "queued")


def check_launchable(work: Work, task: Task) -> None:
    rules.check_open(task)
    if run := active_run(work, task.id):
        raise Refused(tr("Run R{run} already has #{task}. Write to it, or cancel it first.", run=run.id, task=task.id))


def active_run(work: Work, task_id: int) -> Run | None:
    return next((run for run in Runs(work.db).of_task(task_id) if run.is_active), None)
