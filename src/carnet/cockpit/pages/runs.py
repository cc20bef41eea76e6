"""Launching an agent, the list of runs, and a run's state and log in its thread."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Form, Response
from fastapi.responses import RedirectResponse

from carnet.app.runs import cancelling, launching, readiness
from carnet.app.runs.dispatching import dispatch
from carnet.cockpit.extension import Extension, Fragment, NavEntry, ThreadItem
from carnet.cockpit.launch_form import LaunchForm, choices, chosen_host
from carnet.cockpit.web import Count, Text, Web
from carnet.core.record import Record
from carnet.language.translation import mark, tr
from carnet.runs import logs, views, worktrees
from carnet.sessions.work import Work
from carnet.store.runs import Run, Runs
from carnet.store.sessions import Session, Sessions
from carnet.store.tasks import Task, Tasks

PAGE = 30
TONES = {"running": "accent", "on_hold": "warn", "done": "ok", "failed": "danger", "died": "danger"}
SOURCES = {
    "human": mark("launched by you"),
    "card": mark("proposed by an agent"),
    "light": mark("launched by an agent"),
    "schedule": mark("from a schedule"),
    "webhook": mark("from a webhook"),
}

router = APIRouter()


class Shown(Record):
    run: Run
    task: Task | None
    state: str
    tone: str
    explanation: str
    source: str
    directory: str


def shown(work: Work, run: Run) -> Shown:
    return Shown(
        run=run,
        task=Tasks(work.db).find(run.task_id),
        state=tr(views.STATES[run.state]),
        tone=TONES.get(run.state, ""),
        explanation=views.explanation(work, run),
        source=tr(SOURCES[run.source]),
        directory=worktrees.directory_of(run),
    )


@router.get("/runs")
def list_runs(web: Web, page: Count = 1) -> Response:
    with web.reading() as work:
        found = Runs(work.db).recent(PAGE + 1, (page - 1) * PAGE)
        rows = [shown(work, run) for run in found[:PAGE]]
        return web.page(work, "runs/list.html", rows=rows, page=page, has_more=len(found) > PAGE)


@router.post("/runs/new")
def ask_how(
    web: Web,
    task: Annotated[int | None, Form()] = None,
    session: Annotated[int | None, Form()] = None,
    text: Text = "",
) -> Response:
    with web.reading() as work:
        subject = Tasks(work.db).get(task) if task is not None else None
        near = subject or Sessions(work.db).find(session)
        offered = choices(web, work, near.host, near.project) if near else choices(web, work)
        return web.dialog(work, "runs/launch.html", task=subject, text=text, offered=offered)


@router.post("/runs")
def launch(web: Web, how: LaunchForm, task: Annotated[int | None, Form()] = None, text: Text = "") -> Response:
    readiness.require_ready(web.carnet, chosen_host(how), how.project)
    with web.writing() as work:
        run = launching.launch(work, text if task is None else task, how)
    dispatch(web.carnet)
    return web.done(to=f"/runs/{run.id}")


@router.get("/runs/{run_id}")
def show_run(web: Web, run_id: int) -> Response:
    """Until its agent has a session; the open page then moves to the thread by itself."""
    with web.reading() as work:
        run = Runs(work.db).get(run_id)
        if run.session_id is not None:
            return RedirectResponse(web.url(f"/threads/{run.session_id}"), 303)
        return web.page(work, "runs/run.html", one=shown(work, run), log=logs.read(work.home, run.id))


@router.get("/runs/{run_id}/log")
def show_log(web: Web, run_id: int) -> Response:
    with web.reading() as work:
        run = Runs(work.db).get(run_id)
        return web.page(work, "runs/run.html", one=shown(work, run), log=logs.read(work.home, run.id))


@router.post("/runs/{run_id}/cancel")
def cancel(web: Web, run_id: int) -> Response:
    cancelling.cancel(web.carnet, web.actor, run_id)
    return web.done(tr("Cancelled run R{id}.", id=run_id))


def _in_thread(work: Work, session: Session) -> Fragment | None:
    run = Runs(work.db).find(session.run_id)
    return Fragment("runs/in_thread.html", {"one": shown(work, run)}) if run else None


def _request(work: Work, session: Session, since: float) -> list[ThreadItem]:
    """A thread leaves out Carnet's own prompts, so it would not say what the run was asked."""
    run = Runs(work.db).find(session.run_id)
    task = Tasks(work.db).find(run.task_id) if run else None
    if run is None or task is None or session.started_at < since:
        return []
    return [ThreadItem(run.created_at, Fragment("runs/request.html", {"run": run, "task": task}))]


def _in_task(work: Work, task: Task) -> Fragment | None:
    runs = Runs(work.db).of_task(task.id)
    can_launch = task.state != "done" and not any(run.is_active for run in runs)
    values = {"task": task, "rows": [shown(work, run) for run in reversed(runs[-PAGE:])], "can_launch": can_launch}
    return Fragment("runs/in_task.html", values) if runs or can_launch else None


def _in_composer(work: Work, session: Session) -> Fragment:
    return Fragment("runs/in_composer.html", {"session": session})


EXTENSION = Extension(
    router=router,
    nav=NavEntry(mark("Runs"), "/runs", 40, also=("/schedules", "/webhooks")),
    slots={"thread_head": _in_thread, "task": _in_task, "composer": _in_composer},
    timeline=_request,
    styles=("runs.css",),
    scripts=("runs.js",),
)
