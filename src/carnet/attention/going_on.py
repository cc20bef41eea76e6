"""When the agent's going on settles a question, and when its idleness makes one wait for the human."""

from __future__ import annotations

from carnet.attention import questions
from carnet.core.text import quoted
from carnet.sessions import outbox
from carnet.sessions.work import Work
from carnet.store.messages import Message, Messages
from carnet.store.questions import Question, Questions
from carnet.store.sessions import Turn
from carnet.store.tasks import Tasks


def at_work(work: Work, turn: Turn) -> None:
    """The agent uses a tool. Doing so after a blocked stop, or because a notification woke it, settles nothing."""
    if turn.blocks:
        return
    for question in _in_the_chat(work, turn):
        if question.turn_id == turn.id:
            _leave_behind(work, question, work.now)
        elif said := _said_since(work, turn, question):
            _sidetrack(work, question, said)


def at_rest(work: Work, turn: Turn) -> None:
    """The turn is over. Only one that asked the question, or that the person led, restarts its ten minutes."""
    for question in _in_the_chat(work, turn):
        said = _said_since(work, turn, question)
        # Someone who asks something back has not moved on.
        if said and "?" not in said[-1].own_words and _sidetrack(work, question, said):
            continue
        if question.due_at > work.now and (said or question.due_at >= turn.started_at + questions.IDLE):
            Questions(work.db).update(question.id, due_at=work.now + questions.IDLE)


def hear_follow_ups(work: Work, turn: Turn) -> None:
    """A message that the agent filed under a question's own task was the answer, however it was worded."""
    for question in _in_the_chat(work, turn):
        for message in _said_since(work, turn, question):
            if question.task_id and message.task_id == question.task_id and "?" not in message.own_words:
                questions.close(work, question, "chat", message.text, message_id=message.id)
                break


def _in_the_chat(work: Work, turn: Turn) -> list[Question]:
    return [question for question in Questions(work.db).open(turn.session_id) if not question.on_screen]


def _said_since(work: Work, turn: Turn, question: Question) -> list[Message]:
    """What the person wrote in this turn, after the question, and the agent has read."""
    said = Messages(work.db).of_turn(turn.session_id, turn.id)
    return [
        message
        for message in said
        if message.at > question.moved_at and message.may_be_human and message.state == "read"
    ]


def _leave_behind(work: Work, question: Question, moved_on_at: float) -> bool:
    """Closes it, unless it had already come to wait for the human and its task still depends on it."""
    task = Tasks(work.db).find(question.task_id)
    still_matters = (
        task is not None and task.state != "done" and (question.due_at <= moved_on_at or task.state == "blocked")
    )
    if question.escalated or still_matters:
        return False
    questions.close(work, question, "went_on")
    return True


def _sidetrack(work: Work, question: Question, said: list[Message]) -> bool:
    """The person moved on, not the agent, and only the agent knows whether its open task still needs the answer."""
    if not _leave_behind(work, question, said[0].at):
        return False
    if (task := Tasks(work.db).find(question.task_id)) and task.state != "done":
        news = (
            f"Q{question.id} {quoted(question.text, 120)} closed with no answer on record. If #{task.id} still needs"
            " one from the human, ask it again with `ask --escalate`, which keeps it in their inbox."
        )
        outbox.tell_agent(work, question.session_id, "question", news, task_id=task.id)
    return True
