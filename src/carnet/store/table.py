"""What every table shares: rows in and out as Records."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import Any, ClassVar, Generic, TypeVar

from carnet.core.errors import NotFound
from carnet.core.record import Record
from carnet.core.text import storable
from carnet.language.translation import mark, tr
from carnet.store.database import Database

Row = TypeVar("Row", bound=Record)
LARGEST_ID = 2**63 - 1


class Table(Generic[Row]):
    """The row's fields are the table's columns, with an integer `id`. Subclasses add named queries."""

    name: ClassVar[str]
    row: type[Row]
    json_columns: ClassVar[tuple[str, ...]] = ()  # A list comes back as a tuple.
    missing: ClassVar[str] = mark("There is no item {id}.")

    def __init__(self, db: Database) -> None:
        self.db = db

    def find(self, row_id: int | None) -> Row | None:
        return self._first("WHERE id = ?", row_id) if row_id is not None and abs(row_id) <= LARGEST_ID else None

    def get(self, row_id: int) -> Row:
        if (row := self.find(row_id)) is None:
            raise NotFound(tr(self.missing, id=row_id))
        return row

    def is_empty(self) -> bool:
        return self.db.value(f"SELECT 1 FROM {self.name} LIMIT 1") is None

    def insert(self, **values: object) -> Row:
        sql = f"INSERT INTO {self.name} ({', '.join(values)}) VALUES ({', '.join('?' * len(values))})"
        return self.get(self.db.execute(sql, *self._encode(values)).lastrowid or 0)

    def update(self, row_id: int, **changes: object) -> Row:
        assignments = ", ".join(f"{column} = ?" for column in changes)
        self.db.execute(f"UPDATE {self.name} SET {assignments} WHERE id = ?", *self._encode(changes), row_id)
        return self.get(row_id)

    def delete(self, row_id: int) -> None:
        self.db.execute(f"DELETE FROM {self.name} WHERE id = ?", row_id)

    def _select(self, clause: str, *parameters: object) -> list[Row]:
        fields = self.row.__match_args__
        columns = ", ".join(f"{self.name}.{field}" for field in fields)
        flags = [index for index, field in enumerate(fields) if self.row.__annotations__.get(field) in ("bool", bool)]
        documents = [fields.index(column) for column in self.json_columns]
        rows = []
        for found in self.db.execute(f"SELECT {columns} FROM {self.name} {clause}", *parameters):
            values = list(found)
            for index in flags:
                values[index] = bool(values[index])
            for index in documents:
                value = json.loads(values[index] or "null")
                values[index] = tuple(value) if isinstance(value, list) else value
            rows.append(self.row(*values))
        return rows

    def _first(self, clause: str, *parameters: object) -> Row | None:
        rows = self._select(f"{clause} LIMIT 1", *parameters)
        return rows[0] if rows else None

    def _count(self, clause: str, *parameters: object) -> int:
        return int(self.db.value(f"SELECT count(*) FROM {self.name} {clause}", *parameters))

    def _encode(self, values: Mapping[str, Any]) -> list[object]:
        return [
            json.dumps(value) if column in self.json_columns else storable(value) if isinstance(value, str) else value
            for column, value in values.items()
        ]
