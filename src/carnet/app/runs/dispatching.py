"""Keeping the queue moving, with no server: whoever changed something calls `dispatch` after their transaction."""

from __future__ import annotations

from carnet.app.carnet import Carnet
from carnet.runs import queue
from carnet.sessions import processes
from carnet.sessions.work import Work
from carnet.store.runs import Run, Runs
from carnet.store.sessions import Sessions


def dispatch(carnet: Carnet) -> None:
    """Marks dead runs, resumes those that have news, and starts what the cap allows. It waits for no run.

    Each supervisor claims its own run, so calling this twice, or crashing within it, starts none twice and loses none.
    """
    with carnet.reading() as work:
        active = Runs(work.db).active()
        if not (active or queue.to_resume(work) or Runs(work.db).over_with_open_session()):
            return
    from carnet.runs import environment, spawning

    for run in active:
        if _is_dead(carnet, run):
            bury(carnet, run)
    with carnet.writing() as work:
        _review(work)
        wanted = len(queue.startable(work))
    for _ in range(wanted):
        spawning.spawn_supervisor(environment.cleaned(carnet.home, carnet.hosts, carnet.environ))


def claim_next(work: Work, supervisor: processes.Process) -> Run | None:
    _review(work)
    if (run := next(iter(queue.startable(work)), None)) is None:
        return None
    owner = {"pid": supervisor.pid, "pid_birth": supervisor.birth}
    return queue.move(work, run, "running", started_at=work.now, news_id=queue.latest_news(work, run), **owner)


def bury(carnet: Carnet, run: Run) -> None:
    """For a run that its supervisor can no longer end."""
    from carnet.app.runs import settling
    from carnet.runs.processes import end_all

    with carnet.reading() as work:
        if Runs(work.db).get(run.id).pid != run.pid:
            return  # The supervisor settled it just before leaving.
    end_all(carnet.home, run)
    with carnet.writing() as work:
        settling.settle(work, run, None)


def _is_dead(carnet: Carnet, run: Run) -> bool:
    """An agent's shell may be in a sandbox, from which no supervisor can be seen."""
    from carnet.sessions.identity import marked_hosts

    if run.state != "running" or processes.is_running(run.pid or 0, run.pid_birth):
        return False
    return processes.is_in_sight(run.pid_birth) or not marked_hosts(carnet.hosts, carnet.environ)


def _review(work: Work) -> None:
    from carnet.app.runs import settling
    from carnet.ledger import ownership
    from carnet.runs import holds

    runs = Runs(work.db)
    for run in queue.to_resume(work):
        queue.move(work, run, "queued", cause="", ended_at=None)
    for run in runs.in_state("on_hold"):
        if holds.waits_for(work, run) is None:
            settling.end_hold(work, run)
    for run in runs.in_state("queued"):
        if cause := settling.pointless(work, run):
            settling.cancel(work, run, cause)
    # A script resumed the session by itself, and no supervisor is there to close it.
    for run in runs.over_with_open_session():
        session = Sessions(work.db).get(run.session_id or 0)
        if not processes.is_running(session.pid or 0, session.pid_birth):
            ownership.close_session(work, session)
