"""A session starts, ends, is about to call its model, or waits to be woken."""

from __future__ import annotations

from carnet.app.events import informing
from carnet.app.visit import Visit
from carnet.core.events import ContextWanted, Listening, SessionEnded, SessionStarted
from carnet.sessions import lifetime, outbox, turns
from carnet.store.messages import Messages
from carnet.store.sessions import Sessions


def handle(visit: Visit, event: SessionStarted | SessionEnded | ContextWanted | Listening) -> None:
    if visit.source.subagent and not isinstance(event, Listening):
        return
    match event:
        case SessionStarted():
            _started(visit, event)
        case SessionEnded():
            _ended(visit)
        case ContextWanted():
            _context_wanted(visit)
        case Listening():
            _listening(visit, event)


def _started(visit: Visit, event: SessionStarted) -> None:
    work, session = visit.work, visit.session
    if lifetime.is_guest(session, visit.source):
        return
    if event.reason == "clear" and session.pid is not None:
        from carnet.ledger.ownership import close_session

        for cleared in Sessions(work.db).of_process(session.pid, session.pid_birth):
            if cleared.id != session.id and cleared.ended_at is None:
                close_session(work, cleared)
    Sessions(work.db).update(session.id, briefed=False, reminder_due=True)
    if event.takes_context:
        informing.remind(visit)


def _ended(visit: Visit) -> None:
    from carnet.ledger.ownership import close_session

    session = visit.session
    if session.run_id is None and not lifetime.is_guest(session, visit.source):
        close_session(visit.work, session)


def _context_wanted(visit: Visit) -> None:
    if visit.session.reminder_due:
        latest = Messages(visit.work.db).recent(visit.session_id, 1)
        informing.remind(visit, latest[0] if latest else None)
    else:
        visit.add_context(informing.take_news(visit))


def _listening(visit: Visit, event: Listening) -> None:
    from carnet.sessions import listeners

    work = visit.work
    if not listeners.may_go_on(work, visit.session, "wake" if event.dialog is None else "dialog", event.listener):
        return
    if event.dialog is not None:
        from carnet.app.attention import dialogs

        dialogs.listen(visit, event.dialog)
    elif turns.running(work, visit.session_id) or not any(
        item.wakes for item in outbox.for_agent(work, visit.session_id)
    ):
        visit.decide("wait")
    else:
        turn = turns.begin(work, visit.session_id)
        work.record("session.woken", ref=turn.id)
        visit.add_context(informing.take_news(visit))
        informing.remind(visit)
        visit.decide("wake", visit.reply.context)
        visit.reply = visit.reply.replace(context="")
