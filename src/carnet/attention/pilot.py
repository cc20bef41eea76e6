"""The pilot answers from the person's own rules, and from nothing else."""

from __future__ import annotations

from collections.abc import Sequence

from carnet.attention import hearing, questions
from carnet.attention.presence import presence
from carnet.core.record import Record
from carnet.language.translation import mark, tr
from carnet.language.words import is_word, positions, split_words
from carnet.sessions.lifetime import is_alive
from carnet.sessions.work import Actor, Work
from carnet.store.pilot import Hands, PilotRule, PilotRules
from carnet.store.questions import Question, Questions
from carnet.store.sessions import Session, Sessions

PILOT = Actor("pilot", "carnet")
# Per session, while the person does nothing: an agent and the pilot must not keep each other going all night.
MOST_ANSWERS = 10
_DECIDE = mark("Decide yourself, and note your choice in your answer.")


class Ruling(Record):
    """What the rules make of a question."""

    rules: tuple[PilotRule, ...]  # Those that match.
    answer: str | None  # None if there is none, or if they disagree.


def ruling(rules: Sequence[PilotRule], question: Question, session: Session) -> Ruling:
    given = {rule: answer for rule in rules if (answer := answer_of(rule, question, session))}
    agree = len({questions.gist_of(answer) for answer in given.values()}) == 1
    return Ruling(tuple(given), next(iter(given.values())) if agree else None)


def answer_of(rule: PilotRule, question: Question, session: Session) -> str | None:
    if (
        not question.is_answerable
        or rule.project not in (None, session.project)
        or rule.host not in (None, session.host)
    ):
        return None
    # An agent escalates what only the person can settle, which a rule for any question was not written for.
    if not _has_words(rule.words, " ".join([question.text, *question.options])) or (
        question.escalated and not rule.words
    ):
        return None
    if rule.action == "recommended":
        return hearing.recommended_option(question.options)
    return tr(_DECIDE) if rule.action == "decide" else hearing.as_option(rule.answer, question.options)


def due(work: Work, question: Question) -> Ruling | None:
    """The answer that the pilot should give now."""
    rules = PilotRules(work.db).all()
    if not rules or not question.is_open:
        return None
    session, person = Sessions(work.db).get(question.session_id), presence(work)
    holder = Hands(work.db).holder(question.task_id)
    if holder == "me" or (holder == "away" and not person.away) or not is_alive(session, work.now):
        return None
    given = [one for one in Questions(work.db).closed_as("pilot", person.last_seen) if one.session_id == session.id]
    # An agent that asks the same thing again was not helped by the rule.
    asked_again = any((one.gist, one.task_id) == (question.gist, question.task_id) for one in given)
    found = ruling(rules, question, session)
    return found if found.answer and len(given) < MOST_ANSWERS and not asked_again else None


def consult(work: Work, question: Question) -> Question:
    """The question, answered if the pilot has the hand and its rules agree. The caller passes the answer on."""
    found = due(work, question)
    if found is None or found.answer is None:
        return question
    rule = found.rules[0]
    return questions.close(
        work.acting_as(PILOT), question, "pilot", found.answer, rule_id=rule.id, rule_name=rule.label
    )


def _has_words(wanted: str, text: str) -> bool:
    words = split_words(text)
    # Plurals count, so that "test" matches "tests".
    stems = [word.removesuffix("s") for word in words]

    def found(choice: str) -> bool:
        parts = [word.removesuffix("s") for word in split_words(choice) if is_word(word)]
        return bool(parts) and next(positions(parts, stems), None) is not None

    return all(any(map(found, term.split("|"))) for term in wanted.split())
