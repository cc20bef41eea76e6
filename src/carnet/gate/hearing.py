"""What a typed message does to cards, permits and green lights."""

from __future__ import annotations

from carnet.gate import decisions, lights, permits
from carnet.gate.cards import pending_lines
from carnet.language.phrases import word_set
from carnet.language.replies import ReplyReading, read_reply
from carnet.language.retraction import Retraction, read_retraction
from carnet.language.words import split_words
from carnet.sessions import outbox, turns
from carnet.sessions.messages import as_its_sender, can_consent
from carnet.sessions.work import Work
from carnet.store.cards import Card, Cards, Line, Lines
from carnet.store.lights import Lights
from carnet.store.messages import Message, Messages
from carnet.store.sessions import Session

# How a mere explanation starts.
_EXPLAINS = word_set("not pas because parce car since too trop it that this c ce ca wrong mauvais mauvaise")


class Unsettled(Exception):
    """A yes or no that settles nothing, and why."""


def hear(work: Work, session: Session, message: Message) -> bool:
    """True if the message is a reply to a card or a revocation, and so makes no task."""
    work = as_its_sender(work)
    retraction = read_retraction(message.own_words)
    if retraction:
        _take_back(work, session, retraction)
    cards = Cards(work.db).open(work.now, session.id)
    reading = read_reply(message.own_words)
    if reading.verdict == "other" or not (cards or reading.refs):
        if cards and reading.why_not:
            _explain(work, session, f"{reading.why_not.rstrip('.')}. {_names(cards)} still open")
        return bool(retraction and retraction.lights) and len(message.text.split()) <= 6
    try:
        lines = _numbered(work, session, reading) if reading.refs else _just_asked(work, message, cards)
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


def _take_back(work: Work, session: Session, retraction: Retraction) -> None:
    def is_named(kind: str) -> bool:
        # "Don't push" is about every sort of push, a forced one included.
        return kind in retraction.kinds or (kind in permits.PUSH_KINDS and "git.push" in retraction.kinds)

    def is_meant(kind: str) -> bool:
        return retraction.everything or is_named(kind)

    for permit in permits.unused_permits(work, session.id):
        if is_meant(permit.kind):
            decisions.take_back(work, permit)
    for light in Lights(work.db).unexpired(work.now):
        own = light.session_id == session.id or (light.session_id is None and light.project == session.project)
        # A bare "wait" is about the work at hand, not about what the person set for the whole project.
        meant = is_named(light.kind) if light.scope == "project" else is_meant(light.kind)
        if light.id in retraction.lights or (own and meant):
            lights.revoke(work, light.id)


def _numbered(work: Work, session: Session, reading: ReplyReading) -> list[Line]:
    lines: dict[int, Line] = {}
    for card_id, number in reading.refs:
        card = Cards(work.db).find(card_id)
        if card is None or card.session_id != session.id:
            raise Unsettled(f"this session has no card C{card_id}")
        changeable = "refused" if reading.verdict == "yes" else "approved"
        named = [line for line in pending_lines(work, card) if number in (None, line.number)] or [
            line
            for line in Lines(work.db).of_card(card_id)
            if number in (None, line.number) and line.state == changeable
        ]
        if not named:
            raise Unsettled(f"nothing of C{card_id} that it names is open")
        lines |= {line.id: line for line in named}
    return list(lines.values())


def _just_asked(work: Work, message: Message, cards: list[Card]) -> list[Line]:
    """The lines that a reply with no number is about."""
    from carnet.language.answers import asks_something_else

    turn = turns.last_ended(work, message.session_id)
    asked = [card for card in cards if turn and card.asked_turn_id == turn.id]
    needs_number = f'{_names(cards)} still open; the human can reply with its number, as in "yes {cards[-1].id}"'
    if turn is None or turn.ended_at is None or len(asked) != 1:
        raise Unsettled(f"it is not about the one card of the turn that just ended. {needs_number}")
    earlier = [other for other in Messages(work.db).since(message.session_id, turn.ended_at) if other.id < message.id]
    running = turns.running(work, message.session_id)
    began_before = running is not None and running.started_at < message.at
    if message.at < turn.ended_at or began_before or any(other.turn_id != turn.id for other in earlier):
        raise Unsettled(f"it does not directly follow the card. {needs_number}")
    if turn.ending not in ("stop", "let_go") or asks_something_else(turn.answer, asked[0].id):
        raise Unsettled(f"your last answer did not end on the card alone. {needs_number}")
    return [line for line in pending_lines(work, asked[0]) if line.created_at <= turn.ended_at]


def _settle(work: Work, session: Session, message: Message, reading: ReplyReading, lines: list[Line]) -> None:
    lines = [line for line in lines if line.created_at <= message.at]
    if not lines:
        raise Unsettled("the card was raised after it")
    if reading.verdict == "no":
        for line in lines:
            decisions.refuse(work, line, reading.reason, message=message)
        return
    if message.channel == "chip" or not can_consent(message):
        raise Unsettled("those are not provably the human's own words")
    meant = [line for line in lines if _is_named(line, reading.names_kinds)]
    if not meant:
        raise Unsettled("it names another action than the card's")
    for line in meant:
        if line.by_words:
            decisions.approve(work, line, message=message)
        else:
            text = f"{line.label} cannot pass on a typed yes: it needs `carnet approve {line.label}` or the cockpit."
            outbox.tell_agent(work, session.id, decisions.DECISION, text)


def _is_named(line: Line, kinds: tuple[str, ...]) -> bool:
    """ "Yes, push it" is no yes to the line that sends a mail."""
    return not kinds or line.kind == "plan" or any(line.kind.startswith(kind) for kind in kinds)


def _explain(work: Work, session: Session, why: str) -> None:
    outbox.tell_agent(work, session.id, decisions.DECISION, f"That message settles no card: {why}.")


def _names(cards: list[Card]) -> str:
    return ", ".join(f"C{card.id}" for card in cards[:5]) + (" is" if len(cards) == 1 else " are")
