"""What an agent and its human are told when a reply can carry it."""

from __future__ import annotations

import time

from carnet.app.visit import Visit, marked
from carnet.core.text import visible
from carnet.language.translation import tr
from carnet.sessions import outbox
from carnet.store.messages import Message
from carnet.store.sessions import Sessions

BRIEFING = (
    "Restate a simple request in 1-3 lines as you do it; only for several points or real ambiguity, `propose PLAN`. "
    "Other verbs: ask, split, note, remember, recall, `rule propose` (when told how to work), `secret ask`."
)
THROUGH_MCP = "Run them through the carnet MCP tools."


def remind(visit: Visit, message: Message | None = None) -> None:
    """The queue, with the rules once per context and the memories that bear on `message`; then the news."""
    work, session = visit.work, visit.session
    if visit.paused_until is not None and not visit.source.headless:
        until = time.strftime("%Y-%m-%d %H:%M", time.localtime(visit.paused_until))
        visit.add_notice(tr("Carnet is paused until {until}. `carnet resume` ends the pause.", until=until))
        visit.add_context(marked(f"Paused by the human until {until}: nothing to file. Mention it in one line."))
    if visit.tracked:
        from carnet.app.memory import context as memory
        from carnet.ledger import ownership, reminder

        ownership.close_dead(work, session.project)
        briefing = f"{BRIEFING} {THROUGH_MCP}" if visit.profile.files_by_mcp else BRIEFING
        visit.add_context(reminder.remind(work, session, visit.command, "" if session.briefed else briefing))
        if not session.briefed:
            visit.add_context(memory.rules_for(work, session))
            Sessions(work.db).update(session.id, briefed=True)
        if request := _request_in(visit, message, is_first=not session.briefed):
            visit.add_context(memory.memories_for(work, session, request))
    elif session.reminder_due:
        Sessions(work.db).update(session.id, reminder_due=False)
    visit.add_context(take_news(visit))
    show_alerts(visit)


def _request_in(visit: Visit, message: Message | None, *, is_first: bool) -> Message | None:
    """A machine's message asks for nothing, except the prompt that opens a run, which stands for its task."""
    if message is None or message.origin != "machine":
        return message
    if visit.session.run_id is None or not is_first:
        return None
    from carnet.app.runs.events import request_of

    return message.replace(text=request_of(visit.work, visit.session), typed=None)


def take_news(visit: Visit) -> str:
    """What waits in the outbox for this agent. The caller must get it there."""
    items = outbox.for_agent(visit.work, visit.session_id)
    outbox.mark_delivered(visit.work, items)
    changed = [item.text for item in items if item.reason == outbox.TASK_CHANGED]
    lines = [item.text for item in items if item.reason != outbox.TASK_CHANGED]
    if changed:
        rest = f"; +{len(changed) - 8} more" if len(changed) > 8 else ""
        lines.append(f"The human changed: {'; '.join(changed[-8:])}{rest}")
    return marked("\n".join(lines))


def show_alerts(visit: Visit) -> None:
    if visit.profile.shows_notices and not visit.source.headless:
        items = outbox.for_terminal(visit.work, visit.session_id)
        outbox.mark_delivered(visit.work, items)
        for text in list(dict.fromkeys(item.text for item in items))[-5:]:
            visit.add_notice(f"Carnet: {visible(text)}")
