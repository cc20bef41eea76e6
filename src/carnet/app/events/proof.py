"""Before consent is used, the origin of the latest messages must be known."""

from __future__ import annotations

import time

from carnet.app.events.engine import catch_up
from carnet.app.visit import Visit
from carnet.store.messages import Messages

# A host writes its transcript in batches, so a quick model can act just before the row that proves a message lands.
FRESH = 3
LOOKS = 30
LOOK_EVERY = 0.03


def await_proof(visit: Visit) -> None:
    """Returns at once unless a message of the last seconds still lacks its row, and within a second even then."""
    for _ in range(LOOKS):
        catch_up(visit)
        fresh = Messages(visit.work.db).awaiting_sighting(visit.session_id, visit.work.now - FRESH)
        if not visit.source.transcript or not any(
            (message.origin, message.state) == ("unverified", "read") for message in fresh
        ):
            return
        time.sleep(LOOK_EVERY)
