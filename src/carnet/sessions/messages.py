"""Storing messages, and learning later who really sent them."""

from __future__ import annotations

from carnet.core.events import MessageArrived, Origin, Sighting
from carnet.core.times import DAY
from carnet.sessions import turns
from carnet.sessions.work import Actor, Work
from carnet.store.messages import Channel, Message, Messages
from carnet.store.sessions import Turns

# How far apart, in seconds, a message and the host's row about it are normally stamped.
STAMP_SLACK = 10
# Where a host cannot mark what was pasted, only a message this short, of one paragraph, is taken as typed.
SHORT_MESSAGE = 400


def note_arrival(work: Work, session_id: int, event: MessageArrived) -> Message | None:
    """Stores a message from the host, in the turn that it joins or begins. None if it is already stored."""
    if event.key is not None and (known := Messages(work.db).by_key(session_id, event.key)):
        if not _is_said_again(work, known, event):
            return None
        Messages(work.db).update(known.id, host_key=None)
    turn = turns.running(work, session_id)
    if turn and event.turn_key and turn.host_key not in (None, event.turn_key):
        turns.end(work, turn, "lost")
        turn = None
    waits = turn is not None and event.may_queue
    if turn is None:
        turn = turns.begin(work, session_id, event.turn_key)
    elif turn.host_key is None and event.turn_key:
        Turns(work.db).update(turn.id, host_key=event.turn_key)
    text = work.scrub(event.text)
    typed = event.typed and (text if event.typed == event.text else work.scrub(event.typed))
    state = "queued" if waits else "read"
    return _store(
        work, session_id, event.origin, "host", turn_id=turn.id, host_key=event.key, state=state, text=text, typed=typed
    )


def note_sent(work: Work, session_id: int, text: str, origin: Origin, channel: Channel) -> Message:
    """Stores a message that Carnet itself will carry to the agent."""
    turn = turns.running(work, session_id)
    return _store(work, session_id, origin, channel, turn_id=turn and turn.id, state="queued", text=work.scrub(text))


def match_sighting(work: Work, session_id: int, sighting: Sighting) -> Message | None:
    """Applies the host's own record to the message that it is about, and returns that message as it now stands."""
    candidates = Messages(work.db).awaiting_sighting(session_id, work.now - 7 * DAY)
    if not candidates:
        return None
    text = work.scrub(sighting.text).strip()
    alike = [message for message in candidates if message.text.strip() == text]
    if not alike:
        return None
    if sighting.recalled:  # What the model has read cannot be taken back, if the same words still wait.
        alike = [message for message in alike if message.state == "queued"] or alike
    # Only rows written after a message's own hook get here. One row vouches for one message, the oldest that fits.
    timely = (message for message in alike if abs(message.at - (sighting.at or 0)) <= STAMP_SLACK)
    message = next(timely, alike[0])
    origin = sighting.origin if message.origin == "unverified" else message.origin
    state = "recalled" if sighting.recalled else "read"
    work.record("message.sighted", session_id=session_id, ref=message.id, origin=origin, state=state)
    return Messages(work.db).update(message.id, sighted=True, origin=origin, state=state)


def can_consent(message: Message) -> bool:
    """Whether its own words can be told from what was pasted. Its origin is checked apart, when consent is used."""
    if message.typed is not None:
        return True
    text = message.text.strip()
    return len(text) <= SHORT_MESSAGE and all(line.strip() for line in text.split("\n"))


def is_proven(message: Message | None) -> bool:
    return message is not None and message.origin == "human" and message.state != "recalled"


def as_its_sender(work: Work) -> Work:
    """For what the human does by typing a message."""
    return work.acting_as(Actor("human", "message"))


def _is_said_again(work: Work, known: Message, event: MessageArrived) -> bool:
    """A key made from a turn's id tells a second delivery only until that turn has been answered."""
    turn = Turns(work.db).find(known.turn_id)
    return event.turn_key is not None and turn is not None and turn.ending in ("stop", "let_go")


def _store(work: Work, session_id: int, origin: Origin, channel: Channel, **fields: object) -> Message:
    message = Messages(work.db).insert(session_id=session_id, at=work.now, origin=origin, channel=channel, **fields)
    sender = as_its_sender(work) if channel == "host" and message.may_be_human else work
    sender.record("message.arrived", session_id=session_id, ref=message.id, origin=origin, channel=channel)
    return message
