"""Reading what a JSON Lines transcript has gained, at a cost that does not depend on its size."""

from __future__ import annotations

import json
import os
import stat

from carnet.core.record import Record
from carnet.hosts.payloads import Payload

# A reader further behind than this skips ahead: the recent rows are the ones that matter.
WINDOW = 1 << 20
# A longer row is skipped. It leaves room for a 5 MB paste.
LONGEST_ROW = 8 << 20
_BLOCK = 1 << 16


class Row(Record):
    position: int  # In bytes: it tells apart two rows with the same content.
    fields: Payload


def read_rows(
    path: str | None, cursor: str, markers: tuple[bytes, ...] = (), window: int = WINDOW
) -> tuple[list[Row], str]:
    """The whole rows after `cursor`, and the next cursor. With `markers`, only rows that hold one are parsed.

    A row still being written waits for the next call; a file that was cut short is read again from its start.
    """
    size = size_of(path)
    start = int(cursor) if cursor.isdecimal() else 0
    if not path or not size or start == size:
        return [], cursor
    try:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            start = _row_start(descriptor, size - window, start if start < size else 0)
            data = os.pread(descriptor, size - start, start)
        finally:
            os.close(descriptor)
    except OSError:
        return [], cursor
    rows, length = _parse(data, start, markers)
    return rows, str(start + length)


def size_of(path: str | None) -> int:
    """0 for anything but a regular file, since opening a pipe would hold up the hook."""
    try:
        status = os.stat(path or "")
    except (OSError, ValueError):
        return 0
    return status.st_size if stat.S_ISREG(status.st_mode) else 0


def moment(timestamp: str) -> float | None:
    """Seconds since the epoch, from a row's ISO 8601 time."""
    from datetime import datetime

    try:
        return datetime.fromisoformat(timestamp).timestamp()
    except (ValueError, OverflowError):
        return None


def _row_start(descriptor: int, position: int, floor: int) -> int:
    """Where the row that holds `position` starts, no earlier than `floor`."""
    end = position
    while end > floor:
        if position - end >= LONGEST_ROW:
            return position  # The rest of that row does not parse, and is dropped like any damaged one.
        begin = max(floor, end - _BLOCK)
        newline = os.pread(descriptor, end - begin, begin).rfind(b"\n")
        if newline >= 0:
            return begin + newline + 1
        end = begin
    return floor


def _parse(data: bytes, offset: int, markers: tuple[bytes, ...]) -> tuple[list[Row], int]:
    """The rows in `data`, and how many of its bytes are dealt with."""
    rows = []
    begin = 0
    while begin < len(data):
        newline = data.find(b"\n", begin)
        end = len(data) if newline < 0 else newline + 1
        wanted = not markers or any(data.find(marker, begin, end) >= 0 for marker in markers)
        fields = _object(str(memoryview(data)[begin:end], "utf-8", "replace")) if wanted else None
        if fields is not None:
            rows.append(Row(offset + begin, fields))
        elif newline < 0:
            break
        begin = end
    return rows, begin


def _object(line: str) -> Payload | None:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None
