"""The board: five columns, with its filters in the URL."""

from __future__ import annotations

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from carnet.cockpit.extension import Extension, NavEntry
from carnet.cockpit.tiles import Tiles
from carnet.cockpit.web import Web
from carnet.language.translation import mark
from carnet.ledger import views
from carnet.sessions.work import Work
from carnet.store.sessions import Sessions
from carnet.store.tasks import State, Task, TaskFilter, Tasks

COLUMNS: dict[State, str] = {
    "todo": mark("To do"),
    "doing": mark("Doing"),
    "blocked": mark("Blocked"),
    "later": mark("Later"),
    "done": mark("Done"),
}
MOST_PER_COLUMN = 300
DONE_WHEN_FOLDED = 3
DONE_PER_PAGE = 20
router = APIRouter()


class Filters(BaseModel):
    q: str = ""
    project: str = ""
    host: str = ""
    only: Literal["", "urgent", "locked", "unfiled", "forgotten"] = ""
    done: int = Field(0, ge=0, le=10**6)  # The page of done tasks; 0 folds them.
    whole: bool = False  # Long columns are not cut.


@router.get("/board")
def board(web: Web, filters: Annotated[Filters, Query()]) -> Response:
    wanted = TaskFilter(words=filters.q, project=filters.project or None, host=filters.host or None)
    with web.reading() as work:
        still_open = [task for task in Tasks(work.db).matching(wanted) if _is_wanted(task, filters, work.now)]
        done, done_count = _done(work, wanted.replace(done=True), filters)
        tiles = Tiles(work, web.prefix)
        columns: dict[State, list[Task]] = {state: [] for state in COLUMNS}
        for task in still_open + done:
            columns["todo" if task.state == "new" else task.state].append(task)
        most = None if filters.whole else MOST_PER_COLUMN
        return web.page(
            work,
            "board/page.html",
            filters=filters,
            query=filters.model_dump(exclude={"done", "whole"}),
            titles=COLUMNS,
            columns={state: list(map(tiles.draw, tasks[:most])) for state, tasks in columns.items()},
            counts={state: len(tasks) for state, tasks in columns.items()} | {"done": done_count},
            done_pages=-(-done_count // DONE_PER_PAGE),
            projects=sorted({*Tasks(work.db).projects(), filters.project} - {""}),
            latest_project=next((session.project for session in Sessions(work.db).recent(1)), ""),
        )


def _is_wanted(task: Task, filters: Filters, now: float) -> bool:
    match filters.only:
        case "urgent":
            return task.priority <= 2
        case "locked":
            return task.locked
        case "unfiled":
            return task.state == "new"
        case "forgotten":
            return views.forgotten(task, now) is not None
    return True


def _done(work: Work, wanted: TaskFilter, filters: Filters) -> tuple[list[Task], int]:
    if filters.only:
        return [], 0
    page = (DONE_PER_PAGE, (filters.done - 1) * DONE_PER_PAGE) if filters.done else (DONE_WHEN_FOLDED, 0)
    return Tasks(work.db).matching(wanted, *page), Tasks(work.db).count(wanted)


EXTENSION = Extension(router=router, nav=NavEntry(mark("Board"), "/board", 20, also=("/tasks",)), styles=("board.css",))
