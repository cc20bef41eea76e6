"""Recent replies by hook call, so that a call that is tried again gets the same reply and changes nothing."""

from __future__ import annotations

import json

from carnet.core.events import Reply
from carnet.core.times import MINUTE
from carnet.store.database import Database

KEPT_FOR = 10 * MINUTE


def recall_reply(db: Database, delivery_id: str) -> Reply | None:
    stored = db.value("SELECT reply FROM deliveries WHERE id = ?", delivery_id)
    if stored is None:
        return None
    fields = json.loads(stored)
    return Reply(**fields | {"answers": tuple(fields["answers"])})


def keep_reply(db: Database, delivery_id: str, reply: Reply, now: float) -> None:
    db.execute("DELETE FROM deliveries WHERE at < ?", now - KEPT_FOR)
    db.execute("INSERT INTO deliveries (id, at, reply) VALUES (?, ?, ?)", delivery_id, now, json.dumps(reply.as_dict()))
