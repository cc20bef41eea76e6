"""Which period the digest covers, so that the person gets one per absence."""

from __future__ import annotations

from carnet.attention import presence
from carnet.core.times import DAY
from carnet.sessions.work import Work
from carnet.store.inbox import HumanHistory
from carnet.store.questions import Question, Questions

_GIVEN = "digest.given"


def unread_answers(work: Work) -> list[Question]:
    """What the pilot has answered since the last digest."""
    given = HumanHistory(work.db).latest(_GIVEN)
    return Questions(work.db).closed_as("pilot", given.at if given else 0)


def start(work: Work) -> float:
    """The start of the absence that has yet to be told, else that of the last digest."""
    if unread := unread_answers(work):
        first = unread[0].closed_at or 0
        given = HumanHistory(work.db).latest(_GIVEN)
        return max(presence.last_seen(work, first), given.at if given else 0) or first - DAY
    now, given = presence.presence(work), HumanHistory(work.db).latest(_GIVEN)
    if now.away and now.last_seen:
        return now.last_seen
    return float(given.detail["since"]) if given else work.now - DAY


def mark_given(work: Work, since: float) -> None:
    work.record(_GIVEN, since=since)
