"""Where the cockpit can be reached, for sign-in links and notifications."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from carnet.core.home import Home
from carnet.core.settings import Settings
from carnet.sessions import processes
from carnet.store.files import write_atomically

# One file for each port, so that a second cockpit never hides the first.
_FOLDER = "cockpits"


@contextmanager
def announced(home: Home, address: str) -> Iterator[None]:
    process = processes.look_up(os.getpid())
    path = os.path.join(home.path(_FOLDER), address.rpartition(":")[2])
    write_atomically(path, f"{address} {os.getpid()} {process and process.birth}\n".encode())
    try:
        yield
    finally:
        with suppress(OSError):
            os.unlink(path)


def running_addresses(home: Home) -> list[str]:
    """Where each `carnet serve` listens."""
    folder = home.path(_FOLDER)
    try:
        names = sorted(os.listdir(folder))
    except OSError:
        return []
    return [address for name in names if (address := _address_in(os.path.join(folder, name)))]


def running_address(home: Home) -> str | None:
    return next(iter(running_addresses(home)), None)


def public_address(home: Home, settings: Settings) -> str:
    """The start of a link for the person, wherever they read it. It has no final slash."""
    return settings.public_url.rstrip("/") or running_address(home) or f"http://127.0.0.1:{settings.port}"


def _address_in(path: str) -> str | None:
    """None if its cockpit was killed."""
    try:
        with open(path, encoding="utf-8") as file:
            address, pid, birth = file.read().split()
        return address if processes.is_running(int(pid), birth) else None
    except (OSError, ValueError):
        return None
