"""What an agent does through `carnet ask` and `carnet suggest`."""

from __future__ import annotations

from collections.abc import Sequence

from carnet.attention import pilot, questions, quick_replies
from carnet.core.errors import Refused
from carnet.core.text import quoted
from carnet.sessions import turns
from carnet.sessions.work import Work
from carnet.store.messages import Messages
from carnet.store.questions import Question, Questions, QuickReplies
from carnet.store.sessions import Sessions, Turn
from carnet.store.tasks import Tasks

MOST_OPTIONS = 6
BUDGET_SPENT = (
    f"This task has had its {questions.BUDGET} clarifying questions."
    " Decide yourself and note your choice, or block the task and say what you need."
)


def ask(work: Work, text: str, options: Sequence[str], *, escalate: bool, task_id: int | None = None) -> Question:
    """It comes back already answered if it was answered before, or if the pilot has a rule for it."""
    turn = turns.current(work, work.require_session())
    text, options = questions.some_text(text), list(dict.fromkeys(map(questions.some_text, options)))
    if len(options) > MOST_OPTIONS:
        raise Refused(f"A question takes {MOST_OPTIONS} options at most.")
    task_id = task_in_question(work, turn) if task_id is None else Tasks(work.db).get(task_id).id
    earlier = questions.earlier_answer(work, turn.session_id, task_id, text, options)
    # Escalating what the pilot answered is how an agent says that only the person will do.
    if earlier and (questions.is_humans(earlier) or not escalate):
        return questions.repeat(work, earlier)
    _make_room(work, turn, task_id, questions.gist_of(work.scrub(text)), escalate=escalate)
    fields = {"escalated": True} if escalate else {}
    return pilot.consult(work, questions.raise_question(work, turn, task_id, "ask", text, options, **fields))


def suggest(work: Work, texts: Sequence[str]) -> QuickReplies:
    turn = turns.current(work, work.require_session())
    return quick_replies.offer(work, turn, task_in_question(work, turn), texts)


def task_in_question(work: Work, turn: Turn) -> int | None:
    """The task that this turn is about: its latest request, else the one that the agent has been working on."""
    queue = Tasks(work.db).queue(turn.session_id)
    said = Messages(work.db).of_turn(turn.session_id, turn.id)
    requested = [message.task_id for message in reversed(said) if message.task_id and message.state == "read"]
    started = [task.id for task in queue if task.state == "doing" and task.updated_at >= turn.started_at]
    still_open = [task_id for task_id in requested if any(task.id == task_id for task in queue)]
    last = Tasks(work.db).find(Sessions(work.db).get(turn.session_id).last_task_id)
    others = [task.id for task in ([last, *queue] if last in queue else [*queue, last]) if task]
    return next(iter([*started, *still_open, *requested, *others]), None)


def _make_room(work: Work, turn: Turn, task_id: int | None, gist: str, *, escalate: bool) -> None:
    """One question at a time, and three per task. A duplicate is no new question."""
    if any(
        twin.task_id == task_id or twin.is_open for twin in Questions(work.db).twins(turn.session_id, task_id, gist)
    ):
        return
    if questions.spent(work, task_id) >= questions.BUDGET:
        raise Refused(BUDGET_SPENT)
    for other in Questions(work.db).open(turn.session_id):
        if other.source != "ask" or other.task_id != task_id:
            continue
        if not escalate or other.escalated or other.due_at <= work.now:
            raise Refused(
                f"One question at a time: Q{other.id} {quoted(other.text, 120)} still waits."
                " End the turn, or do other work."
            )
        questions.close(work, other, "replaced")
