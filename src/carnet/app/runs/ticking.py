"""Firing the schedules that are due."""

from __future__ import annotations

from carnet.app.carnet import Carnet
from carnet.app.runs import launching
from carnet.app.runs.dispatching import dispatch
from carnet.ledger import noting
from carnet.runs import logs, schedules
from carnet.runs.launch import Launch
from carnet.sessions.work import Work
from carnet.store.runs import Run, Runs
from carnet.store.tasks import Task, Tasks
from carnet.store.triggers import Schedule, Schedules


def tick(carnet: Carnet) -> None:
    """A due time is taken and its run queued in one transaction, so it fires once whoever else ticks or crashes."""
    with carnet.reading() as work:
        logs.prune(work)
        is_due = bool(Schedules(work.db).due(work.now))
    if is_due:
        with carnet.writing() as work:
            for schedule in Schedules(work.db).due(work.now):
                work.record("schedule.fired", ref=schedule.id, due=schedule.next_at)
                fire(work, schedules.advance(work, schedule))
    dispatch(carnet)


def fire(work: Work, schedule: Schedule) -> Run:
    """A run that has yet to start stands for this time too, as it does for those missed during sleep."""
    last = Runs(work.db).latest_from("schedule", schedule.id)
    if last is not None and last.state == "queued" and last.session_id is None:
        return last
    task = _left_undone(work, last) or noting.add(work, schedule.text, schedule.project, source="schedule")
    return launching.enqueue(work, task, Launch.of(schedule), "schedule", schedule.id)


def _left_undone(work: Work, last: Run | None) -> Task | None:
    """Taking it up again keeps a failing schedule from filling the board with copies."""
    task = Tasks(work.db).find(last.task_id) if last else None
    if task is None or task.state not in ("new", "todo") or task.session_id is not None:
        return None
    return None if launching.active_run(work, task.id) else task
