"""The human takes consent back by saying so."""

from __future__ import annotations

from carnet.gate import decisions, lights, permits, speech
from carnet.language.retraction import Retraction
from carnet.sessions import turns
from carnet.sessions.work import Work
from carnet.store.lights import Light, Lights
from carnet.store.sessions import Session
from carnet.store.tasks import Tasks


def retract(work: Work, session: Session, retraction: Retraction) -> None:
    for permit in permits.unused_permits(work, session.id):
        if retraction.everything or speech.is_among(permit.kind, retraction.kinds):
            decisions.take_back(work, permit)
    for light in Lights(work.db).unexpired(work.now):
        if light.id in retraction.lights or (lights.is_active(work, light) and _hits(work, session, retraction, light)):
            lights.revoke(work, light.id, said_in=session.id)


def retract_this_turns_permits(work: Work, session: Session) -> bool:
    """For a bare no on the heels of a yes. True if there was one to take back."""
    turn = turns.running(work, session.id)
    if turn is None:
        return False
    fresh = [line for line in permits.unused_permits(work, session.id) if (line.decided_at or 0) >= turn.started_at]
    for permit in fresh:
        decisions.take_back(work, permit)
    return bool(fresh)


def _hits(work: Work, session: Session, retraction: Retraction, light: Light) -> bool:
    if light.project != session.project or light.session_id not in (None, session.id):
        return False
    if speech.is_among(light.kind, retraction.kinds):
        return True
    # A bare "wait" is about this session's work, not about what the person set for the project or for another's task.
    task = Tasks(work.db).find(light.task_id)
    return retraction.everything and session.id == (task.session_id if task else light.session_id)
