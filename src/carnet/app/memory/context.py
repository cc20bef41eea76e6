"""What an agent is told of rules and memories."""

from __future__ import annotations

from carnet.sessions.work import Work
from carnet.store.messages import Message
from carnet.store.sessions import Session


def rules_for(work: Work, session: Session) -> str:
    return ""


def memories_for(work: Work, session: Session, message: Message) -> str:
    return ""
