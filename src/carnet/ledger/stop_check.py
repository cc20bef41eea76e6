"""Applies an answer's closing line, and says what is still unaccounted for."""

from __future__ import annotations

from collections.abc import Iterable

from carnet.core.errors import Refused
from carnet.language.closing_line import Closing, Filing
from carnet.ledger import changes, filing
from carnet.ledger.reminder import describe
from carnet.sessions.work import SYSTEM, Work
from carnet.store.history import History
from carnet.store.messages import Messages
from carnet.store.sessions import Sessions
from carnet.store.tasks import Task, Tasks

# Follow-ups first, so that "done 15, merged 16 into 15" ends done; finishing last, so that a block clears its way.
_STAGES = {"merged": 0, "done": 2}
_MOST_NAMED = 8


def apply_filings(work: Work, filings: Iterable[Filing]) -> list[str]:
    """As a set, under the same rules as the command line. Returns the refusals."""
    filings = list(filings)
    # The last word on a task counts, but a task can take a follow-up and be filed in one line.
    final = {(entry.task, entry.verb == "merged"): entry for entry in filings}.values()
    refusals = []
    for stage in range(3):
        entries = [entry for entry in final if _STAGES.get(entry.verb, 1) == stage]
        urgency = filing.by_urgency(work)
        for entry in sorted(entries, key=lambda entry: urgency(entry.task)):
            try:
                _apply(work, entry)
            except Refused as refusal:
                refusals.append(str(refusal))
    return refusals


def apply_closing(work: Work, session_id: int, closing: Closing) -> list[str]:
    """Nobody reads the outcome of a closing line, so a slip in a number must not reach another project's task."""
    project = Sessions(work.db).get(session_id).project
    filings, refusals = [], []
    for entry in closing.filings:
        named = filter(None, map(Tasks(work.db).find, (entry.task, entry.into)))
        if foreign := [task for task in named if task.project != project and task.session_id != session_id]:
            refusals.append(f"#{foreign[0].id} is another project's task. Check its number.")
        elif not _was_taken_away(work, session_id, entry.task):
            filings.append(entry)
    return refusals + apply_filings(work, filings)


def objections(work: Work, session_id: int, closing: Closing, *, needs_count: bool) -> list[str]:
    """Files what the line says, then lists exactly what keeps the agent from stopping."""
    found = apply_closing(work, session_id, closing)[:_MOST_NAMED]
    queue = Tasks(work.db).queue(session_id)
    if unfiled := unfiled_tasks(work, session_id):
        named = "; ".join(map(describe, unfiled[:_MOST_NAMED]))
        rest = f"; +{len(unfiled) - _MOST_NAMED} more" if len(unfiled) > _MOST_NAMED else ""
        found.append(
            f"Not filed yet: {named}{rest}. File each as done, answered, todo, blocked (why), later (why) or merged."
        )
        if closing.unread:
            found.append(f"Not understood in your line: {'; '.join(closing.unread)[:200]}")
    if needs_count and closing.count not in _fair_counts(work, session_id, queue):
        said = "does not give the number of open tasks" if closing.count is None else f"says {closing.count} open"
        found.append(
            f"Your answer {said}; your queue now has {len(queue) - len(_unread(work, session_id, queue))} open."
        )
    return found


def unfiled_tasks(work: Work, session_id: int) -> list[Task]:
    """Those that the agent has been able to read."""
    queue = Tasks(work.db).queue(session_id)
    unread = _unread(work, session_id, queue)
    return [task for task in queue if task.state == "new" and task not in unread]


def let_go(work: Work, session_id: int) -> list[Task]:
    """Flags what is still unfiled. It stays `new`, and so carries into the next turn."""
    system = work.acting_as(SYSTEM)
    return [changes.change(system, task, "task.let_go", flag="let_go") for task in unfiled_tasks(work, session_id)]


def _apply(work: Work, entry: Filing) -> None:
    if entry.verb == "merged":
        if entry.into is None:
            raise Refused(f"Say what #{entry.task} is merged into: merged {entry.task} into N.")
        filing.merge(work, entry.task, entry.into)
    elif Tasks(work.db).get(entry.task).state != "done":
        filing.move(work, entry.task, entry.verb, entry.why)


def _was_taken_away(work: Work, session_id: int, task_id: int) -> bool:
    """Deleted, or given to another session: the agent may not know yet, and has nothing to mend."""
    task, entries = Tasks(work.db).find(task_id), History(work.db).of_task(task_id)
    if task is None:
        return bool(entries)
    was_its_own = any(entry.detail.get("before", {}).get("session_id") == session_id for entry in entries)
    return was_its_own and task.session_id not in (None, session_id)


def _unread(work: Work, session_id: int, queue: list[Task]) -> list[Task]:
    waiting = {message.id for message in Messages(work.db).queued(session_id)}
    return [task for task in queue if task.message_id in waiting]


def _fair_counts(work: Work, session_id: int, queue: list[Task]) -> range:
    """The true count, and those that are right by what the agent has been told."""
    session = Sessions(work.db).get(session_id)
    unknown = len(_unread(work, session_id, queue)) + session.untold_gains
    return range(len(queue) - unknown, len(queue) + session.untold_losses + 1)
