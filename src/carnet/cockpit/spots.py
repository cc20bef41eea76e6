"""Links to an exact spot in a thread."""

from __future__ import annotations

from carnet.app.attention.notifying import path_of
from carnet.attention.rows import Row
from carnet.sessions.work import Work
from carnet.store.messages import Messages
from carnet.store.tasks import Tasks

# A thread draws these rows as they are. The other subjects have a block of their own there, or a task's message.
DRAWN_AS_ROWS = ("blocked", "alert")


def in_thread(session_id: int, anchor: str, moment: float) -> str:
    """A long thread is cut, so the link says how far back it must go."""
    return f"/threads/{session_id}?since={int(moment)}#{anchor}"


def anchor_of(row: Row) -> str:
    return row.anchor or f"row-{row.id}"


def of_row(work: Work, row: Row) -> str:
    """Empty if the row is all there is to see."""
    if row.session and (row.anchor or (row.subject in DRAWN_AS_ROWS and not row.filed)):
        if row.section == "needs_you" and not row.filed:  # A thread always goes back to what waits.
            return f"/threads/{row.session.id}#{anchor_of(row)}"
        return in_thread(row.session.id, anchor_of(row), row.since if row.anchor else row.at)
    task = Tasks(work.db).find(row.task_id)
    if task and (message := Messages(work.db).find(task.message_id)):
        return in_thread(message.session_id, f"message-{message.id}", message.at)
    path = "/settings#lights" if row.reason == "green_light" else path_of(row)
    return "" if path == "/inbox" else path
