"""The only hooks that wait: for a reason to wake the agent, or for the answer to its dialog."""

from __future__ import annotations

import gc
import time
from collections.abc import Mapping

from carnet.app.carnet import Carnet
from carnet.app.events import engine
from carnet.core.errors import StoreUnavailable
from carnet.core.events import Delivery, Reply
from carnet.sessions.listeners import LONGEST
from carnet.store.database import open_database

LOOK_EVERY = 0.25
# A host's death and the pilot's timers change nothing in the store, so the engine is asked this often regardless.
ASK_EVERY = 3
GIVE_UP_AFTER = 60  # Seconds of unbroken outage.


def listen(carnet: Carnet, delivery: Delivery, environ: Mapping[str, str]) -> Reply:
    gc.enable()  # A listener lives for hours.
    asking = delivery.replace(events=delivery.events[-1:])
    started = answered = time.monotonic()
    while time.monotonic() - started < LONGEST and time.monotonic() - answered < GIVE_UP_AFTER:
        try:
            with open_database(carnet.home, carnet.patience) as db:
                mark = db.change_mark()
                reply = engine.handle(carnet, asking, environ)
                if reply.decision != "wait":
                    return reply
                answered = time.monotonic()
                while db.change_mark() == mark and time.monotonic() - answered < ASK_EVERY:
                    time.sleep(LOOK_EVERY)
        except StoreUnavailable:
            time.sleep(ASK_EVERY)
    return Reply()
