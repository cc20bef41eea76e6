"""What an agent may do to a task. The human is bound by none of this."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from carnet.core.errors import Refused
from carnet.core.text import quoted
from carnet.language.translation import tr
from carnet.store.tasks import Resolution, State, Task

Move = Literal["todo", "doing", "blocked", "later", "done", "answered", "dropped"]

OUTCOMES: dict[Move, tuple[State, Resolution | None]] = {
    "todo": ("todo", None),
    "doing": ("doing", None),
    "blocked": ("blocked", None),
    "later": ("later", None),
    "done": ("done", "finished"),
    "answered": ("done", "answered"),
    "dropped": ("done", "dropped"),
}
NEED_A_REASON: tuple[Move, ...] = ("blocked", "later", "dropped")
# The ways round finishing a task, which the human's priority closes.
SIDE_DOORS: tuple[Move, ...] = ("later", "answered", "dropped")
# The states in which a task holds up less urgent ones.
ACTIVE: tuple[State, ...] = ("new", "todo", "doing")


def is_protected(task: Task) -> bool:
    return task.locked or task.priority == 1


def checked_priority(priority: int) -> int:
    if not 1 <= priority <= 5:
        raise Refused(tr("A priority goes from 1 (most urgent) to 5."))
    return priority


def check_owner(task: Task, session_id: int | None) -> None:
    if task.session_id not in (None, session_id):
        raise Refused(tr("#{id} belongs to another session. Only the human can reassign it.", id=task.id))


def check_open(task: Task) -> None:
    if task.state == "done":
        raise Refused(tr("#{id} is already done. Merge a follow-up into it to reopen it.", id=task.id))


def check_move(task: Task, move: Move, why: str, *, cancelled: bool) -> None:
    """`cancelled`: the agent has cited the human's own cancellation."""
    check_open(task)
    if move in SIDE_DOORS and is_protected(task) and not (move == "dropped" and cancelled):
        raise _protected(task)
    if move == "answered" and task.state != "new":
        raise Refused(tr("#{id} has been filed, so it cannot be `answered`. Finish it with `done`.", id=task.id))
    if move in NEED_A_REASON and not why:
        raise _needs_reason(task)


def check_priority(task: Task, priority: int, why: str) -> None:
    check_open(task)
    if task.locked:
        raise Refused(
            tr("The human locked #{id} at P{priority}. No agent can change it.", id=task.id, priority=task.priority)
        )
    if priority > task.priority and is_protected(task):
        raise _protected(task)
    if priority > task.priority and not why:
        raise _needs_reason(task)


def place(task: Task, queue: Sequence[Task]) -> float:
    """Its priority, except that an agent cannot raise a task past one that the human locked above it."""
    if task.priority >= task.asked_priority:
        return task.priority
    locked = (other.priority for other in queue if other.locked and other.state in ACTIVE)
    return max([task.priority, *(priority + 0.5 for priority in locked if priority < task.asked_priority)])


def check_order(task: Task, queue: Sequence[Task]) -> None:
    own = place(task, queue)
    for other in queue:
        if other.state in ACTIVE and place(other, queue) < own:
            raise Refused(
                tr(
                    "#{id} cannot be finished while #{other} {title} (P{priority}) is more urgent. "
                    "Finish #{other} first, or block it with a reason: carnet block {other} --why REASON",
                    id=task.id,
                    other=other.id,
                    title=quoted(other.title, 60),
                    priority=other.priority,
                )
            )


def merged_priority(first: Task, second: Task) -> int:
    """The higher of the two. A priority that an agent raised does not carry into a locked task."""
    if first.locked or second.locked:
        return min(max(task.priority, task.asked_priority) for task in (first, second))
    return min(first.priority, second.priority)


def _protected(task: Task) -> Refused:
    return Refused(
        tr(
            "#{id} is locked or priority 1: an agent can only start it, finish it or block it with a reason. "
            "If the human cancelled it, cite them: carnet drop {id} --quote WORDS",
            id=task.id,
        )
    )


def _needs_reason(task: Task) -> Refused:
    return Refused(
        tr("#{id} needs a reason, which the human will see: --why REASON, or (REASON) in the closing line.", id=task.id)
    )
