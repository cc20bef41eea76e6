"""Where the cockpit can be reached, for sign-in links and notifications."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from carnet.core.home import Home
from carnet.core.settings import Settings
from carnet.sessions import processes
from carnet.store.files import write_atomically

_FILE = "cockpit-address"


@contextmanager
def announced(home: Home, address: str) -> Iterator[None]:
    process = processes.look_up(os.getpid())
    write_atomically(home.path(_FILE), f"{address} {os.getpid()} {process and process.birth}\n".encode())
    try:
        yield
    finally:
        if running_address(home) == address:
            with suppress(OSError):
                os.unlink(home.path(_FILE))


def running_address(home: Home) -> str | None:
    """Where `carnet serve` listens, if it runs."""
    try:
        with open(home.path(_FILE), encoding="utf-8") as file:
            address, pid, birth = file.read().split()
        return address if processes.is_running(int(pid), birth) else None
    except (OSError, ValueError):
        return None


def public_address(home: Home, settings: Settings) -> str:
    """The start of a link for the person, wherever they read it. It has no final slash."""
    return settings.public_url.rstrip("/") or running_address(home) or f"http://127.0.0.1:{settings.port}"
