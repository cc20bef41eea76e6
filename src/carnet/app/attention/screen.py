"""Keeps Carnet's questions in step with the dialog that a host has on screen."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from carnet.app.attention import asking, plans
from carnet.app.visit import Visit
from carnet.attention import pilot, questions
from carnet.core.events import DialogOpened
from carnet.language.translation import tr
from carnet.sessions import outbox, turns
from carnet.sessions.work import SYSTEM, Actor, Work
from carnet.store.questions import Closing, Question, Questions

_HUMAN_IN_HOST = Actor("human", "host")


def put_up(visit: Visit, event: DialogOpened) -> None:
    work = visit.work
    turn = turns.latest(work, visit.session_id)
    task_id = asking.task_in_question(work, turn)
    for place, asked in enumerate(event.questions):
        fields = {"dialog_key": event.key, "place": place, "on_screen": True, "by_subagent": visit.source.subagent}
        if event.kind == "plan":
            line = plans.propose(work, visit.session_id, asked.text.strip() or tr("The plan in the agent's terminal"))
            questions.raise_question(work, turn, task_id, "plan", line.summary, (), line_id=line.id, **fields)
        else:
            source = "dialog" if event.kind == "question" else event.kind
            questions.raise_question(work, turn, task_id, source, asked.text, asked.options, **fields)


def closed_in_host(visit: Visit, shown: Sequence[Question], answers: tuple[str, ...] | None) -> None:
    """What the person picked there stands, even over an answer that was on its way from elsewhere."""
    work = visit.work.acting_as(_HUMAN_IN_HOST) if answers else visit.work
    for question in shown:
        if question.line_id:
            plans.settle_as_in_dialog(work, question.line_id, answers)
        if answers and question.place < len(answers) and answers[question.place]:
            # A plan's gesture is recorded on its card.
            closer = visit.work if question.line_id else work
            questions.close(closer, question, "picker", answers[question.place], on_screen=False, rule_id=None)
        else:
            take_down(visit.work, [question], "dismissed")
    if (
        answers
        and shown[0].source == "dialog"
        and visit.tracked
        and questions.spent(work, shown[0].task_id) >= questions.BUDGET
    ):
        outbox.tell_agent(visit.work, visit.session_id, "budget", asking.BUDGET_SPENT, task_id=shown[0].task_id)


def take_down(work: Work, shown: Iterable[Question], closing: Closing) -> None:
    """The dialog is gone. An answer that never got there reaches the agent as news instead."""
    for question in shown:
        question = Questions(work.db).update(question.id, on_screen=False)
        if question.line_id:
            plans.settle_as_in_dialog(work, question.line_id, None)
        if not question.is_open:
            questions.pass_on(work, question)
        elif not question.escalated:
            questions.close(work, question, closing)


def hand_over(work: Work, shown: Sequence[Question]) -> tuple[str, ...]:
    """The answers for the dialog, once it has them all."""
    shown = [_answered_if_known(work, question) for question in sorted(shown, key=lambda question: question.place)]
    if any(question.is_open for question in shown):
        return ()
    for question in shown:
        Questions(work.db).update(question.id, on_screen=False)
        questions.record(work, "question.handed_over", question)
        if question.closing == "pilot":
            # The host words it as the person's own choice.
            outbox.tell_agent(work, question.session_id, "answer", questions.told(question), task_id=question.task_id)
    return tuple(question.final_answer for question in shown)


def _answered_if_known(work: Work, question: Question) -> Question:
    system = work.acting_as(SYSTEM)
    if not question.is_open:
        return question
    if question.line_id:
        verdict = plans.verdict(work, question.line_id)
        return questions.close(system, question, "click", verdict) if verdict else question
    # Once only: an agent that asks a third time has a reason to, and the person sees it.
    earlier = questions.earlier_answer(work, question.session_id, question.task_id, question.text, question.options)
    if earlier and questions.is_humans(earlier) and earlier.options == question.options:
        return questions.close(system, question, "stored", earlier.final_answer)
    return pilot.consult(work, question)
