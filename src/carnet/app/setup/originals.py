"""What each file was before Carnet changed it, so that uninstalling can leave things exactly as they were."""

from __future__ import annotations

import contextlib
import hashlib
import json
import os
import tempfile
import time
from pathlib import Path

from carnet.core.home import Home
from carnet.core.installing import FileChange
from carnet.core.record import Record
from carnet.store.files import write_atomically


class Original(Record):
    host: str
    backup: str | None  # None: the file did not exist.
    written: str | None  # Digest of what Carnet wrote; None once someone else has changed the file in between.
    created: list[str]  # The real paths of the file and folders that did not exist, deepest first.


def backup_folder(home: Home) -> str:
    return home.path("backups", "hosts")


def back_up(home: Home, host: str, change: FileChange) -> str | None:
    if change.before is None:
        return None
    os.makedirs(backup_folder(home), mode=0o700, exist_ok=True)
    prefix, suffix = f"{host}-{time.strftime('%Y%m%d-%H%M%S')}-", f"-{os.path.basename(change.path)}"
    descriptor, path = tempfile.mkstemp(suffix, prefix, backup_folder(home))
    with open(descriptor, "wb") as file:
        file.write(change.before)
    return path


class Originals:
    def __init__(self, home: Home) -> None:
        self._path = Path(home.path("installed.json"))
        try:
            self._entries = {path: Original(**entry) for path, entry in json.loads(self._path.read_bytes()).items()}
        except (OSError, ValueError, TypeError, AttributeError):
            self._entries = {}  # Uninstalling then removes Carnet's entries one by one.

    def note(self, host: str, change: FileChange, backup: str | None, *, pristine: bool) -> None:
        """Call it before writing. `pristine` says that the file holds nothing of Carnet's yet."""
        known = self._entries.get(change.path)
        if known and known.written == _digest(change.before):
            entry = known.replace(written=_digest(change.after))
        elif pristine:
            target = Path(change.path).resolve()
            created = [str(path) for path in (target, *target.parents) if not path.exists()]
            entry = Original(host, backup, _digest(change.after), created)
        else:
            entry = Original(host, backup, None, known.created if known else [])
        self._entries[change.path] = entry
        self._save()

    def restoring(self, change: FileChange) -> FileChange:
        """`change` removes Carnet's entries. The result gives the very bytes back, if nothing else has changed."""
        known = self._entries.get(change.path)
        if known is None:
            return change
        if known.written == _digest(change.before):
            with contextlib.suppress(OSError):
                return change.replace(after=Path(known.backup).read_bytes() if known.backup else None)
        emptied = change.after is not None and change.after.strip() in (b"", b"{}")
        return change.replace(after=None) if emptied and known.created else change

    def remove(self, path: str) -> None:
        """A link that was there before its target stays."""
        known, target = self._entries.get(path), os.path.realpath(path)
        os.unlink(target if known and target in known.created else path)

    def forget(self, host: str) -> None:
        """Also removes the folders that installing created, if they are empty.

        A file that is still hooked stays known: it belongs to another of the person's profiles of this host.
        """
        left = [path for path, entry in self._entries.items() if entry.host == host and not self._is_hooked(path)]
        created = [folder for path in left for folder in self._entries.pop(path).created]
        for folder in sorted(created, reverse=True):
            try:
                os.rmdir(folder)
            except OSError:
                self._hand_over(folder)
        self._save()

    def is_empty(self) -> bool:
        return not self._entries

    def _is_hooked(self, path: str) -> bool:
        """By the end of the launcher's path, whose start each host quotes in its own way."""
        try:
            content = Path(path).read_bytes()
        except OSError:
            return False
        return b"/libexec/hook" in content

    def _hand_over(self, folder: str) -> None:
        """Two hosts can share a folder; the last one to leave removes it."""
        for path, entry in self._entries.items():
            if Path(path).resolve().is_relative_to(folder):
                entry.created.append(folder)

    def _save(self) -> None:
        if self._entries:
            entries = {path: entry.as_dict() for path, entry in self._entries.items()}
            write_atomically(str(self._path), json.dumps(entries, indent=2).encode())
        else:
            self._path.unlink(missing_ok=True)


def _digest(content: bytes | None) -> str:
    return "" if content is None else hashlib.sha256(content).hexdigest()
