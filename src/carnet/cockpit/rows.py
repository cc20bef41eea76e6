"""The inbox's rows, computed once for a page whose badge, pill and blocks each need them."""

from __future__ import annotations

from weakref import WeakKeyDictionary

from carnet.app.attention import inbox
from carnet.attention.rows import Row
from carnet.sessions.work import Work
from carnet.store.database import Database

# A page is drawn in one transaction, on a connection of its own.
_computed: WeakKeyDictionary[Database, list[Row]] = WeakKeyDictionary()


def inbox_rows(work: Work) -> list[Row]:
    if work.db not in _computed:
        _computed[work.db] = inbox.inbox(work)
    return _computed[work.db]


def waiting_rows(work: Work) -> list[Row]:
    return [row for row in inbox_rows(work) if row.section == "needs_you"]
