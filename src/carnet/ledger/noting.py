"""How tasks come to be: from a message, by hand, or by splitting."""

from __future__ import annotations

from collections.abc import Sequence

from carnet.core.errors import Refused
from carnet.language.priority import guess_priority
from carnet.language.replies import accepts_offer, is_acknowledgement
from carnet.language.titles import make_title
from carnet.language.translation import tr
from carnet.ledger import changes, rules
from carnet.sessions import turns
from carnet.sessions.work import Work
from carnet.store.messages import Message, Messages
from carnet.store.sessions import Session, Sessions
from carnet.store.tasks import Task, Tasks, TaskSource


def note_request(work: Work, session: Session, message: Message) -> Task | None:
    """The task that a person's message makes; none for a bare acknowledgement, unless it accepts an offer."""
    text, own_words = message.text, message.own_words
    if not text.strip():
        return None
    if own_words == text and is_acknowledgement(text):
        if (offer := _accepted_offer(work, message)) is None:
            return None
        text = own_words = offer
    task = _create(
        work,
        text,
        session.project,
        session,
        "message",
        title=make_title(own_words if any(map(str.isalnum, own_words)) else text),
        state="new",
        priority=guess_priority(message.own_words),
        message_id=message.id,
    )
    Messages(work.db).update(message.id, task_id=task.id)
    return task


def add(work: Work, text: str, project: str, *, priority: int | None = None, source: TaskSource | None = None) -> Task:
    """An agent's task joins its queue. The human's is free to claim, and locked if they gave its priority."""
    text = work.scrub(text)
    if not text.strip():
        raise Refused(tr("A task needs some text."))
    owner = Sessions(work.db).find(work.actor.session_id)
    guessed = guess_priority(text)
    chosen = guessed if priority is None else rules.checked_priority(priority)
    return _create(
        work,
        text,
        owner.project if owner else project,
        owner,
        source or ("agent" if work.by_agent else "human"),
        state="todo",
        priority=chosen,
        asked_priority=max(chosen, 3) if work.by_agent else chosen,
        locked=priority is not None and work.actor.kind == "human",
    )


def split(work: Work, task_id: int, titles: Sequence[str]) -> list[Task]:
    """The task becomes the first part. Every part keeps the priority, the lock and the message."""
    task = Tasks(work.db).get(task_id)
    parts = [work.scrub(title) for title in titles if title.strip()]
    if len(parts) < 2:
        raise Refused(tr("Give at least two parts."))
    rules.check_open(task)
    if work.by_agent:
        rules.check_owner(task, work.actor.session_id)
    kept = {name: getattr(task, name) for name in ("priority", "asked_priority", "locked", "message_id")}
    owner = Sessions(work.db).find(task.session_id)
    state = "new" if task.state == "new" else "todo"
    others = [_create(work, part, task.project, owner, task.source, state=state, **kept) for part in parts[1:]]
    for other in others:
        changes.announce(work, None, other)
    return [changes.change(work, task, "task.split", title=make_title(parts[0])), *others]


def attach(work: Work, message: Message, task_id: int) -> None:
    """Files a message under an existing task instead of making one."""
    Messages(work.db).update(message.id, task_id=task_id)
    work.record("task.message_attached", session_id=message.session_id, task_id=task_id, ref=message.id)


def withdraw(work: Work, message: Message) -> None:
    """The message was a machine's, or was taken back. The human can restore its tasks by reopening them."""
    why = tr("Taken back before it was sent.") if message.state == "recalled" else tr("Not typed by a person.")
    for task in Tasks(work.db).made_from(message.id):
        if task.state != "done" and not task.locked:
            closing = {"state": "done", "resolution": "dropped", "closed_at": work.now}
            changes.change(work, task, "task.withdrawn", flag="withdrawn", why=why, **closing)


def _accepted_offer(work: Work, message: Message) -> str | None:
    from carnet.language.answers import closing_offer

    previous = turns.last_ended(work, message.session_id)
    if previous is None or previous.ended_at is None or not accepts_offer(message.text):
        return None
    # Only the first thing that the person says after an offer can accept it.
    since = Messages(work.db).since(message.session_id, previous.ended_at)
    if any(other.id < message.id and other.may_be_human and other.turn_id != previous.id for other in since):
        return None
    return closing_offer(previous.answer)


def _create(work: Work, text: str, project: str, owner: Session | None, source: TaskSource, **fields: object) -> Task:
    task = Tasks(work.db).insert(
        text=text,
        project=project,
        host=owner and owner.host,
        session_id=owner and owner.id,
        source=source,
        created_at=work.now,
        updated_at=work.now,
        **{"title": fields.get("title") or make_title(text), "asked_priority": fields["priority"]} | fields,
    )
    work.record("task.created", session_id=task.session_id, task_id=task.id, source=source, priority=task.priority)
    return task
