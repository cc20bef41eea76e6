"""What must reach an agent at its next hook, or the human where they are."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

from carnet.sessions import turns
from carnet.sessions.work import Work
from carnet.store.messages import Messages
from carnet.store.outbox import Item, Outbox

# These travel inside the reminder when there is one, within its budget.
TASK_CHANGED = "task_changed"


def tell_agent(
    work: Work,
    session_id: int,
    reason: str,
    text: str,
    *,
    wakes: bool = False,
    task_id: int | None = None,
    message_id: int | None = None,
) -> None:
    """`wakes` asks that an idle agent be woken for it, where the host allows."""
    item = Outbox(work.db).insert(
        audience="agent",
        reason=reason,
        text=text,
        session_id=session_id,
        task_id=task_id,
        message_id=message_id,
        wakes=wakes,
        at=work.now,
    )
    work.record("outbox.queued", session_id=session_id, ref=item.id)


def alert_human(
    work: Work,
    section: Literal["heads_up", "errors"],
    reason: str,
    text: str,
    *,
    session_id: int | None = None,
    task_id: int | None = None,
) -> None:
    """For the inbox, and for the terminal of the session that it is about."""
    item = Outbox(work.db).insert(
        audience=section, reason=reason, text=text, session_id=session_id, task_id=task_id, at=work.now
    )
    work.record("alert.raised", session_id=session_id, ref=item.id, reason=reason)


def for_agent(work: Work, session_id: int) -> list[Item]:
    return [item for item in Outbox(work.db).pending(session_id) if item.audience == "agent"]


def for_terminal(work: Work, session_id: int) -> list[Item]:
    return [item for item in Outbox(work.db).pending(session_id) if item.audience != "agent"]


def mark_delivered(work: Work, items: Iterable[Item]) -> None:
    for item in items:
        Outbox(work.db).update(item.id, delivered_at=work.now)
        if item.session_id is None or item.audience != "agent":
            continue
        work.record("outbox.delivered", session_id=item.session_id, ref=item.id)
        if message := Messages(work.db).find(item.message_id):
            turn = turns.current(work, item.session_id)
            Messages(work.db).update(message.id, state="read", turn_id=message.turn_id or turn.id)
