"""What a run's host printed: private, bounded, and without secrets."""

from __future__ import annotations

import re
from pathlib import Path

from carnet.core.home import Home
from carnet.core.times import DAY
from carnet.sessions.work import Work, scrub
from carnet.store.files import write_atomically
from carnet.store.runs import Runs

LONGEST = 256 * 1024
KEPT_FOR = 30 * DAY
_CUT = b"[...]\n"


class Log:
    """Keeps the end of the output. It is scrubbed whole at each save, since a secret may arrive in pieces."""

    def __init__(self, home: Home, run_id: int) -> None:
        self._home = home
        self._path = _path(home, run_id)
        self._content = read(home, run_id).encode()
        self._saved = self._content
        self._printed = 0

    def add(self, chunk: bytes) -> None:
        self._printed += len(chunk)
        self._content += chunk
        if len(self._content) > LONGEST:
            # The cut may fall within a secret, which would then go unrecognised: drop the rest of that word.
            self._content = _CUT + b"".join((b"x" + self._content[len(_CUT) - LONGEST :]).split(None, 1)[1:])

    def save(self, *, ended: bool = False) -> None:
        """Until the host has ended, its last line may be half a secret, and waits."""
        content = self._content if ended else self._content[: self._content.rfind(b"\n") + 1]
        if content != self._saved:
            write_atomically(str(self._path), self._scrubbed(content).encode())
            self._saved = content

    @property
    def output(self) -> str:
        """Of this start of the host alone."""
        return self._scrubbed(self._content[max(0, len(self._content) - self._printed) :])

    def _scrubbed(self, content: bytes) -> str:
        return scrub(self._home, _without_colours(content.decode(errors="replace")))


def read(home: Home, run_id: int) -> str:
    try:
        return _path(home, run_id).read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""


def gained(before: str, after: str) -> str:
    """What a log now holds beyond an earlier reading of it, even if its start has been cut since."""
    return after.removeprefix(before) if after.startswith(before) else after.rpartition(before[-1000:])[2]


def prune(work: Work) -> None:
    """Removes the logs of old runs, and of those whose task was deleted."""
    kept = set(map(str, Runs(work.db).ids_with_task(work.now - KEPT_FOR)))
    for path in Path(work.home.path("runs")).glob("*.log"):
        if path.stem not in kept:
            path.unlink(missing_ok=True)


def _path(home: Home, run_id: int) -> Path:
    return Path(home.path("runs", f"{run_id}.log"))


def _without_colours(text: str) -> str:
    return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", text)
