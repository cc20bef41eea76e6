"""Questions that are asked at the end of an answer, and answers that are typed as a message."""

from __future__ import annotations

from collections.abc import Sequence

from carnet.app.attention import asking
from carnet.attention import hearing, pilot, questions
from carnet.language.answers import closing_offer, named_cards
from carnet.language.replies import accepts_offer, read_reply
from carnet.ledger import noting
from carnet.sessions.messages import as_its_sender
from carnet.sessions.work import Work
from carnet.store.cards import Cards
from carnet.store.messages import Message, Messages
from carnet.store.questions import Question, Questions
from carnet.store.sessions import Turn, Turns
from carnet.store.tasks import Tasks


def note_closing_question(work: Work, turn: Turn, text: str, options: Sequence[str]) -> None:
    """Unless it only puts into words what already waits: a card, or a question of this same turn."""
    cards = Cards(work.db).open(work.now, turn.session_id)
    if any(card.id in named_cards(text) or (card.asked_turn_id == turn.id and card.kind == "plan") for card in cards):
        return
    gist = questions.gist_of(text)
    for asked in Questions(work.db).of_session(turn.session_id, turn.started_at):
        if asked.is_answerable and asked.is_open and (asked.gist == gist or asked.source == "ask" or turn.blocks):
            Questions(work.db).update(asked.id, ends_answer=True)
            return
    task_id = asking.task_in_question(work, turn)
    raised = questions.raise_question(work, turn, task_id, "answer", text, options, ends_answer=True)
    question = pilot.consult(work, raised)
    if not question.is_open:
        questions.pass_on(work, question)


def hear(work: Work, message: Message) -> bool:
    """Closes the question that the message answers. True if it does nothing more, and so needs no task."""
    found = _answered_by(work, message)
    if found is None:
        return False
    question, how = found
    answer = hearing.as_option(message.text.strip(), question.options)
    # Typed in the host, it reaches the agent as it is. From the composer, it must also reach the open dialog.
    on_screen = question.on_screen and message.channel != "host"
    questions.close(as_its_sender(work), question, "chat", answer, message_id=message.id, on_screen=on_screen)
    if how != "only" or message.own_words != message.text or _takes_up_offer(work, question, message):
        return False
    if question.task_id is not None:
        noting.attach(as_its_sender(work), message, question.task_id)
    return True


def _answered_by(work: Work, message: Message) -> tuple[Question, hearing.Answers] | None:
    waiting = [question for question in Questions(work.db).open(message.session_id) if question.is_answerable]
    waiting.sort(key=lambda question: (-question.moved_at, question.place))
    readings = [
        (question, hearing.how_it_answers(message.own_words, question, directly=_follows(work, question, message)))
        for question in waiting
    ]
    return next((reading for how in ("only", "also") for reading in readings if reading[1] == how), None)


def _follows(work: Work, question: Question, message: Message) -> bool:
    """Whether the person has said nothing else since the question was asked. A dialog is before them regardless."""
    since = Messages(work.db).since(message.session_id, question.moved_at)
    return question.on_screen or not any(other.id < message.id and other.may_be_human for other in since)


def _takes_up_offer(work: Work, question: Question, message: Message) -> bool:
    """A yes to "Shall I add tests too?" answers it, and the offer is still a task."""
    if question.source != "answer" or read_reply(message.text).verdict == "no":
        return False
    if closing_offer(Turns(work.db).get(question.turn_id).answer) is None:
        return False
    task = Tasks(work.db).find(question.task_id)
    if task is None or task.state == "done":
        return True
    return accepts_offer(message.text) and not hearing.asks_how(question)
