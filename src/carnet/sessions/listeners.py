"""One listener per session and purpose: bounded, and ending with its host."""

from __future__ import annotations

import os
from typing import Literal

from carnet.core.times import DAY, HOUR
from carnet.sessions import processes
from carnet.sessions.lifetime import is_alive
from carnet.sessions.work import Work
from carnet.store.listeners import Listeners
from carnet.store.sessions import Session

Purpose = Literal["wake", "dialog"]
LONGEST = 12 * HOUR


def may_go_on(work: Work, session: Session, purpose: Purpose, name: str) -> bool:
    """Registers the listener at its first call. False once it must end."""
    listeners = Listeners(work.db)
    if session.headless or not is_alive(session, work.now):
        return False
    mine = listeners.named(session.id, name)
    if mine is None:
        listeners.forget_before(work.now - DAY)
        process = processes.look_up(os.getpid())
        mine = listeners.insert(
            session_id=session.id,
            purpose=purpose,
            name=name,
            pid=os.getpid(),
            pid_birth=process and process.birth,
            started_at=work.now,
        )
        work.record("listener.started", session_id=session.id, purpose=purpose)
    return mine == listeners.newest(session.id, purpose) and work.now - mine.started_at < LONGEST


def is_listening(work: Work, session_id: int, purpose: Purpose) -> bool:
    listener = Listeners(work.db).newest(session_id, purpose)
    return listener is not None and processes.is_running(listener.pid, listener.pid_birth)
