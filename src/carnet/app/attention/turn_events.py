"""Attention's part in messages and stops."""

from __future__ import annotations

from carnet.app.visit import Visit
from carnet.sessions.work import Work
from carnet.store.messages import Message
from carnet.store.sessions import Turn


def hear(visit: Visit, message: Message) -> bool:
    """True if the message only answers a question, and so makes no task."""
    return False


def disown(work: Work, message: Message) -> None:
    """The message proved to be a machine's, or was taken back."""


def objections(visit: Visit, body: str) -> list[str]:
    """What in the answer keeps the agent from stopping."""
    return []


def turn_ended(visit: Visit, turn: Turn) -> None:
    """The stop was accepted; `turn.answer` is what the agent said."""


def turn_cut_short(visit: Visit, turn: Turn) -> None:
    """After an interrupt or an API error."""


def stopping(visit: Visit, turn: Turn, body: str) -> None:
    """The agent wants to stop, and may yet be blocked."""
