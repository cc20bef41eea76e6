"""Deleting tasks for good."""

from __future__ import annotations

from collections.abc import Sequence

from carnet.app.carnet import Carnet
from carnet.ledger import changes
from carnet.runs import logs
from carnet.sessions.work import Actor, Work
from carnet.store import erasure
from carnet.store.database import open_database
from carnet.store.tasks import Task, Tasks


def erase_tasks(carnet: Carnet, actor: Actor, task_ids: Sequence[int]) -> None:
    """With their follow-ups, messages, notes and the answers that repeat them. The history keeps only their numbers."""
    with carnet.writing(actor) as work:
        work.require_human()
        for task in [Tasks(work.db).get(task_id) for task_id in task_ids]:
            _erase(work, task)
        logs.prune(work)
    with open_database(carnet.home, carnet.patience) as db:
        db.forget_erased()


def _erase(work: Work, task: Task) -> None:
    for follow_up in Tasks(work.db).merged_into(task.id):
        _erase(work, follow_up)
    erasure.erase_task(work.db, task.id)
    work.record("task.deleted", session_id=task.session_id, task_id=task.id)
    changes.announce(work, task, None)
