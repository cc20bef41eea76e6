"""Moving, ranking and merging tasks, for the command line, the cockpit and the closing line alike."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from carnet.core.errors import Refused
from carnet.language.translation import tr
from carnet.ledger import changes, rules
from carnet.ledger.rules import Move
from carnet.sessions.work import Work
from carnet.store.messages import Messages
from carnet.store.sessions import Sessions
from carnet.store.tasks import Notes, Task, Tasks


def move(work: Work, task_id: int, to: Move, why: str = "", *, quote: str = "") -> Task:
    """Repeating a move changes nothing. `quote` cites the human's cancellation, for dropping a protected task."""
    task = Tasks(work.db).get(task_id)
    why = work.scrub(why or quote).strip()
    state, resolution = rules.OUTCOMES[to]
    if state == task.state == "done" and (work.by_agent or resolution == task.resolution):
        return task
    if to == task.state and to in ("blocked", "later") and not why and task.session_id == work.actor.session_id:
        return task  # Said again, it keeps its reason.
    fields: dict[str, object] = {
        "state": state,
        "resolution": resolution,
        "why": why,
        "flag": None,
        "merged_into": None,
    }
    if work.by_agent:
        fields |= _as_agent(work, task, to, why, quote or why)
    if state == task.state and not why:
        fields["why"] = task.why
    if state == "done":
        fields["closed_at"] = work.now
    if to in ("doing", "done") and task.started_at is None:
        fields["started_at"] = work.now
    return changes.change(work, task, "task.moved", **fields)


def finish(work: Work, task_ids: Iterable[int]) -> tuple[list[Task], list[Refused]]:
    """As a set, most urgent first. Returns what was finished and what was refused."""
    finished, refusals = [], []
    for task_id in sorted(set(task_ids), key=by_urgency(work)):
        try:
            finished.append(move(work, task_id, "done"))
        except Refused as refusal:
            refusals.append(refusal)
    return finished, refusals


def by_urgency(work: Work) -> Callable[[int], tuple[float, int]]:
    """A sort key for ids, under which no task of a set is held up by a later one."""
    queue = Tasks(work.db).queue(work.actor.session_id or 0)

    def key(task_id: int) -> tuple[float, int]:
        task = Tasks(work.db).find(task_id)
        return (rules.place(task, queue) if task else 0, task_id)

    return key


def set_priority(work: Work, task_id: int, priority: int, why: str = "") -> Task:
    """The human's choice locks it."""
    task = Tasks(work.db).get(task_id)
    why = work.scrub(why).strip()
    rules.checked_priority(priority)
    if not work.by_agent:
        return changes.change(work, task, "task.ranked", priority=priority, asked_priority=priority, locked=True)
    rules.check_owner(task, work.actor.session_id)
    if priority == task.priority:
        return task
    rules.check_priority(task, priority, why)
    return changes.change(work, task, "task.ranked", priority=priority, why=why or task.why)


def merge(work: Work, task_id: int, into_id: int) -> Task:
    """Attaches a follow-up to its task, which it reopens if needed. Returns that task."""
    task, into = Tasks(work.db).get(task_id), surviving(work, Tasks(work.db).get(into_id))
    if task.resolution == "merged" and surviving(work, task).id == into.id:
        return into
    if task.id == into.id:
        raise Refused(tr("#{id} cannot be merged into itself.", id=task.id))
    rules.check_open(task)
    if work.by_agent:
        rules.check_owner(task, work.actor.session_id)
        if into.state != "done":
            rules.check_owner(into, work.actor.session_id)
        _worked_on(work, into)
    closing = {"state": "done", "resolution": "merged", "merged_into": into.id, "closed_at": work.now, "flag": None}
    changes.change(work, task, "task.merged", **closing)
    for message in Messages(work.db).of_task(task.id):
        Messages(work.db).update(message.id, task_id=into.id)
    fields: dict[str, object] = {
        "priority": rules.merged_priority(task, into),
        "locked": task.locked or into.locked,
        "flag": None,
    }
    fields["asked_priority"] = fields["priority"] if fields["locked"] else min(task.asked_priority, into.asked_priority)
    # What holds a filed task is filed too, or a merge would open the way to `answered`.
    if into.state not in rules.ACTIVE or (into.state == "new" and task.state != "new"):
        fields |= {"state": "todo", "resolution": None, "why": ""}
    if (owner := work.actor.session_id or task.session_id) and (into.session_id is None or into.state == "done"):
        fields |= ownership_by(work, owner)
    return changes.change(work, into, "task.followed_up", **fields)


def surviving(work: Work, task: Task) -> Task:
    """The task that this one was merged into in the end, or itself."""
    while (into := Tasks(work.db).find(task.merged_into)) is not None:
        task = into
    return task


def ownership_by(work: Work, session_id: int) -> dict[str, object]:
    return {"session_id": session_id, "host": Sessions(work.db).get(session_id).host, "former_session_id": None}


def _as_agent(work: Work, task: Task, to: Move, why: str, quote: str) -> dict[str, object]:
    """Checks the move, and returns what else it changes."""
    session_id = work.actor.session_id
    rules.check_owner(task, session_id)
    cancelled = False
    if to == "dropped" and rules.is_protected(task):
        from carnet.ledger.cancellations import is_cancelled

        cancelled = is_cancelled(work, task, quote)
    rules.check_move(task, to, why, cancelled=cancelled)
    if session_id is None:
        return {}
    fields = ownership_by(work, session_id)
    if to == "done":
        rules.check_order(task, Tasks(work.db).queue(session_id))
        last_tool_at = Sessions(work.db).get(session_id).last_tool_at
        has_evidence = any(note.kind == "evidence" for note in Notes(work.db).of_task(task.id))
        if not has_evidence and (last_tool_at is None or last_tool_at < task.created_at):
            fields["flag"] = "unproven"
    if to in ("doing", "done", "blocked"):
        _worked_on(work, task)
    return fields


def _worked_on(work: Work, task: Task) -> None:
    if work.actor.session_id is not None:
        Sessions(work.db).update(work.actor.session_id, last_task_id=task.id)
