"""Reads and changes `settings.toml`, however the person's editor saved it."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

from carnet.core.errors import BadFile, Refused
from carnet.core.home import Home
from carnet.core.settings import CHOICES, NAMES, Settings
from carnet.language.translation import tr

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def read_typed_text(path: str) -> str:
    """A file that a person saved: UTF-8 with or without a BOM, or UTF-16 with one; any line ends."""
    try:
        with open(path, "rb") as file:
            content = file.read()
        text = content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8")
    except OSError as error:
        raise BadFile(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise _bad(path, content.count(b"\n", 0, error.start) + 1, tr("this is not UTF-8 text")) from error
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def load_settings(home: Home) -> Settings:
    if not os.path.exists(home.settings):
        return Settings()
    import tomllib

    text = read_typed_text(home.settings)
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadFile(f"{home.settings}: {error}") from error
    values = {}
    for key, value in document.items():
        try:
            values[setting_name(key)] = _checked(setting_name(key), value)
        except Refused as error:
            lines = (
                number for number, line in enumerate(text.split("\n"), 1) if line.lstrip(" \t[\"'").startswith(key)
            )
            raise _bad(home.settings, next(lines, 1), str(error)) from error
    return Settings(**values, chosen=frozenset(values))


def change_settings(home: Home, changes: Mapping[str, object]) -> None:
    """Keeps the file's comments and layout. A value of None goes back to the default."""
    import tomlkit

    from carnet.store.files import write_atomically

    try:
        document = tomlkit.parse(read_typed_text(home.settings) if os.path.exists(home.settings) else "")
    except tomlkit.exceptions.TOMLKitError as error:
        raise BadFile(f"{home.settings}: {error}") from error
    for key, value in changes.items():
        # A misspelt name can be reset too, which mends the file.
        spelled = next((present for present in document if _plain(present) == _plain(key)), None) or setting_name(key)
        if value is None:
            document.pop(spelled, None)
        elif isinstance(checked := _checked(setting_name(key), value), dict):
            # Inline, since a [table] would take in the lines that the person adds below it.
            document.pop(spelled, None)
            document[spelled] = table = tomlkit.inline_table()
            table.update(checked)
        else:
            document[spelled] = checked
    write_atomically(home.settings, tomlkit.dumps(document).encode())


def setting_name(key: str) -> str:
    if _plain(key) not in NAMES:
        raise Refused(tr("Unknown setting {name}. Choose among: {names}.", name=key, names=", ".join(NAMES)))
    return _plain(key)


def _plain(key: str) -> str:
    return key.strip().lower().replace("-", "_")


def _checked(name: str, value: object) -> Any:
    """`value` as the setting's type. Text is read as that type, since the command line gives nothing else."""
    default, word = getattr(Settings, name), str(value).strip().lower()
    if isinstance(default, bool):
        return _FLAGS[_choice(name, word, tuple(_FLAGS))]
    if isinstance(default, int):
        if not word.isdecimal() or not 0 < int(word) < 65536:
            raise Refused(tr("{name} must be a whole number from 1 to 65535.", name=name))
        return int(word)
    if isinstance(default, tuple):
        items = value.split() if isinstance(value, str) else value
        if not isinstance(items, list | tuple) or not all(isinstance(item, str) for item in items):
            raise Refused(tr("{name} must be a list of texts.", name=name))
        return tuple(items)
    if isinstance(default, dict):
        pairs = dict(pair.partition("=")[::2] for pair in value.split()) if isinstance(value, str) else value
        if not isinstance(pairs, Mapping):
            raise Refused(tr("{name} must be a table.", name=name))
        return {key.lower(): _choice(name, str(entry).lower(), CHOICES[name]) for key, entry in pairs.items()}
    if name == "public_url" and word and not word.startswith(("https://", "http://")):
        raise Refused(tr("{name} must start with https:// or http://.", name=name))
    return _choice(name, word, CHOICES[name]) if name in CHOICES else str(value).strip()


def _choice(name: str, word: str, choices: tuple[str, ...]) -> str:
    if word not in choices:
        raise Refused(tr("{name} must be one of: {choices}.", name=name, choices=", ".join(choices)))
    return word


def _bad(path: str, line: int, cause: str) -> BadFile:
    return BadFile(tr("{path}, line {line}: {cause}", path=path, line=line, cause=cause))
