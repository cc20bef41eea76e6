"""Holding the launches of a host that has run out of quota or credit."""

from __future__ import annotations

from carnet.core.times import MINUTE
from carnet.sessions.work import Work
from carnet.store.history import Entry, History

HOLD = 10 * MINUTE
_KIND = "run.out_of_quota"


def held_hosts(work: Work) -> dict[str, float]:
    """Until when each gets no launch."""
    return {host: entry.at + HOLD for host, entry in _holds(work).items()}


def hold(work: Work, host: str, run_id: int | None = None) -> int | None:
    """Begins a hold, unless one stands. Returns the run that began it."""
    if standing := _holds(work).get(host):
        return standing.ref
    work.record(_KIND, ref=run_id, host=host)
    return run_id


def note_error(work: Work, host: str, error: str) -> None:
    """A session that Carnet did not launch draws on the same quota."""
    if work.hosts.launcher(host).outcome(1, error).out_of_quota:
        hold(work, host)


def _holds(work: Work) -> dict[str, Entry]:
    entries = History(work.db).of_kind(_KIND, work.now - HOLD, work.now + HOLD)
    return {entry.detail["host"]: entry for entry in entries}
