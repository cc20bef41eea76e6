"""Disk space taken in advance, so that the spool can still be written when the disk is full."""

from __future__ import annotations

import os
from contextlib import suppress

from carnet.core.home import Home
from carnet.store.files import write_atomically

SLOTS = 64
SLOT_SIZE = 32 * 1024


def replenish(home: Home) -> None:
    """As far as there is room."""
    with suppress(OSError):
        os.makedirs(home.spool, mode=0o700, exist_ok=True)
        for slot in _slots(home):
            if not os.path.exists(slot):
                # A slot that showed before it was whole could be taken by a message that then finds no room in it.
                write_atomically(slot, os.urandom(SLOT_SIZE))  # Zeros would take no room on a disk that compresses.


def write_into(home: Home, path: str, content: bytes) -> None:
    """Makes `path` out of a slot, whose blocks are overwritten in place. Raises OSError if none will do."""
    draft = f"{path}.draft"
    for slot in _slots(home):
        try:
            os.rename(slot, draft)
        except FileNotFoundError:
            continue  # Another hook has taken it.
        try:
            with open(draft, "r+b") as file:
                file.write(content)
                file.truncate()
                os.fsync(file.fileno())
            return os.rename(draft, path)
        except OSError:
            os.unlink(draft)
            raise
    raise FileNotFoundError(_folder(home))


def _slots(home: Home) -> list[str]:
    return [os.path.join(_folder(home), str(number)) for number in range(SLOTS)]


def _folder(home: Home) -> str:
    return home.path("reserve")
