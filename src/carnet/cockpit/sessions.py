"""A session as pages name it."""

from __future__ import annotations

from typing import Literal

from carnet.core.events import FEEDBACK_MARK
from carnet.core.record import Record
from carnet.core.text import shorten
from carnet.language.translation import tr
from carnet.sessions import lifetime, turns
from carnet.sessions.work import Work
from carnet.store.messages import Message, Messages
from carnet.store.sessions import Session, Sessions
from carnet.store.tasks import Tasks

Activity = Literal["working", "idle", "ended"]


class Summary(Record):
    session: Session
    title: str
    activity: Activity


def activity_of(work: Work, session: Session) -> Activity:
    if not lifetime.is_alive(session, work.now):
        return "ended"
    return "working" if turns.running(work, session.id) else "idle"


def summarise(work: Work, session: Session) -> Summary:
    return Summary(session, _title(work, session), activity_of(work, session))


def live_sessions(work: Work) -> list[Summary]:
    summaries = (summarise(work, session) for session in Sessions(work.db).not_ended())
    return [summary for summary in summaries if summary.activity != "ended"]


def is_shown(message: Message) -> bool:
    """What Carnet itself told the agent already stands in the thread, as a receipt or a message."""
    is_feedback = message.origin == "machine" and FEEDBACK_MARK in message.text[:1000]
    return bool(message.text) and not is_feedback


def is_notification(message: Message) -> bool:
    """The host's own words to its agent, such as the end of a background job."""
    return message.origin == "machine" and message.channel == "host"


def _title(work: Work, session: Session) -> str:
    """Its latest request, which says more of a long session than its first."""
    recent = [one for one in Messages(work.db).recent(session.id, 10) if one.text and not is_notification(one)]
    for task_id in [*(message.task_id for message in recent), session.last_task_id]:
        if task := Tasks(work.db).find(task_id):
            return task.title
    return shorten(recent[-1].text, 80) if recent else tr("New session")
