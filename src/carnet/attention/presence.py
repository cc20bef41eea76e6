"""Whether the person is there, read from what they last did."""

from __future__ import annotations

from carnet.core.record import Record
from carnet.core.times import MINUTE
from carnet.sessions.work import Work
from carnet.store.inbox import HumanHistory, HumanMessages

AWAY_AFTER = 15 * MINUTE


class Presence(Record):
    away: bool
    declared: bool  # They said so, with `carnet away`.
    last_seen: float  # When they said so, else their last message or gesture; 0 if there has been none.


def presence(work: Work) -> Presence:
    """A declared absence lasts until `back` or a message, so that a decision taken from a phone does not end it."""
    history = HumanHistory(work.db)
    left, returned = history.latest("presence.away"), history.latest("presence.back")
    if left and left.at > max(_last_message(work, float("inf")), returned.at if returned else 0):
        return Presence(away=True, declared=True, last_seen=left.at)
    seen = last_seen(work, float("inf"))
    return Presence(away=work.now - seen >= AWAY_AFTER, declared=False, last_seen=seen)


def last_seen(work: Work, before: float) -> float:
    wrote_at = _last_message(work, before)
    gesture = HumanHistory(work.db).last_gesture(wrote_at, before)
    return gesture.at if gesture else wrote_at


def leave(work: Work) -> None:
    work.require_human()
    work.record("presence.away")


def come_back(work: Work) -> None:
    work.require_human()
    work.record("presence.back")


def _last_message(work: Work, before: float) -> float:
    message = HumanMessages(work.db).last(before)
    return message.at if message else 0
