"""The JSON API: tasks, cards and the inbox."""

from __future__ import annotations

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from carnet.app import deciding
from carnet.app.attention import answering, inbox
from carnet.cockpit import gestures, schemas
from carnet.cockpit.extension import Extension
from carnet.cockpit.projects import known_project
from carnet.cockpit.web import Web
from carnet.gate import decisions
from carnet.gate.views import card_json
from carnet.ledger import editing, filing, noting, ownership, views
from carnet.sessions.lifetime import find_session
from carnet.sessions.work import Work
from carnet.store.cards import Cards, Line
from carnet.store.tasks import TaskFilter, Tasks

Json = dict[str, Any]
api = APIRouter(responses={status: {"model": schemas.Failure} for status in (401, 404, 409, 422)})


@api.get("/tasks", response_model=list[schemas.Task], tags=["tasks"])
def list_tasks(web: Web, wanted: Annotated[schemas.TaskQuery, Query()]) -> list[Json]:
    """Open tasks, most urgent first; or done ones, latest first."""
    matching = TaskFilter(done=wanted.done, project=wanted.project, host=wanted.host, words=wanted.q)
    with web.reading() as work:
        return views.as_json(work, Tasks(work.db).matching(matching, wanted.limit, wanted.offset))


@api.post("/tasks", response_model=schemas.Task, status_code=201, tags=["tasks"])
def add_task(web: Web, new: schemas.NewTask) -> Json:
    """The task is unowned, and free for an agent of its project to claim."""
    with web.writing() as work:
        return _task(work, noting.add(work, new.text, known_project(work, new.project), priority=new.priority).id)


@api.get("/tasks/{task_id}", response_model=schemas.Task, tags=["tasks"])
def get_task(web: Web, task_id: int) -> Json:
    with web.reading() as work:
        return _task(work, task_id)


@api.patch("/tasks/{task_id}", response_model=schemas.Task, tags=["tasks"])
def change_task(web: Web, task_id: int, change: schemas.TaskChange) -> Json:
    """Applies all of the fields given, or none."""
    with web.writing() as work:
        if change.title is not None:
            editing.retitle(work, task_id, change.title)
        if change.text is not None:
            editing.rewrite(work, task_id, change.text)
        if change.priority is not None:
            filing.set_priority(work, task_id, change.priority)
        if change.state is not None:
            filing.move(work, task_id, change.state, change.why)
        if "session" in change.model_fields_set:
            ownership.assign(work, task_id, None if change.session is None else find_session(work, change.session).id)
        return _task(work, task_id)


@api.get("/cards", response_model=list[schemas.Card], tags=["cards"])
def list_cards(web: Web) -> list[Json]:
    """The open cards."""
    with web.reading() as work:
        return [card_json(work, card) for card in Cards(work.db).open(work.now)]


@api.get("/cards/{card_id}", response_model=schemas.Card, tags=["cards"])
def get_card(web: Web, card_id: int) -> Json:
    with web.reading() as work:
        return card_json(work, Cards(work.db).get(card_id))


@api.post("/cards/{card_id}/lines/{number}/approve", response_model=schemas.Outcome, tags=["cards"])
def approve_line(web: Web, response: Response, card_id: int, number: int, body: schemas.Approval | None = None) -> Json:
    """A critical line takes two calls. The first approves nothing, and answers 202 with a `confirmation`."""
    with web.writing() as work:
        line, confirmation = _pending_line(work, card_id, number), None
        if line.level == "moderate":
            deciding.approve(work, [line.id])
        elif body and body.confirmation:
            gestures.finish_critical(work, line, body.confirmation)
        else:
            confirmation, response.status_code = gestures.begin_critical(work, line), 202
        return {"card": card_json(work, Cards(work.db).get(card_id)), "confirmation": confirmation}


@api.post("/cards/{card_id}/lines/{number}/refuse", response_model=schemas.Outcome, tags=["cards"])
def refuse_line(web: Web, card_id: int, number: int, body: schemas.Refusal | None = None) -> Json:
    with web.writing() as work:
        deciding.refuse(work, [_pending_line(work, card_id, number).id], body.reason if body else "")
        return {"card": card_json(work, Cards(work.db).get(card_id))}


@api.get("/inbox", response_model=list[schemas.Row], tags=["inbox"])
def list_rows(web: Web, filed: bool = False) -> list[Json]:
    """With `filed`, the rows filed away in the last 30 days."""
    with web.reading() as work:
        return [inbox.row_json(row) for row in (inbox.filed_away(work) if filed else inbox.inbox(work))]


@api.post("/inbox/{row_id}/dismiss", status_code=204, tags=["inbox"])
def dismiss_row(web: Web, row_id: int) -> None:
    """Files the row away, which decides nothing."""
    with web.writing() as work:
        inbox.dismiss(work, [row_id])


@api.post("/inbox/{row_id}/reopen", status_code=204, tags=["inbox"])
def reopen_row(web: Web, row_id: int) -> None:
    with web.writing() as work:
        inbox.reopen(work, [row_id])


@api.post("/questions/{question_id}/answer", status_code=204, tags=["inbox"])
def answer_question(web: Web, question_id: int, answer: schemas.Answer) -> None:
    """`question_id` is a row's `question`."""
    with web.writing() as work:
        answering.answer(work, question_id, answer.text)


def _task(work: Work, task_id: int) -> Json:
    return views.as_json(work, [Tasks(work.db).get(task_id)])[0]


def _pending_line(work: Work, card_id: int, number: int) -> Line:
    return gestures.as_seen(work, [decisions.lines_named(work, card_id, number)[0].id])[0]


EXTENSION = Extension(api=api)
