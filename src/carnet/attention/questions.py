"""A question's life: asked, folded with its duplicates, then answered or closed."""

from __future__ import annotations

from collections.abc import Sequence

from carnet.core.errors import Refused
from carnet.core.text import quoted
from carnet.core.times import MINUTE
from carnet.language.translation import tr
from carnet.language.words import is_word, split_words
from carnet.sessions import outbox
from carnet.sessions.work import Work
from carnet.store.questions import BY_HUMAN, Closing, Question, Questions, QuestionSource
from carnet.store.sessions import Turn
from carnet.store.tasks import Tasks

IDLE = 10 * MINUTE
BUDGET = 3
LONGEST = 4000


def gist_of(text: str) -> str:
    """The words alone, whatever their case, accents and punctuation."""
    return " ".join(filter(is_word, split_words(text[:LONGEST]))) or text[:LONGEST]


def raise_question(
    work: Work,
    turn: Turn,
    task_id: int | None,
    source: QuestionSource,
    text: str,
    options: Sequence[str] = (),
    **fields: object,
) -> Question:
    """A duplicate of one that is open, or that the agent had gone on from in this task, folds into it."""
    text = work.scrub(text).strip()[:LONGEST]
    gist = gist_of(text)
    urgent = bool(fields.get("escalated") or fields.get("on_screen"))
    due_at = work.now if urgent else work.now + IDLE
    fields |= {"turn_id": turn.id, "task_id": task_id, "moved_at": work.now}
    if options:
        fields["options"] = [work.scrub(option)[:LONGEST] for option in options]
    if source not in ("permission", "plan") and (twin := _unsettled_twin(work, turn.session_id, task_id, gist)):
        fields |= {"closed_at": None, "closing": None, "due_at": min(due_at, twin.due_at) if twin.is_open else due_at}
        return repeat(work, twin, source=twin.source if source == "answer" and twin.is_open else source, **fields)
    question = Questions(work.db).insert(
        session_id=turn.session_id,
        source=source,
        text=text,
        gist=gist,
        asked_at=work.now,
        due_at=due_at,
        at_once=work.settings.mode == "cards",
        **fields,
    )
    record(work, "question.asked", question, source=source)
    return question


def repeat(work: Work, question: Question, **fields: object) -> Question:
    record(work, "question.repeated", question)
    return Questions(work.db).update(question.id, count=question.count + 1, **fields)


def close(work: Work, question: Question, closing: Closing, answer: str = "", **fields: object) -> Question:
    record(work, "question.answered" if answer else "question.closed", question, closing=closing)
    return Questions(work.db).update(
        question.id, closed_at=work.now, closing=closing, answer=work.scrub(answer)[:LONGEST], **fields
    )


def reopen(work: Work, question: Question) -> Question:
    record(work, "question.reopened", question)
    return Questions(work.db).update(question.id, closed_at=None, closing=None, answer="", message_id=None)


def pass_on(work: Work, question: Question) -> None:
    """Sends the answer to the agent, and wakes it. That of an open dialog goes through the dialog instead."""
    if not question.on_screen:
        outbox.tell_agent(work, question.session_id, "answer", told(question), wakes=True, task_id=question.task_id)


def told(question: Question) -> str:
    """The answer, for the agent."""
    about = f"Q{question.id} {quoted(question.text, 120)}"
    if question.closing == "pilot" and not question.correction:
        return (
            f"The pilot answered {about} from the human's rule {quoted(question.rule_name, 60)}:"
            f" {quoted(question.answer, LONGEST)}. It is not the human, and approves no action or plan."
        )
    return f"The human answered {about}: {quoted(question.final_answer, LONGEST)}"


def earlier_answer(
    work: Work, session_id: int, task_id: int | None, text: str, options: Sequence[str]
) -> Question | None:
    """The same question, answered for this task or for another that is still open."""
    offered = {gist_of(work.scrub(option)) for option in options}
    for twin in Questions(work.db).twins(session_id, task_id, gist_of(work.scrub(text))):
        task = Tasks(work.db).find(twin.task_id)
        still_holds = twin.task_id == task_id or (task is not None and task.state != "done")
        # "Which one?" is another question when it offers other things.
        same_choice = offered <= set(map(gist_of, twin.options)) or gist_of(twin.final_answer) in offered
        if twin.answer and still_holds and same_choice:
            return twin
    return None


def is_humans(question: Question) -> bool:
    """Whether the answer that stands is the human's."""
    return question.closing in BY_HUMAN or bool(question.correction)


def spent(work: Work, task_id: int | None) -> int:
    """How many distinct clarifying questions the task has had."""
    asked = Questions(work.db).of_task(task_id) if task_id else []
    return len({question.gist for question in asked if question.source in ("ask", "dialog")})


def some_text(text: str) -> str:
    if not text.strip():
        raise Refused(tr("The text is empty."))
    return text.strip()


def record(work: Work, kind: str, question: Question, **detail: object) -> None:
    work.record(kind, session_id=question.session_id, task_id=question.task_id, ref=question.id, **detail)


def _unsettled_twin(work: Work, session_id: int, task_id: int | None, gist: str) -> Question | None:
    twin = next(iter(Questions(work.db).twins(session_id, None, gist)), None)
    if twin is None or twin.on_screen:
        return None
    return twin if twin.is_open or (twin.closing == "went_on" and twin.task_id == task_id) else None
