"""The whole ledger as plain JSON values, and back. It reads the schema, so a new table needs no change here."""

from __future__ import annotations

import sqlite3
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from carnet.core.errors import BadFile
from carnet.language.translation import tr
from carnet.store.database import FORMAT, Database
from carnet.store.tasks import STATES

# What signs someone in, and what only running processes need. Neither leaves the machine or comes back from a copy.
PRIVATE_TABLES = frozenset({"access_keys", "deliveries", "listeners"})
_LISTED_COLUMNS = (
    *("id", "title", "text", "state", "resolution", "priority", "locked"),
    *("host", "project", "flag", "merged_into"),
)


def dump(db: Database) -> dict[str, Any]:
    """Call it within one transaction."""
    tables = {name: _rows(db, name) for name in table_names(db) if name not in PRIVATE_TABLES}
    counters = {name: last for name, last in db.execute("SELECT name, seq FROM sqlite_sequence") if name in tables}
    return {"carnet_format": FORMAT, "tables": tables, "counters": dict(sorted(counters.items()))}


def load(db: Database, document: object, source: str) -> None:
    """Fills an empty store with what `dump` gave, or with a list of tasks, within one transaction.

    `source` names the file in messages.
    """
    if isinstance(document, list):
        document = _ledger_of(document, source)
    if not isinstance(document, dict) or not isinstance(document.get("carnet_format"), int):
        raise _no_export(source)
    if (found := document["carnet_format"]) > FORMAT:
        raise BadFile(
            tr("{path} comes from a newer Carnet (format {found}). Upgrade Carnet.", path=source, found=found)
        )
    db.execute("PRAGMA defer_foreign_keys = ON")
    place = "tables"
    try:
        for table, rows in document["tables"].items():
            place = table
            if table in PRIVATE_TABLES or table not in table_names(db):
                raise ValueError(tr("there is no such table"))
            for number, row in enumerate(rows, 1):
                place = f"{table}[{number}]"
                db.execute(_insertion(table, row), *row.values())
        place = "counters"
        raise_counters(db, document.get("counters", {}))
        if orphan := db.execute("PRAGMA foreign_key_check").fetchone():
            place = f"{orphan[0]}, id {orphan[1]}"
            raise ValueError(tr("it refers to a missing row of {table}", table=orphan[2]))
    except (sqlite3.Error, ValueError, TypeError, KeyError, AttributeError, OverflowError) as error:
        raise BadFile(
            tr("Cannot import {path}, at {place}: {cause}.", path=source, place=place, cause=error)
        ) from error


def is_empty(db: Database) -> bool:
    return not any(db.value(f"SELECT 1 FROM {name}") for name in table_names(db) if name not in PRIVATE_TABLES)


def table_names(db: Database) -> list[str]:
    """Without SQLite's own, and without search indexes, which triggers fill."""
    rows = db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table' ORDER BY name").fetchall()
    derived = ("sqlite_", *(f"{name}_" for name, sql in rows if sql.upper().startswith("CREATE VIRTUAL")))
    return [name for name, _ in rows if not f"{name}_".startswith(derived)]


def raise_counters(db: Database, counters: Mapping[str, int]) -> None:
    """No later row of these tables takes an id up to the one given."""
    for table, last in counters.items():
        if not db.execute("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", int(last), table).rowcount:
            db.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (?, ?)", table, int(last))


def _ledger_of(listed: list[Any], source: str) -> dict[str, Any]:
    """From the tasks as listings show them, which come without their messages, notes and history."""
    sessions: dict[tuple[str, str], dict[str, Any]] = {}
    tasks = []
    try:
        for task in listed:
            row = _task_row(task)
            if task["session"]:
                owner = _session_row(task, len(sessions) + 1, row["updated_at"])
                row["session_id"] = sessions.setdefault((task["host"], task["session"]), owner)["id"]
            tasks.append(row)
    except (KeyError, TypeError, ValueError) as error:
        raise _no_export(source) from error
    return {"carnet_format": FORMAT, "tables": {"sessions": list(sessions.values()), "tasks": tasks}}


def _task_row(task: Mapping[str, Any]) -> dict[str, Any]:
    if task["state"] not in STATES:
        raise ValueError(task["state"])
    created, updated = (datetime.fromisoformat(task[name]).timestamp() for name in ("created_at", "updated_at"))
    return {name: task[name] for name in _LISTED_COLUMNS} | {
        "why": task["why"] or "",
        "asked_priority": task["priority"],
        "source": "message" if task["session"] else "human",
        "created_at": created,
        "updated_at": updated,
        "started_at": updated if task["state"] == "doing" else None,
        "closed_at": updated if task["state"] == "done" else None,
    }


def _session_row(task: Mapping[str, Any], number: int, seen_at: float) -> dict[str, Any]:
    place = {"project": task["project"], "cwd": task["project"]}
    times = {"started_at": seen_at, "seen_at": seen_at}
    return {"id": number, "host": task["host"], "external_id": task["session"], **place, **times}


def _no_export(source: str) -> BadFile:
    return BadFile(tr("{path} is no JSON export of Carnet. `carnet export --format ledger` makes one.", path=source))


def _rows(db: Database, table: str) -> list[dict[str, Any]]:
    cursor = db.execute(f"SELECT * FROM {table} ORDER BY 1")
    columns = [column[0] for column in cursor.description]
    return [dict(zip(columns, row, strict=True)) for row in cursor]


def _insertion(table: str, row: Mapping[str, object]) -> str:
    columns = ", ".join('"' + column.replace('"', '""') + '"' for column in row)
    return f"INSERT INTO {table} ({columns}) VALUES ({', '.join('?' * len(row))})"
