"""Tasks as listings and exports show them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal

from carnet.core.times import DAY, iso
from carnet.sessions.work import Work
from carnet.store.sessions import Sessions
from carnet.store.tasks import Task

Forgotten = Literal["let_go", "abandoned", "never_started"]


def forgotten(task: Task, now: float, grace: float = DAY) -> Forgotten | None:
    """Why the task looks forgotten. `grace` is how long it may wait unstarted before that counts."""
    if task.state == "done":
        return None
    if task.flag in ("let_go", "abandoned"):
        return "let_go" if task.flag == "let_go" else "abandoned"
    waiting = task.state in ("new", "todo") and task.started_at is None
    return "never_started" if waiting and now - task.created_at >= grace else None


def as_json(work: Work, tasks: Iterable[Task]) -> list[dict[str, Any]]:
    tasks = list(tasks)
    owners = {task.session_id for task in tasks} - {None}
    names = {session.id: session.external_id for session in map(Sessions(work.db).find, owners) if session}
    return [
        {
            "id": task.id,
            "title": task.title,
            "text": task.text,
            "state": task.state,
            "resolution": task.resolution,
            "priority": task.priority,
            "locked": task.locked,
            "host": task.host,
            "session": names.get(task.session_id or 0),
            "project": task.project,
            "why": task.why or None,
            "flag": task.flag,
            "merged_into": task.merged_into,
            "created_at": iso(task.created_at),
            "updated_at": iso(task.updated_at),
        }
        for task in tasks
    ]
