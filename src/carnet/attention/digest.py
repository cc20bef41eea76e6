"""Which period the digest covers, so that the person gets one per absence."""

from __future__ import annotations

from carnet.attention import presence
from carnet.core.times import DAY
from carnet.sessions.work import Work
from carnet.store.inbox import HumanHistory
from carnet.store.questions import Question, Questions


def unread_answers(work: Work) -> list[Question]:
    """What the pilot has answered since the last digest."""
    return Questions(work.db).closed_as("pilot", _told_until(work))


def untold_since(work: Work) -> float | None:
    """The start of an absence that no digest has covered: a declared one, or one in which the pilot answered."""
    told_until, starts = _told_until(work), []
    if (left := HumanHistory(work.db).latest("presence.away")) and left.at > told_until:
        starts.append(left.at)
    if unread := unread_answers(work):
        first = unread[0].closed_at or 0
        starts.append(max(presence.last_seen(work, first), told_until) or first - DAY)
    return min(starts, default=None)


def start(work: Work) -> float:
    """Of the absence that has yet to be told, else of the present one, else of the last digest."""
    if (untold := untold_since(work)) is not None:
        return untold
    person, given = presence.presence(work), HumanHistory(work.db).last_digest()
    if person.away and person.last_seen:
        return person.last_seen
    return float(given.detail["since"]) if given else work.now - DAY


def mark_given(work: Work, since: float, message_id: int | None = None) -> None:
    """One given in reply to a message is owed again if that message proves to be a machine's."""
    work.record("digest.given", ref=message_id, since=since)


def _told_until(work: Work) -> float:
    given = HumanHistory(work.db).last_digest()
    return given.at if given else 0
