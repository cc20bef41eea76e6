"""A message arrives, or the host's transcript tells who sent one."""

from __future__ import annotations

from carnet.app.visit import Visit
from carnet.core.events import FEEDBACK_MARK, MessageArrived, Sighting
from carnet.core.times import DAY
from carnet.sessions import messages, turns
from carnet.sessions.work import SYSTEM
from carnet.store.cards import Cards
from carnet.store.lights import Lights
from carnet.store.messages import Message
from carnet.store.sessions import Sessions


def handle(visit: Visit, event: MessageArrived | Sighting) -> None:
    if isinstance(event, Sighting):
        _sighted(visit, event)
    elif not visit.source.subagent:
        _arrived(visit, event)


def understand(visit: Visit, message: Message) -> None:
    """A person's message settles a card, answers a question, or is a request."""
    work = visit.work
    if message.may_be_human and _may_bear_on_consent(visit):
        from carnet.app import deciding
        from carnet.gate import hearing

        is_reply = hearing.hear(work, visit.session, message)
        deciding.carry_out(work, visit.session_id)
        if is_reply:
            return
    if visit.tracked and message.origin != "machine":
        from carnet.app.attention import turn_events
        from carnet.ledger import noting

        if not turn_events.hear(visit, message):
            noting.note_request(messages.as_its_sender(work) if message.may_be_human else work, visit.session, message)


def _arrived(visit: Visit, event: MessageArrived) -> None:
    from carnet.app.events import informing

    work = visit.work
    is_own_feedback = event.origin == "machine" and event.text.lstrip().startswith(FEEDBACK_MARK)
    if is_own_feedback and turns.running(work, visit.session_id):
        return
    if visit.session.run_id is not None:
        event = event.replace(origin="machine")  # Carnet wrote a run's prompt: it reuses its task and never consents.
    message = messages.note_arrival(work, visit.session_id, event)
    if message is not None:
        Sessions(work.db).update(visit.session_id, reminder_due=True, transcript_answer="")
        understand(visit, message)
    if event.takes_context:
        informing.remind(visit, message)


def _sighted(visit: Visit, sighting: Sighting) -> None:
    work = visit.work.acting_as(SYSTEM)
    message = messages.match_sighting(work, visit.session_id, sighting)
    if message is None:
        return
    if not message.may_be_human:
        _disown(visit, message)
    elif _may_bear_on_consent(visit):
        from carnet.app import deciding

        deciding.carry_out(work, visit.session_id)


def _disown(visit: Visit, message: Message) -> None:
    from carnet.app.attention import turn_events
    from carnet.gate import hearing
    from carnet.ledger import noting

    work = visit.work.acting_as(SYSTEM)
    hearing.disown(work, message)
    # A script's prompt is a request where the script asked for the ledger.
    if message.origin == "machine" or message.state == "recalled" or not visit.source.headless:
        noting.withdraw(work, message)
        turn_events.disown(work, message)


def _may_bear_on_consent(visit: Visit) -> bool:
    """Spares most messages the loading of the gate."""
    work = visit.work
    return Cards(work.db).any_since(visit.session_id, work.now - DAY) or bool(Lights(work.db).unexpired(work.now))
