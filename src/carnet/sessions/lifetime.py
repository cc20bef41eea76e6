"""When a session begins, lives and ends."""

from __future__ import annotations

from carnet.core.errors import NotFound, Refused
from carnet.core.events import Source
from carnet.core.times import DAY
from carnet.language.translation import tr
from carnet.sessions import processes, turns
from carnet.sessions.projects import project_of
from carnet.sessions.work import Work
from carnet.store.sessions import Session, Sessions

# How long a session whose process is unknown may stay silent before it counts as dead.
SILENCE = DAY


def is_alive(session: Session, now: float) -> bool:
    if session.ended_at is not None:
        return False
    if session.run_id is not None:
        return True  # A run on hold has no process, and keeps its tasks.
    if session.pid is not None and processes.is_in_sight(session.pid_birth):
        return processes.is_running(session.pid, session.pid_birth)
    return now - session.seen_at < SILENCE


def is_guest(session: Session, source: Source) -> bool:
    """A script resumed, in a process of its own, a session that is still open in front of the person."""
    if not source.headless or session.headless or session.ended_at is not None or source.pid == session.pid:
        return False
    return session.pid is None or processes.is_running(session.pid, session.pid_birth)


def begin(work: Work, source: Source) -> Session:
    session = Sessions(work.db).insert(
        host=source.host,
        external_id=source.session,
        project=project_of(source.cwd),
        cwd=source.cwd,
        headless=source.headless,
        started_at=work.now,
        seen_at=work.now,
    )
    work.record("session.started", session_id=session.id)
    return session


def touch(work: Work, session: Session, source: Source) -> Session:
    """Notes that the session just spoke, which also revives one that had ended."""
    changes: dict[str, object] = {"seen_at": max(work.now, session.seen_at), "ended_at": None}
    if not is_guest(session, source):
        changes |= {"headless": source.headless, "cwd": source.cwd or session.cwd}
        if source.cwd and not session.cwd:
            changes["project"] = project_of(source.cwd)  # Until now it was a guess.
        if source.transcript and not source.subagent:
            changes["transcript"] = source.transcript
        if not source.headless:
            changes["run_id"] = None  # The person has taken the conversation over.
        process = processes.look_up(source.pid) if source.pid else None
        if process is not None:
            changes |= {"pid": process.pid, "pid_birth": process.birth}
        elif session.pid is not None and not processes.is_running(session.pid, session.pid_birth):
            changes |= {"pid": None, "pid_birth": None}
    if session.ended_at is not None:
        work.record("session.resumed", session_id=session.id)
    return Sessions(work.db).update(session.id, **changes)


def end(work: Work, session: Session) -> None:
    if turn := turns.running(work, session.id):
        turns.end(work, turn, "lost")
    Sessions(work.db).update(session.id, ended_at=work.now)
    work.record("session.ended", session_id=session.id)


def find_session(work: Work, name: str) -> Session:
    """By the host's own id, or the start of it."""
    found = Sessions(work.db).starting_with(name) if name else []
    exact = [session for session in found if session.external_id == name]
    if not found:
        raise NotFound(tr("There is no session {name}. `carnet sessions` shows them.", name=name))
    if len(found) > 1 and not exact:
        raise Refused(tr("Several sessions start with {name}. Give more of the id.", name=name))
    return (exact or found)[0]
