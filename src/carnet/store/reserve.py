"""Disk space taken in advance, so that the spool can still be written when the disk is full."""

from __future__ import annotations

import os
from contextlib import suppress

from carnet.core.home import Home

SLOTS = 64
SLOT_SIZE = 32 * 1024


def replenish(home: Home) -> None:
    """As far as there is room."""
    with suppress(OSError):
        for folder in (_folder(home), home.spool):
            os.makedirs(folder, mode=0o700, exist_ok=True)
        for path in (os.path.join(_folder(home), str(number)) for number in range(SLOTS)):
            if not os.path.exists(path) or os.path.getsize(path) < SLOT_SIZE:
                with open(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600), "wb") as file:
                    file.write(os.urandom(SLOT_SIZE))  # Zeros would take no room on a disk that compresses.


def write_into(home: Home, path: str, content: bytes) -> None:
    """Makes `path` out of a slot, whose blocks are overwritten in place. Raises OSError if none will do."""
    draft = f"{path}.draft"
    for name in os.listdir(_folder(home)):
        try:
            os.rename(os.path.join(_folder(home), name), draft)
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


def _folder(home: Home) -> str:
    return home.path("reserve")
