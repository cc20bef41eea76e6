"""What becomes of a run, its session and its tasks once it has no process."""

from __future__ import annotations

from carnet.core.launching import RunOutcome
from carnet.gate import cards, decisions, permits
from carnet.language.answers import reports_nothing_to_do
from carnet.language.translation import tr
from carnet.ledger import changes, filing, ownership
from carnet.runs import queue, quota
from carnet.runs.holds import session_of, waits_for
from carnet.sessions import outbox, turns
from carnet.sessions.work import SYSTEM, Work
from carnet.store.runs import Run, Runs, RunState
from carnet.store.tasks import Tasks


def settle(work: Work, started: Run, outcome: RunOutcome | None) -> Run:
    """After one start of its host, whose processes are all gone. No outcome means that the run died."""
    run = Runs(work.db).get(started.id)
    if (run.state, run.pid) != ("running", started.pid):
        return run  # Someone else has settled it.
    if (session := session_of(work, run)) and (turn := turns.running(work, session.id)):
        turns.end(work, turn, "interrupt" if run.cancelling else "lost")
    if run.cancelling or run.task_id is None:
        return cancel(work, run)
    if outcome is None:
        return _fail(work, run, "died", tr("It was cut short, as by a restart."))
    if outcome.error is not None:
        return _fail(work, run, "failed", outcome.error, out_of_quota=outcome.out_of_quota)
    if run.session_id is None:
        return _fail(work, run, "failed", no_hook_called())
    if waits_for(work, run):
        return queue.move(work, run, "on_hold", pid=None, pid_birth=None)
    return _finish(work, run)


def no_hook_called() -> str:
    return tr("The agent called none of Carnet's hooks, so nothing that it did was checked. Run `carnet doctor`.")


def end_hold(work: Work, run: Run) -> Run:
    """Nothing waits any more, and nothing came that resumes it."""
    if session_of(work, run) is None:
        return _close(work, run, "done", tr("You took its session over."))
    return _close(work, run, "done", tr("What it waited for was closed, or has expired."))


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


def cancel(work: Work, run: Run, cause: str = "") -> Run:
    """Its cards are withdrawn and its permits with them, and what was already sent to it will not resume it."""
    if session := session_of(work, run):
        for line in (*cards.waiting_lines(work, session.id), *permits.unused_permits(work, session.id)):
            decisions.void(work, line)
    return _close(work, Runs(work.db).update(run.id, news_id=queue.latest_news(work, run)), "cancelled", cause)


def _finish(work: Work, run: Run) -> Run:
    last = turns.last_ended(work, run.session_id or 0)
    if last is None or not reports_nothing_to_do(last.answer):
        return _close(work, run, "done")
    # An answered task raises nothing, where a finished or an unfiled one would.
    task = Tasks(work.db).get(run.task_id or 0)
    is_still_wanted = task.state in ("todo", "doing", "later") and not run.is_triggered
    if task.session_id == run.session_id and task.resolution in (None, "finished") and not is_still_wanted:
        filing.move(work.acting_as(SYSTEM), task.id, "answered")
    return _close(work, run, "nothing_to_do")


def _fail(work: Work, run: Run, state: RunState, cause: str, *, out_of_quota: bool = False) -> Run:
    """An alert names no run, so that those of a schedule fold into one row."""
    host, cause = work.hosts.profile(run.host).title, work.scrub(cause)
    if out_of_quota:
        # In the words of the run that began the hold, so that all make one row and one notification.
        first = Runs(work.db).find(quota.hold(work, run.host, run.id))
        said = first.cause if first and first.cause else cause
        text = tr("{host} is out of quota or credit, so its launches wait 10 minutes: {cause}", host=host, cause=said)
    else:
        title = Tasks(work.db).get(run.task_id or 0).title
        text = tr("The run of “{title}” on {host} failed: {cause}", title=title, host=host, cause=cause)
    reason = "out_of_quota" if out_of_quota else "run_failed"
    outbox.alert_human(work, "errors", reason, text, session_id=run.session_id, task_id=run.task_id)
    return _close(work, run, state, cause)


def _close(work: Work, run: Run, state: RunState, cause: str = "") -> Run:
    if session := session_of(work, run):
        ownership.close_session(work, session)
        if state != "done":
            _give_task_back(work.acting_as(SYSTEM), run, state)
    return queue.move(work, run, state, pid=None, pid_birth=None, cancelling=False, cause=cause, ended_at=work.now)


def _give_task_back(work: Work, run: Run, state: RunState) -> None:
    """It counts as abandoned only after a failure: a cancellation, or having nothing to do, raises nothing."""
    task = Tasks(work.db).find(run.task_id)
    if task is None or task.session_id is not None or task.state == "done":
        return
    flag = task.flag if state in ("failed", "died") else None
    unstuck = {"state": "todo", "why": ""} if task.state in ("new", "blocked") else {}
    changes.change(work, task, "task.moved", flag=flag, **unstuck)
