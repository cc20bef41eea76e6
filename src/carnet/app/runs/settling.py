"""What becomes of a run, its session and its tasks once it has no process."""

from __future__ import annotations

from carnet.core.launching import RunOutcome
from carnet.core.text import shorten
from carnet.gate import cards, decisions, permits
from carnet.language.answers import reports_nothing_to_do
from carnet.language.translation import tr
from carnet.ledger import changes, filing, noting, ownership
from carnet.runs import queue
from carnet.sessions import outbox, turns
from carnet.sessions.work import SYSTEM, Work
from carnet.store.cards import Cards
from carnet.store.messages import Messages
from carnet.store.questions import Questions
from carnet.store.runs import Run, Runs, RunState
from carnet.store.sessions import Session, Sessions
from carnet.store.tasks import Tasks

_TRIGGERS = ("schedule", "webhook")


def settle(work: Work, started: Run, outcome: RunOutcome | None) -> Run:
    """After one start of its host, whose processes are all gone. No outcome means that the run died."""
    run = Runs(work.db).get(started.id)
    if (run.state, run.pid) != ("running", started.pid):
        return run  # Someone else has settled it.
    session = session_of(work, run)
    if session is not None:
        _end_turn(work, run, session)
    if run.cancelling or run.task_id is None:
        return cancel(work, run)
    if outcome is None:
        return _fail(work, run, "died", tr("It was cut short, as by a restart. Its task is back in the queue."))
    if outcome.error is not None:
        return _fail(work, run, "failed", outcome.error, out_of_quota=outcome.out_of_quota)
    if run.session_id is None:
        return _fail(work, run, "failed", tr("The agent called none of Carnet's hooks. Run `carnet doctor`."))
    if cause := waits_for(work, run):
        return queue.move(work, run, "on_hold", pid=None, pid_birth=None, cause=cause)
    return finish(work, run)


def waits_for(work: Work, run: Run) -> str | None:
    """What keeps the run on hold, in words."""
    if (session := session_of(work, run)) is None:
        return None
    if waiting := Cards(work.db).open(work.now, session.id):
        return tr("Card C{id} waits for you.", id=waiting[0].id)
    if questions := Questions(work.db).open(session.id):
        return tr("It asks: {question}", question=shorten(questions[0].text, 200))
    if blocked := [task for task in Tasks(work.db).queue(session.id) if task.state == "blocked"]:
        return tr("#{id} is blocked: {why}", id=blocked[0].id, why=blocked[0].why)
    if any(item.wakes and item.id > run.news_id for item in outbox.for_agent(work, session.id)):
        return tr("It is about to resume.")
    return None


def pointless(work: Work, run: Run) -> str | None:
    """Why a queued run must not start after all."""
    task = Tasks(work.db).find(run.task_id)
    if task is None:
        return tr("Its task was deleted.")
    if run.session_id is not None:
        return None if session_of(work, run) else tr("You took its session over.")
    if task.state == "done" or task.session_id is not None:
        return tr("#{id} was closed or taken by another session meanwhile.", id=task.id)
    return None


def finish(work: Work, run: Run) -> Run:
    last = turns.last_ended(work, run.session_id) if run.session_id else None
    if last is None or not reports_nothing_to_do(last.answer):
        return _close(work, run, "done")
    # An answered task raises nothing, where a finished or an abandoned one would.
    task = Tasks(work.db).find(run.task_id)
    if task is not None and (task.resolution == "finished" or (task.state != "done" and task.source in _TRIGGERS)):
        filing.move(work.acting_as(SYSTEM), task.id, "answered")
    return _close(work, run, "nothing_to_do")


def cancel(work: Work, run: Run, cause: str = "") -> Run:
    """Its cards are withdrawn and its permits with them, and what was already sent to it will not resume it."""
    if session := session_of(work, run):
        waiting = [
            line for card in Cards(work.db).open(work.now, session.id) for line in cards.pending_lines(work, card)
        ]
        for line in (*waiting, *permits.unused_permits(work, session.id)):
            decisions.void(work, line)
    return _close(work, Runs(work.db).update(run.id, news_id=queue.latest_news(work, run)), "cancelled", cause)


def session_of(work: Work, run: Run) -> Session | None:
    """None before the first hook, and once the person has taken the conversation over in their terminal."""
    return Sessions(work.db).of_run(run.id)


def _end_turn(work: Work, run: Run, session: Session) -> None:
    if turn := turns.running(work, session.id):
        turns.end(work, turn, "interrupt" if run.cancelling else "lost")
    # The opening prompt repeats the task, so it must go when the task is erased.
    opening = next((message for message in Messages(work.db).since(session.id, 0) if message.channel == "host"), None)
    if opening is not None and opening.task_id is None and run.task_id is not None:
        noting.attach(work, opening, run.task_id)


def _fail(work: Work, run: Run, state: RunState, cause: str, *, out_of_quota: bool = False) -> Run:
    """An alert names no run, so that those of a schedule fold into one row."""
    host, cause = work.hosts.profile(run.host).title, work.scrub(cause)
    about = {"session_id": run.session_id, "task_id": run.task_id}
    if not out_of_quota:
        title = Tasks(work.db).get(run.task_id or 0).title
        text = tr("The run of “{title}” on {host} failed: {cause}", title=title, host=host, cause=cause)
        outbox.alert_human(work, "errors", "run_failed", text, **about)
    elif run.host not in queue.held_hosts(work):
        work.record(queue.OUT_OF_QUOTA, ref=run.id, host=run.host)
        text = tr("{host} is out of quota or credit, so its launches wait 10 minutes: {cause}", host=host, cause=cause)
        outbox.alert_human(work, "errors", "out_of_quota", text, **about)
    return _close(work, run, state, cause)


def _close(work: Work, run: Run, state: RunState, cause: str = "") -> Run:
    if session := session_of(work, run):
        task = Tasks(work.db).find(run.task_id)
        if task is not None and (task.state, task.session_id) == ("new", session.id) and state != "done":
            changes.change(work.acting_as(SYSTEM), task, "task.moved", state="todo")
        ownership.close_session(work, session)
    return queue.move(work, run, state, pid=None, pid_birth=None, cancelling=False, cause=cause, ended_at=work.now)
