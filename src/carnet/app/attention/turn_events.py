"""Attention's part in messages and stops. Most find no question open, and load nothing more."""

from __future__ import annotations

from carnet.app.visit import Visit
from carnet.sessions.work import Work
from carnet.store.cards import Cards
from carnet.store.history import History
from carnet.store.messages import Message
from carnet.store.pilot import PilotRules
from carnet.store.questions import Closing, Questions
from carnet.store.sessions import Turn


def hear(visit: Visit, message: Message) -> bool:
    """True if the message only answers a question, and so makes no task."""
    work = visit.work
    if not message.may_be_human:
        return False
    if message.channel == "host" and _may_owe_digest(work):
        from carnet.app.attention.digest import show_on_return

        show_on_return(visit, message)
    if not Questions(work.db).live(visit.session_id):
        return False
    from carnet.app.attention import chat

    only_answers = chat.hear(work, message)
    if message.channel == "host" and message.origin == "human":
        _clear_screen(visit, "dismissed")  # Nobody can type a message under an open dialog.
    return only_answers


def disown(work: Work, message: Message) -> None:
    """The message proved to be a machine's, or was taken back."""
    for question in Questions(work.db).answered_in(message.id):
        from carnet.attention.questions import reopen

        reopen(work, question)


def stopping(visit: Visit, turn: Turn, body: str) -> None:
    """The agent wants to stop. Its question is noted now, since a retry after a block may end on something else."""
    _clear_screen(visit, "went_on")
    if visit.tracked and body:
        from carnet.language.answers import closing_options, closing_question

        if text := closing_question(body):
            from carnet.app.attention import chat

            chat.note_closing_question(visit.work, turn, text, closing_options(body))


def objections(visit: Visit, body: str) -> list[str]:
    """An answer must not show a card that does not exist."""
    from carnet.language.answers import presented_cards

    cards = Cards(visit.work.db)
    return [
        f"Your answer shows card C{number} as waiting, but you have no such card."
        f' Make it, with `{visit.command} request "COMMAND"` or `{visit.command} propose "PLAN"`, and name it.'
        for number in sorted(presented_cards(body))[:3]
        if not (
            (card := cards.find(number)) and (card.session_id == visit.session_id or card in cards.open(visit.work.now))
        )
    ]


def turn_ended(visit: Visit, turn: Turn) -> None:
    """The stop was accepted."""
    if Questions(visit.work.db).live(visit.session_id):
        from carnet.attention import going_on

        going_on.hear_follow_ups(visit.work, turn)
        going_on.at_rest(visit.work, turn)


def turn_cut_short(visit: Visit, turn: Turn) -> None:
    """After an interrupt or an API error, no dialog is on screen. What was asked in the chat still waits."""
    _clear_screen(visit, "dismissed")


def _may_owe_digest(work: Work) -> bool:
    return not PilotRules(work.db).is_empty() or bool(History(work.db).of_kind("presence.away", 0, work.now))


def _clear_screen(visit: Visit, closing: Closing) -> None:
    if shown := [question for question in Questions(visit.work.db).live(visit.session_id) if question.on_screen]:
        from carnet.app.attention import screen

        screen.take_down(visit.work, shown, closing)
