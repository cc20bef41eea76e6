"""What front doors do around an operation, since no server runs to do it for them."""

from __future__ import annotations

from contextlib import suppress

from carnet.app.carnet import Carnet
from carnet.core.errors import CarnetError, StoreUnavailable
from carnet.ledger import ownership
from carnet.store import spool
from carnet.store.runs import Runs


def tidy(carnet: Carnet) -> None:
    """Takes in the spool and frees the tasks of dead sessions. A store that cannot be written can still be read."""
    impatient = carnet.replace(patience=1)
    with suppress(StoreUnavailable):
        if spool.waiting(carnet.home):
            from carnet.app.events.outage import take_in_spool

            take_in_spool(impatient)
        with impatient.reading() as work:
            if not ownership.to_close(work):
                return
        with impatient.writing() as work:
            ownership.close_dead(work)


def start_runs(carnet: Carnet) -> None:
    """Starts or resumes the runs that an operation has made ready. What fails here is tried again at the next tick."""
    with suppress(CarnetError, OSError):
        with carnet.reading() as work:
            if Runs(work.db).is_empty():
                return
        from carnet.app.runs.dispatching import dispatch

        dispatch(carnet)
