"""Connections to the SQLite file. A new one parses the schema and every query again, which a busy cockpit feels."""

from __future__ import annotations

import os
from _thread import allocate_lock
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import sqlite3 as driver
else:
    # The same driver, without the date adapters of the `sqlite3` package, which cost a hook 4 ms and are not used.
    import _sqlite3 as driver

__all__ = ["connection_to", "driver"]

_MOST_SPARE = 4
_lock = allocate_lock()
# By file. The inode tells a store that was replaced from the one that stood at its path.
_in_use: dict[tuple[str, int], int] = {}
_spare: dict[tuple[str, int], list[driver.Connection]] = {}


@contextmanager
def connection_to(path: str) -> Iterator[driver.Connection]:
    """Connections are kept for reuse only while this process has another in use, so an idle one holds no file open."""
    file = (path, os.stat(path).st_ino)
    with _lock:
        _in_use[file] = _in_use.get(file, 0) + 1
        spare = _spare.setdefault(file, [])
        connection = spare.pop() if spare else None
    is_sound = False
    try:
        if connection is None:
            connection = driver.connect(path, isolation_level=None, check_same_thread=False)
        yield connection
        is_sound = not connection.in_transaction
    finally:
        for finished in _hand_back(file, connection, is_sound):
            finished.close()


def _hand_back(file: tuple[str, int], connection: driver.Connection | None, is_sound: bool) -> list[driver.Connection]:
    """Returns the connections to close."""
    returned = [connection] if connection else []
    with _lock:
        _in_use[file] -= 1
        if not _in_use[file]:
            del _in_use[file]
            return returned + _spare.pop(file)
        if is_sound and len(_spare[file]) < _MOST_SPARE:
            _spare[file] += returned
            return []
    return returned
