"""A tool is about to run, or has run."""

from __future__ import annotations

from carnet.app.visit import Visit, marked
from carnet.core.actions import ToolCall
from carnet.core.events import HooksSwitchedOff, ToolFinished, ToolStarting
from carnet.sessions import turns
from carnet.store.lights import Uses
from carnet.store.outbox import Outbox
from carnet.store.sessions import Sessions


def handle(visit: Visit, event: ToolStarting | ToolFinished | HooksSwitchedOff) -> None:
    if isinstance(event, ToolStarting):
        _starting(visit, event.call)
    elif isinstance(event, ToolFinished):
        _finished(visit, event)
    else:
        from carnet.app.gating import refuse_switching_off

        refuse_switching_off(visit, event.path)


def _starting(visit: Visit, call: ToolCall) -> None:
    from carnet.app.judging import judge

    work, session = visit.work, visit.session
    if not visit.source.subagent:
        turns.current(work, session.id)
    verdict = judge(work, call, session.project, session.host, session.external_id, visit.environ)
    if verdict.level != "free":
        from carnet.app.gating import guard

        guard(visit, call, verdict)
    elif verdict.only_agent_verbs:
        visit.decide("allow")
    if visit.reply.decision != "deny" and not verdict.only_agent_verbs:
        from carnet.app.attention import tool_events

        Sessions(work.db).update(session.id, last_tool_at=work.now)
        tool_events.tool_starting(visit, call)


def _finished(visit: Visit, event: ToolFinished) -> None:
    from carnet.app.attention import tool_events

    work = visit.work
    tool_events.tool_finished(visit, event.call)
    if event.failed and Uses(work.db).any_of(visit.session_id):
        from carnet.gate import asks, permits

        if permits.give_back(work, visit.session_id, asks.call_key(event.call)) and event.takes_context:
            visit.add_context(marked("That push failed, so its approval still stands."))
    if visit.source.subagent:
        return
    # A host hands the model what is queued together with the next tool result.
    turns.deliver_queued(work, visit.session_id)
    if event.takes_context and Outbox(work.db).pending(visit.session_id):
        from carnet.app.events import informing

        visit.add_context(informing.take_news(visit))
        informing.show_alerts(visit)
