"""The human answers a question, or picks a quick reply, from outside the agent's own terminal."""

from __future__ import annotations

from carnet.app import messaging
from carnet.attention import hearing, questions, quick_replies, wording
from carnet.core.errors import Refused
from carnet.language.translation import tr
from carnet.sessions.work import Work
from carnet.store.messages import Message
from carnet.store.questions import Question, Questions
from carnet.store.sessions import Sessions


def answer(work: Work, question_id: int, text: str) -> Question:
    """It is no message, so that an option's words, which are the agent's, can never be cited as consent."""
    work.require_human()
    question = Questions(work.db).get(question_id)
    if not can_be_answered(work, question):
        raise Refused(why_not(question))
    chosen = hearing.as_option(questions.some_text(text), question.options)
    question = questions.close(work, question, "terminal" if work.actor.via == "terminal" else "click", chosen)
    questions.pass_on(work, question)
    return question


def can_be_answered(work: Work, question: Question) -> bool:
    """One that the agent's session ended on can still be, for when that session resumes."""
    if not question.is_answerable or question.closing not in (None, "session_closed"):
        return False
    host = Sessions(work.db).get(question.session_id).host
    return not question.on_screen or work.hosts.profile(host).answers_dialogs


def why_not(question: Question) -> str:
    if question.is_open:
        return tr("Q{id} can only be answered in the agent's own terminal.", id=question.id)
    return tr("Q{id} is closed: {receipt}.", id=question.id, receipt=wording.receipt(question))


def reach_text(work: Work, question: Question) -> str:
    """How the answer gets to the agent."""
    if not question.on_screen:
        return tr(messaging.REACH_TEXTS[messaging.reach(work, Sessions(work.db).get(question.session_id))])
    if any(other.dialog_key == question.dialog_key for other in Questions(work.db).open(question.session_id)):
        return tr("It reaches the agent once the dialog's other questions are answered.")
    return tr("It goes to the agent's open dialog.")


def pick_reply(work: Work, session_id: int, text: str) -> Message:
    work.require_human()
    offered = quick_replies.on_offer(work, session_id)
    if offered is None or text not in offered.texts:
        raise Refused(tr("That quick reply is no longer on offer."))
    return messaging.send(work, session_id, text, channel="chip")
