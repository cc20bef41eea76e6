"""A host's settings as people really save them: read leniently, and changed without touching the rest."""

from __future__ import annotations

import json
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable
from copy import deepcopy
from pathlib import Path
from typing import Any, TypeVar

from carnet.core.errors import BadFile
from carnet.core.installing import FileChange, Finding
from carnet.hosts.json_text import JsonText
from carnet.language.translation import tr

_Section = TypeVar("_Section", dict[str, Any], list[Any])


def read_bytes(path: str) -> bytes | None:
    """None if there is no such file."""
    try:
        return Path(path).read_bytes()
    except FileNotFoundError:
        return None
    except OSError as error:
        raise BadFile(tr("Cannot read {path}: {cause}.", path=path, cause=error.strerror)) from error


def file_change(path: str, after: bytes | None, summary: str) -> list[FileChange]:
    """What makes a whole file hold `after` (None removes it); empty if it already does."""
    before = read_bytes(path)
    return [] if before == after else [FileChange(path, before, after, summary)]


def bad_file(path: str, line: int, cause: str) -> BadFile:
    text = tr("Cannot read {path}, line {line}: {cause}. Mend it, then try again.", path=path, line=line, cause=cause)
    return BadFile(text)


def inspect_files(paths: Iterable[str], inspect: Callable[[SettingsFile], Iterable[Finding]]) -> list[Finding]:
    """Inspects each file once. One that cannot be read is a finding, and does not hide the others."""
    findings: list[Finding] = []
    for path in dict.fromkeys(paths):
        try:
            findings += inspect(SettingsFile(path))
        except BadFile as error:
            findings.append(Finding("problem", str(error)))
    return findings


class SettingsFile:
    """Edit `data` as a plain dictionary, then ask for the `changes`. A missing file reads as empty."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._before = read_bytes(path)
        raw = (self._before or b"").removeprefix(BOM_UTF8)
        try:
            self._text = raw.decode()
            self._json = JsonText(self._text)
        except UnicodeDecodeError as error:
            raise bad_file(path, raw.count(b"\n", 0, error.start) + 1, tr("it is not saved as UTF-8")) from None
        except json.JSONDecodeError as error:
            raise bad_file(path, error.lineno, error.msg) from None
        if not isinstance(self._json.value, dict):
            raise bad_file(path, 1, tr("it must hold one JSON object"))
        self.data: dict[str, Any] = deepcopy(self._json.value)

    def section(self, *keys: str, kind: type[_Section]) -> _Section:
        """The object or array under `keys`, added to `data` if it is missing."""
        found: Any = self.data
        for depth, key in enumerate(keys, 1):
            wanted = kind if depth == len(keys) else dict
            if found.get(key) is None:
                found[key] = wanted()
            found = found[key]
            if not isinstance(found, wanted):
                cause = tr("{name} must be an object") if wanted is dict else tr("{name} must be an array")
                raise bad_file(self.path, self.line_of(key), cause.format(name=".".join(keys[:depth])))
        section: _Section = found
        return section

    def get(self, *keys: str) -> Any:
        """The value under `keys`, or None."""
        found: Any = self.data
        for key in keys:
            found = found.get(key) if isinstance(found, dict) else None
        return found

    def prune(self, *keys: str) -> None:
        """Removes the section under `keys` if it is empty, and so on upwards."""
        while keys and self.get(*keys) in ({}, []):
            del self.get(*keys[:-1])[keys[-1]]
            keys = keys[:-1]

    @property
    def has_bom(self) -> bool:
        return (self._before or b"").startswith(BOM_UTF8)

    def line_of(self, text: str) -> int:
        """The first line that holds this name or string."""
        return self._text.count("\n", 0, max(0, self._text.find(json.dumps(text, ensure_ascii=False)))) + 1

    def line_beyond_json(self) -> int | None:
        """The first line with a comment or a trailing comma, for hosts that then ignore the whole file."""
        try:
            json.loads(self._text if self._text.strip() else "{}")
        except json.JSONDecodeError as error:
            return error.lineno
        return None

    def changes(self, summary: str) -> list[FileChange]:
        """Empty if `data` is as it was read."""
        text = self._json.rewritten(self.data)
        if text == self._json.rewritten(self._json.value):
            return []
        mark = BOM_UTF8 if self.has_bom else b""
        return [FileChange(self.path, self._before, mark + text.encode(), summary)]
