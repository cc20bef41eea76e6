"""Brings a store to this release's format. `migrations/NNNN_name/` holds the SQL that makes format NNNN."""

from __future__ import annotations

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing

from carnet.core.errors import StoreUnavailable
from carnet.core.home import Home
from carnet.language.translation import tr
from carnet.store import database as store
from carnet.store.database import Database

MIGRATIONS = os.path.join(os.path.dirname(__file__), "migrations")


def migrate(database: Database, home: Home, patience: float) -> None:
    _refuse_newer(database.value("PRAGMA user_version"), home)
    _use_write_ahead_log(database, patience)
    with database.transaction(write=True):
        # Read again under the lock: another process may have migrated meanwhile.
        found = database.value("PRAGMA user_version")
        _refuse_newer(found, home)
        if 0 < found < store.FORMAT:
            _back_up(home, found)
        for folder in sorted(os.listdir(MIGRATIONS)):
            if folder[:4].isdigit() and int(folder[:4]) > found:
                for statement in _statements(os.path.join(MIGRATIONS, folder)):
                    database.execute(statement)
        database.execute(f"PRAGMA user_version = {store.FORMAT}")


def _refuse_newer(found: int, home: Home) -> None:
    if found > store.FORMAT:
        raise StoreUnavailable(
            tr(
                "The store {path} was written by a newer Carnet (format {found}). Upgrade Carnet.",
                path=home.database,
                found=found,
            )
        )


def _use_write_ahead_log(database: Database, patience: float) -> None:
    # SQLite does not wait for the lock that this change needs.
    deadline = time.monotonic() + patience
    while True:
        try:
            database.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _back_up(home: Home, found: int) -> None:
    os.makedirs(home.path("backups"), mode=0o700, exist_ok=True)
    path = home.path("backups", f"before-migration-from-format-{found}.db")
    with closing(sqlite3.connect(home.database)) as source, closing(sqlite3.connect(path)) as copy:
        source.backup(copy)
    os.chmod(path, 0o600)


def _statements(folder: str) -> Iterator[str]:
    """One by one, because `executescript` would commit the transaction."""
    for name in sorted(name for name in os.listdir(folder) if name.endswith(".sql")):
        with open(os.path.join(folder, name), encoding="utf-8") as file:
            statement = ""
            for line in file:
                statement += line
                if sqlite3.complete_statement(statement):
                    yield statement
                    statement = ""
