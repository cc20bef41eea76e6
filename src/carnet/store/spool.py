"""Messages that arrived while the store could not be used, one file each until they are taken in."""

from __future__ import annotations

import json
import os
from contextlib import suppress

from carnet.core.events import MessageArrived, Source
from carnet.core.home import Home
from carnet.core.record import Record

# Present while the human has been told of a trouble that is not over.
_TOLD = "told"


class Spooled(Record):
    at: float
    source: Source
    message: MessageArrived  # Always has a key, so that taking it in twice is harmless.
    tracked: bool


def put(home: Home, item: Spooled) -> None:
    """Once per message, although some hosts report it at every hook."""
    import hashlib

    from carnet.store import reserve
    from carnet.store.files import write_atomically

    identity = json.dumps([item.source.host, item.source.session, item.message.key])
    ending = f"-{hashlib.sha256(identity.encode()).hexdigest()[:16]}.json"
    if any(path.endswith(ending) for path in waiting(home)):
        return
    fields = item.as_dict() | {"source": item.source.as_dict(), "message": item.message.as_dict()}
    path, content = os.path.join(home.spool, f"{item.at:017.6f}{ending}"), json.dumps(fields).encode()
    try:
        write_atomically(path, content)
    except OSError:
        reserve.write_into(home, path, content)


def waiting(home: Home) -> list[str]:
    """Paths, oldest first."""
    try:
        return [os.path.join(home.spool, name) for name in sorted(os.listdir(home.spool)) if name.endswith(".json")]
    except OSError:
        return []


def read(path: str) -> Spooled:
    with open(path, "rb") as file:
        fields = json.load(file)
    return Spooled(**fields | {"source": Source(**fields["source"]), "message": MessageArrived(**fields["message"])})


def remove(path: str) -> None:
    with suppress(OSError):
        os.unlink(path)


def set_aside(path: str) -> str:
    """Keeps a file that cannot be taken in where a person can still read it."""
    kept = f"{path}.unread"
    with suppress(OSError):
        os.replace(path, kept)
    return kept


def first_trouble(home: Home) -> bool:
    """True once per outage, or every time where not even this can be written down."""
    try:
        os.makedirs(home.spool, mode=0o700, exist_ok=True)
        os.close(os.open(os.path.join(home.spool, _TOLD), os.O_CREAT | os.O_EXCL, 0o600))
    except OSError:
        return not os.path.exists(os.path.join(home.spool, _TOLD))
    return True


def end_trouble(home: Home) -> None:
    remove(os.path.join(home.spool, _TOLD))
