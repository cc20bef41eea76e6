"""What the person does with the pilot: its rules, who has the hand, and overruling an answer."""

from __future__ import annotations

from carnet.attention import hearing, pilot, questions
from carnet.core.errors import Refused
from carnet.core.record import Record
from carnet.core.text import shorten
from carnet.language.translation import tr
from carnet.sessions import outbox
from carnet.sessions.work import Work
from carnet.store.pilot import Hands, Holder, PilotRule, PilotRules
from carnet.store.questions import Question, Questions
from carnet.store.sessions import Sessions
from carnet.store.tasks import Tasks

TRIED_ON = 500
_WORDS_OF_DRAFT = 4


class Trial(Record):
    """What a rule would have made of a past question."""

    question: Question
    answer: str
    against: tuple[PilotRule, ...]  # Saved rules that disagree, so that the question would have waited.


def save(work: Work, rule: PilotRule) -> PilotRule:
    """Adds the rule, or replaces the one with its id."""
    work.require_human()
    fields = checked(work, rule).as_dict()
    del fields["id"]
    rules = PilotRules(work.db)
    saved = rules.update(rules.get(rule.id).id, **fields) if rule.id else rules.insert(**fields)
    work.record("pilot.rule_saved", ref=saved.id)
    return saved


def remove(work: Work, rule_id: int) -> PilotRule:
    work.require_human()
    rule = PilotRules(work.db).get(rule_id)
    PilotRules(work.db).delete(rule.id)
    work.record("pilot.rule_removed", ref=rule.id)
    return rule


def checked(work: Work, rule: PilotRule) -> PilotRule:
    answer = work.scrub(rule.answer).strip() if rule.action == "answer" else ""
    words = " ".join("|".join(map(str.strip, work.scrub(rule.words).replace(",", " ").split("|"))).split())
    if rule.action == "answer" and not answer:
        raise Refused(tr("Give the answer that the pilot should send."))
    if rule.action == "answer" and not words:
        raise Refused(tr("One answer cannot fit every question. Give the words that the question must hold."))
    if not all(any(map(str.isalnum, term)) for term in words.split()):
        raise Refused(tr("“{words}” holds something that is not a word.", words=words))
    if rule.host not in (None, *work.hosts.names()):
        raise Refused(tr("The pilot knows these agents: {names}.", names=", ".join(work.hosts.names())))
    return rule.replace(name=shorten(work.scrub(rule.name), 60), words=words, answer=answer)


def try_out(work: Work, rule: PilotRule) -> list[Trial]:
    """The latest questions that the rule matches. It answers nothing."""
    rule = checked(work, rule)
    others = [other for other in PilotRules(work.db).all() if other.id != rule.id]
    trials = []
    for question in Questions(work.db).recent(TRIED_ON):
        session = Sessions(work.db).get(question.session_id)
        if answer := pilot.answer_of(rule, question, session):
            against = [other for other in others if pilot.ruling([rule, other], question, session).answer is None]
            trials.append(Trial(question, answer, tuple(against)))
    return trials


def draft_from(work: Work, question_id: int | None) -> PilotRule:
    """A rule that would give the person's answer again, in that project. None stands for their last answer."""
    if question_id is None:
        answered = filter(questions.is_humans, Questions(work.db).recent(TRIED_ON))
        question = max(answered, key=lambda question: question.closed_at or 0, default=None)
    else:
        question = Questions(work.db).get(question_id)
    if question is None or not question.is_answerable or not questions.is_humans(question):
        raise Refused(tr("A rule can only be made from a question that you have answered."))
    words = hearing.key_words(question.text)
    longest = sorted(words, key=len, reverse=True)[:_WORDS_OF_DRAFT]
    return PilotRule(
        words=" ".join(word for word in words if word in longest) or question.gist,
        project=Sessions(work.db).get(question.session_id).project,
        answer=question.final_answer,
    )


def give_hand(work: Work, task_id: int, holder: Holder) -> None:
    work.require_human()
    task = Tasks(work.db).get(task_id)
    Hands(work.db).delete(task.id)
    Hands(work.db).insert(id=task.id, holder=holder)
    work.record("hand.set", session_id=task.session_id, task_id=task.id, holder=holder)


def overrule(work: Work, question_id: int, text: str) -> Question:
    """Replaces the pilot's answer with the person's, and tells the agent to go by it."""
    work.require_human()
    question = Questions(work.db).get(question_id)
    if question.closing != "pilot":
        raise Refused(tr("The pilot did not answer Q{id}.", id=question.id))
    correction = work.scrub(hearing.as_option(questions.some_text(text), question.options))[: questions.LONGEST]
    question = Questions(work.db).update(question.id, correction=correction)
    questions.record(work, "question.overruled", question)
    news = f"{questions.told(question)}. This overrules the pilot's answer: redo whatever rested on it."
    outbox.tell_agent(work, question.session_id, "answer", news, wakes=True, task_id=question.task_id)
    return question
