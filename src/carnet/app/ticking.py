"""All that needs a timer. The cockpit calls it every 30 seconds, and `carnet tick` from cron."""

from __future__ import annotations

import os
from collections.abc import Callable

from carnet.app import upkeep
from carnet.app.carnet import Carnet
from carnet.core.times import MINUTE
from carnet.store.files import write_atomically

# A timer that fires less often than this does not count as running.
LONGEST_GAP = 6 * MINUTE


def tick(carnet: Carnet) -> None:
    """Every job runs even if an earlier one fails; the first failure is then raised."""
    failures = []
    for job in _jobs():
        try:
            job(carnet)
        except Exception as failure:
            failures.append(failure)
    if failures:
        raise failures[0]


def is_running(carnet: Carnet) -> bool:
    """Whether the cockpit or `carnet tick` has run lately."""
    try:
        return carnet.clock() - os.stat(_heartbeat(carnet)).st_mtime < LONGEST_GAP
    except OSError:
        return False


def _jobs() -> list[Callable[[Carnet], object]]:
    # The pilot answers before runs resume and before anyone is called; sending, which can be slow, comes last.
    from carnet.app.attention import notifying, pilot
    from carnet.app.runs import ticking as runs

    return [upkeep.tidy, _beat, pilot.tick, runs.tick, notifying.tick]


def _beat(carnet: Carnet) -> None:
    if not os.path.exists(_heartbeat(carnet)):
        write_atomically(_heartbeat(carnet), b"")
    now = carnet.clock()
    os.utime(_heartbeat(carnet), (now, now))


def _heartbeat(carnet: Carnet) -> str:
    return carnet.home.path("last-tick")
