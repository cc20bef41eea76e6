"""Copying the whole store while it is in use, putting a copy back, and finding damage."""

from __future__ import annotations

import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from carnet.core.errors import BadFile, StoreUnavailable
from carnet.core.home import Home
from carnet.language.translation import tr
from carnet.store.database import FORMAT, Database, open_database
from carnet.store.transfer import PRIVATE_TABLES, raise_counters, table_names

REPLACED = "replaced-"
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def backups(home: Home) -> list[str]:
    """Those in the home's own folder, newest first. The ledgers that the person chose to replace come last."""
    paths = Path(home.path("backups")).glob("*.db")
    return [str(path) for path in sorted(paths, key=lambda path: (REPLACED in path.name, -path.stat().st_mtime))]


def damage_in(path: str) -> str | None:
    """SQLite's first complaint about the file; None if it is sound, or only out of reach."""
    try:
        with _connected(path) as connection:
            verdict = str(connection.execute("PRAGMA integrity_check(1)").fetchone()[0])
    except sqlite3.Error as error:
        return str(error) if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE else None
    except UnicodeDecodeError as error:  # The complaint quotes the damaged bytes.
        return str(error)
    return None if verdict == "ok" else verdict.splitlines()[-1]


def try_writing(db: Database) -> None:
    """Changes nothing, and fails where a real change would."""
    db.execute(f"PRAGMA user_version = {FORMAT}")


def copy_store(home: Home, path: str, patience: float) -> None:
    """One self-contained file, as of one moment. Writers go on meanwhile."""
    with _scratch(os.path.dirname(path)) as draft:
        with _connected(home.database) as source, _connected(draft.database) as copy:
            _copy(source, copy, patience)
            copy.execute("PRAGMA journal_mode = DELETE")
        os.replace(draft.database, path)


@contextmanager
def draft_store(home: Home, backup: str | None = None) -> Iterator[Database]:
    """A store of this release's format in a scratch folder: empty, or a copy of `backup`."""
    with _scratch(home.root) as draft:
        if backup is not None:
            _check_backup(backup)
            with _connected(backup) as source, _connected(draft.database) as copy:
                _copy(source, copy, patience=10)
        with open_database(draft) as db:
            yield db


def withdraw_consent(db: Database, now: float) -> None:
    """An old copy cannot tell which permits have been used since, or which green lights and tokens revoked."""
    db.execute("UPDATE card_lines SET state = 'void' WHERE state = 'approved'")
    db.execute("UPDATE green_lights SET revoked_at = ? WHERE revoked_at IS NULL AND expires_at > ?", now, now)
    for table in PRIVATE_TABLES.intersection(table_names(db)):
        db.execute(f"DELETE FROM {table}")


def replace_store(home: Home, draft: Database, patience: float) -> None:
    """In one transaction of the live file, so that running hooks and the cockpit need not stop."""
    with _reporting(home.database):
        if not os.path.exists(home.database):
            Path(home.database).touch(0o600)
        with _connected(home.database) as live:
            # Agents remember numbers, so a task or card that the copy lacks must not lend its own to a new one.
            with suppress(sqlite3.OperationalError):
                raise_counters(draft, dict(live.execute("SELECT name, seq FROM sqlite_sequence")))
            _copy(draft.connection, live, patience)


def set_damaged_aside(home: Home, path: str) -> None:
    os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
    for suffix in ("-wal", "-shm", ""):
        with suppress(FileNotFoundError):
            os.replace(home.database + suffix, path + suffix)


def _check_backup(path: str) -> None:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        raise BadFile(tr("{path} does not exist, or cannot be read.", path=path))
    if cause := damage_in(path):
        raise BadFile(tr("{path} is damaged, or is no backup of Carnet: {cause}.", path=path, cause=cause))
    with _connected(path) as connection:
        db = Database(connection)
        found = db.value("PRAGMA user_version")
        if found < 1 or "tasks" not in table_names(db):
            raise BadFile(tr("{path} is no backup of Carnet.", path=path))
    if found > FORMAT:
        raise BadFile(tr("{path} comes from a newer Carnet (format {found}). Upgrade Carnet.", path=path, found=found))


def _copy(source: sqlite3.Connection, target: sqlite3.Connection, patience: float) -> None:
    deadline = time.monotonic() + patience

    def give_up_on_a_lock(status: int, _remaining: int, _total: int) -> None:
        # The driver would try again for ever.
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED) and time.monotonic() > deadline:
            raise sqlite3.OperationalError("database is locked")

    source.backup(target, progress=give_up_on_a_lock, sleep=0.02)


def _connected(path: str) -> closing[sqlite3.Connection]:
    """Never creates the file."""
    return closing(sqlite3.connect(f"{Path(path).absolute().as_uri()}?mode=rw", timeout=1, uri=True))


@contextmanager
def _scratch(parent: str) -> Iterator[Home]:
    with _reporting(parent):
        os.makedirs(parent, mode=0o700, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".draft-", dir=parent) as folder:
            draft = Home(folder)
            Path(draft.database).touch(0o600)
            yield draft


@contextmanager
def _reporting(path: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.DatabaseError) as error:
        raise StoreUnavailable(tr("Cannot copy the store to {path}: {cause}.", path=path, cause=error)) from error
