"""A turn runs from a prompt or a wake-up to an accepted stop or an interrupt."""

from __future__ import annotations

from carnet.sessions.work import Work
from carnet.store.messages import Messages
from carnet.store.sessions import Ending, Turn, Turns


def running(work: Work, session_id: int) -> Turn | None:
    turn = Turns(work.db).latest(session_id)
    return turn if turn and turn.ended_at is None else None


def last_ended(work: Work, session_id: int) -> Turn | None:
    turn = Turns(work.db).latest(session_id)
    return Turns(work.db).before(turn) if turn and turn.ended_at is None else turn


def current(work: Work, session_id: int) -> Turn:
    """The running turn. Hosts do not announce every turn, so any sign of work begins one."""
    return running(work, session_id) or begin(work, session_id)


def latest(work: Work, session_id: int) -> Turn:
    """The running turn, else the last one: for work in the background, which begins none."""
    return Turns(work.db).latest(session_id) or begin(work, session_id)


def begin(work: Work, session_id: int, host_key: str | None = None) -> Turn:
    turn = Turns(work.db).insert(session_id=session_id, host_key=host_key, started_at=work.now)
    work.record("turn.started", session_id=session_id, ref=turn.id)
    deliver_queued(work, session_id)
    return turn


def end(work: Work, turn: Turn, ending: Ending) -> None:
    Turns(work.db).update(turn.id, ended_at=work.now, ending=ending)
    work.record("turn.ended", session_id=turn.session_id, ref=turn.id, ending=ending)


def deliver_queued(work: Work, session_id: int) -> None:
    """The model has read what waited in the host's own queue."""
    for message in Messages(work.db).queued(session_id):
        if message.channel == "host":
            Messages(work.db).update(message.id, state="read")
            work.record("message.read", session_id=session_id, ref=message.id)
