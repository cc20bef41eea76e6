"""One connection to the SQLite file, and its transactions."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from carnet.core.errors import StoreUnavailable
from carnet.core.home import Home
from carnet.language.translation import tr
from carnet.store.connections import connection_to, driver

FORMAT = 1
_PRAGMAS = "PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON"
# Other errors of the driver are mistakes in a query, not troubles of the store.
_TROUBLES = (driver.OperationalError, driver.DatabaseError)


class Database:
    def __init__(self, connection: driver.Connection) -> None:
        self.connection = connection

    def execute(self, sql: str, *parameters: object) -> driver.Cursor:
        return self.connection.execute(sql, parameters)

    def value(self, sql: str, *parameters: object) -> Any:
        """The first column of the first row, or None."""
        row = self.execute(sql, *parameters).fetchone()
        return None if row is None else row[0]

    def change_mark(self) -> int:
        """Differs from its last value whenever another connection has committed."""
        return int(self.value("PRAGMA data_version"))

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[None]:
        # A writer locks first: upgrading a read lock fails at once, whatever the timeout.
        self.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        try:
            yield
        except BaseException:
            self.connection.rollback()
            raise
        self.connection.commit()

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Part of a transaction that is undone alone if it raises."""
        self.execute("SAVEPOINT attempt")
        try:
            yield
        except BaseException:
            if self.connection.in_transaction:
                self.execute("ROLLBACK TO attempt")
            raise
        finally:
            if self.connection.in_transaction:
                self.execute("RELEASE attempt")

    def forget_erased(self) -> None:
        """Empties the write-ahead log, which still holds old copies of erased text. Call outside a transaction."""
        self.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def open_database(home: Home, patience: float = 10) -> Iterator[Database]:
    """Creates or migrates the store as needed. `patience` is how many seconds to wait for a lock."""
    _create_privately(home)
    try:
        with connection_to(home.database) as connection:
            connection.executescript(f"PRAGMA busy_timeout = {int(patience * 1000)}; {_PRAGMAS}")
            database = Database(connection)
            if database.value("PRAGMA user_version") != FORMAT:
                from carnet.store.migrating import migrate

                migrate(database, home, patience)
            yield database
    except driver.Error as error:
        if type(error) not in _TROUBLES:
            raise
        raise _unavailable(home, error) from error


def _create_privately(home: Home) -> None:
    if os.path.exists(home.database):
        return
    try:
        os.makedirs(home.root, mode=0o700, exist_ok=True)
        # Made without opening it: closing any descriptor of the file would drop this process's SQLite locks.
        draft = f"{home.database}.{os.urandom(6).hex()}"
        os.close(os.open(draft, os.O_CREAT | os.O_WRONLY, 0o600))
        try:
            os.link(draft, home.database)
        finally:
            os.unlink(draft)
    except FileExistsError as error:
        if not os.path.exists(home.database):
            raise _unavailable(home, error) from error
    except OSError as error:
        raise _unavailable(home, error) from error


def _unavailable(home: Home, cause: Exception) -> StoreUnavailable:
    return StoreUnavailable(
        tr("The store {path} cannot be used: {cause}. Run `carnet doctor`.", path=home.database, cause=cause)
    )
