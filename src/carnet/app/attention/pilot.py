"""The pilot's timer: a question that was asked while the person was there, once they no longer are."""

from __future__ import annotations

from carnet.app.carnet import Carnet
from carnet.attention import pilot, questions
from carnet.sessions.work import Work
from carnet.store.pauses import paused_until
from carnet.store.questions import Question, Questions
from carnet.store.sessions import Sessions


def tick(carnet: Carnet) -> list[Question]:
    """Returns what it answered. It takes the store's lock only when there is something to answer."""
    with carnet.reading() as work:
        if not _due(work):
            return []
    with carnet.writing() as work:
        consulted = [pilot.consult(work, question) for question in _due(work)]
        answered = [question for question in consulted if not question.is_open]
        for question in answered:
            questions.pass_on(work, question)
    return answered


def _due(work: Work) -> list[Question]:
    """A dialog is left to its own listener, which alone can answer it."""
    sessions = map(Sessions(work.db).get, Questions(work.db).sessions_asking())
    return [
        question
        for session in sessions
        if paused_until(work.db, session.project, work.now) is None
        for question in Questions(work.db).open(session.id)
        if not question.on_screen and pilot.due(work, question)
    ]
