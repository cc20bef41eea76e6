"""When the agent's going on settles a question, and when its idleness makes one wait for the human."""

from __future__ import annotations

from carnet.attention import questions
from carnet.sessions.work import Work
from carnet.store.messages import Message, Messages
from carnet.store.questions import Question, Questions
from carnet.store.sessions import Sessions, Turn
from carnet.store.tasks import Task, Tasks


def at_work(work: Work, turn: Turn) -> None:
    """The agent uses a tool. Doing so after a blocked stop, or because a notification woke it, settles nothing."""
    if turn.blocks:
        return
    for question in _in_the_chat(work, turn):
        if question.turn_id != turn.id and not _said_since(work, turn, question):
            continue
        task = _open_task(work, question)
        if question.escalated or (task and _is_set_aside(work, task, question)):
            _restart_idleness(work, question)
        else:
            questions.close(work, question, "went_on")


def at_rest(work: Work, turn: Turn) -> None:
    """The turn is over. Only one that asked the question, or that the person led, restarts its ten minutes."""
    for question in _in_the_chat(work, turn):
        said = _said_since(work, turn, question)
        # Someone who asks something back has not moved on.
        moved_on = said and "?" not in said[-1].own_words
        if moved_on and not question.escalated and not _open_task(work, question):
            questions.close(work, question, "went_on")
        elif Sessions(work.db).get(turn.session_id).run_id is not None:
            # Nobody reads a run's chat, and it stays on hold until it has the answer.
            Questions(work.db).update(question.id, due_at=min(question.due_at, work.now))
        elif said or question.due_at >= turn.started_at + questions.IDLE:
            _restart_idleness(work, question)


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
    return [message for message in said if message.at > question.moved_at and _is_heard(message)]


def _is_heard(message: Message) -> bool:
    return message.may_be_human and message.state == "read"


def _open_task(work: Work, question: Question) -> Task | None:
    task = Tasks(work.db).find(question.task_id)
    return task if task and task.state != "done" else None


def _is_set_aside(work: Work, task: Task, question: Question) -> bool:
    """Whether the agent's work is on something else, so that this task still hangs on the answer."""
    if task.state == "blocked":
        return True
    since = Messages(work.db).since(question.session_id, question.moved_at)
    other_requests = [message.at for message in since if _is_heard(message) and message.task_id not in (None, task.id)]
    if not other_requests:
        return False
    started_again = task.state == "doing" and task.updated_at > max(other_requests)
    return not started_again


def _restart_idleness(work: Work, question: Question) -> None:
    """One that already waits for the human stays before them."""
    if question.due_at > work.now:
        Questions(work.db).update(question.id, due_at=work.now + questions.IDLE)
