"""A task as the board draws it."""

from __future__ import annotations

from functools import lru_cache

from markupsafe import Markup

from carnet.cockpit import formats
from carnet.cockpit.rendering import Scene, render
from carnet.cockpit.sessions import Activity, activity_of
from carnet.core.record import Record
from carnet.core.text import shorten
from carnet.language.translation import current_language, tr
from carnet.ledger import views, wording
from carnet.sessions.work import Work
from carnet.store.outbox import Outbox
from carnet.store.sessions import Sessions
from carnet.store.tasks import Task


class Tile(Record):
    """All that its template reads, so that equal tiles are drawn alike."""

    task: Task
    state: str
    host: str
    activity: Activity | None  # Of its agent; None if it never had one.
    warning: str
    unseen: bool  # Its agent has yet to be told what the human changed.
    age: str
    date: str


class Tiles:
    def __init__(self, work: Work, prefix: str) -> None:
        self._now = work.now
        self._prefix = prefix
        self._unseen = Outbox(work.db).unseen_task_ids()
        self._activities = {session.id: activity_of(work, session) for session in Sessions(work.db).not_ended()}
        self._hosts = {name: work.hosts.profile(name).title for name in work.hosts.names()}

    def draw(self, task: Task) -> Markup:
        session_id = task.session_id or task.former_session_id
        moment = task.closed_at if task.state == "done" and task.closed_at else task.created_at
        tile = Tile(
            task=task.replace(text="", why=shorten(task.why, 400)),  # The cache must not keep long pastes.
            state=wording.state(task),
            host=self._hosts.get(task.host or "", task.host or ""),
            activity=self._activities.get(session_id, "ended") if session_id else None,
            warning=warning_of(task, self._now),
            unseen=task.id in self._unseen,
            age=formats.age(moment, self._now),
            date=formats.local(moment, self._now),
        )
        return _drawn(tile, self._prefix, current_language())


def warning_of(task: Task, now: float) -> str:
    """Why it is marked as forgotten or unproven, if it is."""
    flag = views.forgotten(task, now) or task.flag
    return tr(wording.FLAGS[flag]) if flag else ""


@lru_cache(maxsize=2000)
def _drawn(tile: Tile, prefix: str, language: str) -> Markup:
    """An open board is fetched again at each change, and nearly all of its tiles are then as they were."""
    return Markup(render(Scene(prefix, None), "board/tile.html", tile.as_dict()))
