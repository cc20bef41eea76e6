"""Writing a file whole or not at all."""

from __future__ import annotations

import os
from contextlib import suppress


def write_atomically(path: str, content: bytes, mode: int = 0o600) -> None:
    """Follows a symbolic link. Missing folders are made private."""
    path = os.path.realpath(path)
    folder, name = os.path.split(path)
    os.makedirs(folder, mode=0o700, exist_ok=True)
    draft = os.path.join(folder, f".{name}.{os.urandom(6).hex()}")
    try:
        with open(os.open(draft, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600), "wb") as file:
            file.write(content)
            file.flush()
            os.fchmod(file.fileno(), mode)
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)
