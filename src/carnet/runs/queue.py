"""Which runs may start now, and what keeps the others waiting."""

from __future__ import annotations

from carnet.runs import quota
from carnet.sessions import outbox
from carnet.sessions.work import Work
from carnet.store.messages import Messages
from carnet.store.outbox import Item, Outbox
from carnet.store.pauses import paused_until
from carnet.store.runs import Run, Runs, RunState
from carnet.store.sessions import Sessions


def move(work: Work, run: Run, state: RunState, **fields: object) -> Run:
    """The one place where a run's state changes, so that the history always learns of it."""
    work.record(f"run.{state}", session_id=run.session_id, task_id=run.task_id, ref=run.id)
    return Runs(work.db).update(run.id, state=state, **fields)


def startable(work: Work) -> list[Run]:
    """In priority order, as many as the cap leaves room for."""
    waiting = Runs(work.db).queue()
    if not waiting:
        return []
    room = max(0, work.settings.max_runs - len(Runs(work.db).in_state("running")))
    held = quota.held_hosts(work)
    return [run for run in waiting if run.host not in held and not is_paused(work, run)][:room]


def is_paused(work: Work, run: Run) -> bool:
    """Someone who has paused Carnet expects it to start nothing."""
    return paused_until(work.db, run.project, work.now) is not None


def to_resume(work: Work) -> list[Run]:
    """Runs with no process, for which a decision or a reply has come since they last started."""
    found = {}
    for item in Outbox(work.db).waking():
        session = Sessions(work.db).find(item.session_id)
        run = Runs(work.db).find(session.run_id) if session else None
        if run and item.id > run.news_id and _resumes(work, run, item):
            found[run.id] = run
    return list(found.values())


def latest_news(work: Work, run: Run) -> int:
    """The id of the last item that waits for the run's agent."""
    items = outbox.for_agent(work, run.session_id) if run.session_id else []
    return max([run.news_id, *(item.id for item in items)])


def _resumes(work: Work, run: Run, item: Item) -> bool:
    if run.is_active:
        return run.state == "on_hold"
    # Bringing back a run that is over is as good as launching one: neither an agent nor a board edit may.
    message = Messages(work.db).find(item.message_id)
    return item.reason != outbox.TASK_CHANGED and (message is None or message.origin == "human")
