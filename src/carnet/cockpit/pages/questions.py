"""An agent's questions and quick replies, in its thread."""

from __future__ import annotations

from collections.abc import Iterator

from fastapi import APIRouter
from fastapi.responses import Response

from carnet.app import messaging
from carnet.app.attention import answering
from carnet.attention import questions, quick_replies, wording
from carnet.cockpit.extension import Extension, Fragment, ThreadItem
from carnet.cockpit.rows import inbox_rows
from carnet.cockpit.web import Text, Web
from carnet.core.text import shorten
from carnet.language.translation import tr
from carnet.sessions.work import Work
from carnet.store.questions import Question, Questions
from carnet.store.sessions import Session, Sessions

router = APIRouter()


@router.post("/questions/{question_id}/answer")
def answer(web: Web, question_id: int, text: Text = "") -> Response:
    with web.writing() as work:
        reach = answering.reach_text(work, answering.answer(work, question_id, text))
    return web.done(f"{tr('You answered “{answer}”.', answer=shorten(text, 60))} {reach}")


@router.post("/threads/{session_id}/quick-reply")
def quick_reply(web: Web, session_id: int, text: Text = "") -> Response:
    with web.writing() as work:
        answering.pick_reply(work, session_id, text)
        reach = messaging.reach(work, Sessions(work.db).get(session_id))
    return web.done(tr(messaging.REACH_TEXTS[reach]))


def timeline(work: Work, session: Session, since: float) -> Iterator[ThreadItem]:
    asked = Questions(work.db).of_session(session.id, since)
    rows = inbox_rows(work) if any(_may_wait(question) for question in asked) else []
    surfaced = {part.ref: row for row in rows if row.subject == "question" for part in row.parts}
    for question in asked:
        values: dict[str, object] = {"question": question, "row": surfaced.get(question.id)}
        if question.id in surfaced or (question.is_open and question.source in ("ask", "dialog")):
            values["answerable"] = answering.can_be_answered(work, question)
            fragment = Fragment("questions/open.html", values)
            yield ThreadItem(question.moved_at, fragment, None if question.on_screen else question.turn_id)
        elif _leaves_receipt(question):
            told = {"receipt": wording.receipt(question), "by_human": questions.is_humans(question)}
            under_turn = question.turn_id if question.source == "answer" else None
            yield ThreadItem(question.moved_at, Fragment("questions/closed.html", values | told), under_turn)
    if offered := quick_replies.on_offer(work, session.id):
        chips = Fragment("questions/chips.html", {"offered": offered, "session": session})
        yield ThreadItem(work.now, chips, offered.id)


def _may_wait(question: Question) -> bool:
    return question.closing in (None, "session_closed")


def _leaves_receipt(question: Question) -> bool:
    """An answer that ended by asking already shows its question, and needs no line to say that nobody minded it."""
    if question.is_open or not question.is_answerable:
        return False
    return question.source != "answer" or bool(question.answer) or question.shown_at <= (question.closed_at or 0)


EXTENSION = Extension(router=router, timeline=timeline)
