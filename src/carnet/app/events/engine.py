"""From a decoded payload to its reply, in one transaction."""

from __future__ import annotations

import os
from collections.abc import Mapping

from carnet.app.carnet import Carnet
from carnet.app.visit import Visit, wants_ledger
from carnet.core import events
from carnet.core.events import Delivery, Event, Reply, Source
from carnet.core.launching import RUN_VARIABLE
from carnet.sessions import lifetime, turns
from carnet.sessions.work import Work
from carnet.store import deliveries, spool
from carnet.store.history import History
from carnet.store.sessions import Sessions

# These may come after a session's end, as may a payload with no event, and do not revive it.
_TRAILING = (events.SessionEnded, events.Interrupted, events.Listening)


class _Rehearsed(Exception):
    """Carries a reply out of a transaction that must leave no trace."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply


def handle(carnet: Carnet, delivery: Delivery, environ: Mapping[str, str]) -> Reply:
    """`environ` is the hook's own, which is not this process's when the cockpit answers."""
    if not delivery.source.session:
        delivery = _in_a_session_of_its_own(delivery)
        if not delivery.events:
            return Reply()
    if spool.waiting(carnet.home):
        from carnet.app.events.outage import take_in_spool

        take_in_spool(carnet)
    delivery_id = None if delivery.waits else environ.get(events.DELIVERY_VARIABLE)
    try:
        with carnet.writing() as work:
            if delivery_id and (given := deliveries.recall_reply(work.db, delivery_id)):
                return given
            reply = _answer(work, delivery, environ)
            if any(isinstance(event, events.Stopping) and event.tentative for event in delivery.events):
                raise _Rehearsed(reply.replace(notice=""))
            if delivery_id:
                deliveries.keep_reply(work.db, delivery_id, reply, work.now)
            has_launched = bool(History(work.db).of_kind("run.queued", work.now, work.now))
    except _Rehearsed as rehearsed:
        return rehearsed.reply
    spool.end_trouble(carnet.home)
    if has_launched:
        from carnet.app.upkeep import start_runs

        start_runs(carnet)
    return reply


def open_visit(work: Work, source: Source, environ: Mapping[str, str], *, wanted: bool) -> Visit:
    known = Sessions(work.db).by_external_id(source.host, source.session)
    session = lifetime.touch(work, known or lifetime.begin(work, source), source)
    if RUN_VARIABLE in environ:
        from carnet.app.runs.events import join_run

        session = join_run(work, session, environ[RUN_VARIABLE])
    if known and known.ended_at is not None:
        from carnet.ledger.ownership import regain

        regain(work, session)
    return Visit(work, session, source, environ, wanted=wanted)


def catch_up(visit: Visit) -> None:
    """Reads what the host's transcript has gained: it proves origins, and on some hosts holds the messages."""
    work, session = visit.work, visit.session
    if visit.source.subagent and visit.source.transcript != session.transcript:
        return
    reading = work.hosts.hooks(session.host).read_transcript(visit.source, session.transcript_cursor)
    if reading.cursor != session.transcript_cursor:
        Sessions(work.db).update(session.id, transcript_cursor=reading.cursor)
    for event in reading.events:
        dispatch(visit, event)
    if reading.answer is not None:
        Sessions(work.db).update(session.id, transcript_answer=work.scrub(reading.answer))


def dispatch(visit: Visit, event: Event) -> None:
    """Each handler is imported only when its event comes, since a hook pays for every module that it loads."""
    match event:
        case events.ToolStarting() | events.ToolFinished() | events.HooksSwitchedOff():
            from carnet.app.events import tools

            tools.handle(visit, event)
        case events.MessageArrived() | events.Sighting():
            from carnet.app.events import messages

            messages.handle(visit, event)
        case events.Stopping() | events.Interrupted():
            from carnet.app.events import stops

            stops.handle(visit, event)
        case events.SessionStarted() | events.SessionEnded() | events.ContextWanted() | events.Listening():
            from carnet.app.events import presence

            presence.handle(visit, event)
        case events.DialogOpened() | events.DialogClosed():
            from carnet.app.attention import dialogs

            dialogs.handle(visit, event)
        case events.Delivered():
            turns.current(visit.work, visit.session_id)
            turns.deliver_queued(visit.work, visit.session_id)


def _in_a_session_of_its_own(delivery: Delivery) -> Delivery:
    """A payload cut off before its session's id may still hold a request, which is kept, unowned."""
    arrivals = [
        event.replace(takes_context=False) for event in delivery.events if isinstance(event, events.MessageArrived)
    ]
    source = delivery.source.replace(session=f"unknown-{os.urandom(4).hex()}", transcript=None, pid=None)
    return Delivery(source, (*arrivals, events.SessionEnded()) if arrivals else ())


def _answer(work: Work, delivery: Delivery, environ: Mapping[str, str]) -> Reply:
    source = delivery.source
    wanted = wants_ledger(source, environ)
    known = Sessions(work.db).by_external_id(source.host, source.session)
    has_ended = known is not None and known.ended_at is not None
    if has_ended and all(isinstance(event, _TRAILING) for event in delivery.events):
        return Reply()
    if delivery.events and all(isinstance(event, events.Listening) for event in delivery.events):
        if known is None:
            return Reply()
        visit = Visit(work, known, source, environ, wanted=wanted)  # A listener's polling is no sign of life.
    else:
        visit = open_visit(work, source, environ, wanted=wanted)
        catch_up(visit)
    for event in delivery.events:
        dispatch(visit, event)
    return visit.reply
