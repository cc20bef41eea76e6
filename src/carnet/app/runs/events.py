"""A launched host's hooks meet their run."""

from __future__ import annotations

from carnet.sessions.work import Work
from carnet.store.sessions import Session


def join_run(work: Work, session: Session, run_id: str) -> Session:
    """Called at every hook whose environment names a run."""
    return session
