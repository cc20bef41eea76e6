"""What a typed message does to cards, permits and green lights."""

from __future__ import annotations

from carnet.core.errors import Refused
from carnet.gate import decisions, retracting, speech
from carnet.gate.cards import pending_lines
from carnet.language.phrases import word_set
from carnet.language.replies import ReplyReading, read_reply
from carnet.language.retraction import read_retraction
from carnet.language.words import split_words
from carnet.sessions import outbox, turns
from carnet.sessions.messages import as_its_sender, can_consent
from carnet.sessions.work import Work
from carnet.store.cards import Card, Cards, Line, Lines
from carnet.store.messages import Message, Messages
from carnet.store.sessions import Session, Turn

# How a mere explanation starts.
_EXPLAINS = word_set("not pas because parce car since too trop it that this c ce ca wrong mauvais mauvaise")


class Unsettled(Exception):
    """A yes or no that settles nothing, and why."""


def hear(work: Work, session: Session, message: Message) -> bool:
    """True if the message is a reply to a card or a revocation, and so makes no task."""
    work = as_its_sender(work)
    retraction = read_retraction(message.own_words)
    if retraction:
        retracting.retract(work, session, retraction)
    cards = Cards(work.db).open(work.now, session.id)
    reading = read_reply(message.own_words)
    if reading == ReplyReading("no") and retracting.retract_this_turns_permits(work, session):
        return True
    if reading.verdict == "other" or not (cards or reading.refs):
        if cards and reading.why_not:
            _explain(work, session, f"{reading.why_not.rstrip('.')}. {_names(cards)} still open")
        return bool(retraction and retraction.lights) and len(message.text.split()) <= 6
    try:
        lines = _numbered(work, session, reading) if reading.refs else _just_asked(work, session, message, cards)
        _settle(work, session, message, reading, lines)
    except Unsettled as why:
        _explain(work, session, str(why))
        return bool(reading.refs) and not reading.reason
    return not _may_request(reading.reason)


def disown(work: Work, message: Message) -> None:
    """The message proved to be a machine's, or was taken back: what it settled is open again."""
    for line in Lines(work.db).read_in(message.id):
        if line.state in ("approved", "refused"):
            decisions.reopen(work, line)


def _may_request(reason: str) -> bool:
    """What follows a no can be a request of its own, which must not be lost."""
    words = split_words(reason)
    return len(words) > 2 and words[0] not in _EXPLAINS


def _numbered(work: Work, session: Session, reading: ReplyReading) -> list[Line]:
    outcome: decisions.Outcome = "approved" if reading.verdict == "yes" else "refused"
    lines: dict[int, Line] = {}
    for card_id, number in reading.refs:
        card = Cards(work.db).find(card_id)
        if card is None or card.session_id != session.id:
            raise Unsettled(f"this session has no card C{card_id}")
        try:
            for line in decisions.lines_named(work, card_id, number, outcome):
                decisions.check_decidable(work, line, outcome)
                lines[line.id] = line
        except Refused:
            raise Unsettled(f"nothing of C{card_id} that it names is open") from None
    return list(lines.values())


def _just_asked(work: Work, session: Session, message: Message, cards: list[Card]) -> list[Line]:
    """The lines that a reply with no number is about."""
    from carnet.language.answers import asks_something_else, named_cards

    turn = turns.last_ended(work, session.id)
    asked = [card for card in cards if turn and card.asked_turn_id == turn.id]
    needs_number = f'{_names(cards)} still open; the human can reply with its number, as in "yes {cards[-1].id}"'
    if turn is None or turn.ended_at is None or len(asked) != 1:
        raise Unsettled(f"it is not about the one card of the turn that just ended. {needs_number}")
    (card,) = asked
    if not _comes_first_after(work, turn, message):
        raise Unsettled(f"it does not directly follow the card. {needs_number}")
    if turn.ending not in ("stop", "let_go") or asks_something_else(turn.answer, card.id):
        raise Unsettled(f"your last answer did not end on the card alone. {needs_number}")
    carnet_showed_it = message.channel != "host" or work.hosts.profile(session.host).shows_notices
    if not carnet_showed_it and card.id not in named_cards(turn.answer):
        raise Unsettled(f"your last answer did not show the card. {needs_number}")
    return [line for line in pending_lines(work, card) if line.created_at <= turn.ended_at]


def _comes_first_after(work: Work, turn: Turn, message: Message) -> bool:
    """Typed once the turn had ended, and before anything else happened in the session."""
    ended_at = turn.ended_at or 0
    running = turns.running(work, turn.session_id)
    if message.at < ended_at or (running is not None and running.started_at < message.at):
        return False
    since = Messages(work.db).since(turn.session_id, ended_at)
    return all(other.turn_id == turn.id for other in since if other.id < message.id)


def _settle(work: Work, session: Session, message: Message, reading: ReplyReading, lines: list[Line]) -> None:
    lines = [line for line in lines if line.created_at <= message.at]
    if not lines:
        raise Unsettled("the card was raised after it")
    if reading.verdict == "yes" and (message.channel == "chip" or not can_consent(message)):
        raise Unsettled("those are not provably the human's own words")
    meant = [line for line in lines if _is_meant(line, reading)]
    if not meant:
        raise Unsettled("it names another action than the card's")
    for line in meant:
        if reading.verdict == "no":
            decisions.refuse(work, line, reading.reason, message=message)
        elif line.by_words:
            decisions.approve(work, line, message=message)
        else:
            text = f"{line.label} cannot pass on a typed yes: it needs `carnet approve {line.label}` or the cockpit."
            outbox.tell_agent(work, session.id, decisions.DECISION, text)


def _is_meant(line: Line, reading: ReplyReading) -> bool:
    """A reply that names an action, as "yes, push it" or "don't push", says nothing of the line that sends a mail."""
    return not reading.names_kinds or line.kind == "plan" or speech.is_among(line.kind, reading.names_kinds)


def _explain(work: Work, session: Session, why: str) -> None:
    outbox.tell_agent(work, session.id, decisions.DECISION, f"That message settles no card: {why}.")


def _names(cards: list[Card]) -> str:
    return ", ".join(f"C{card.id}" for card in cards[:5]) + (" is" if len(cards) == 1 else " are")
