"""Tells an edit that would switch Carnet's hooks off from any other edit to a host's settings."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterator

from carnet.core.actions import FileEdit
from carnet.core.hosts import Profile
from carnet.gate.risk.access import host_paths
from carnet.gate.risk.places import text_of
from carnet.gate.risk.shell.state import Shell
from carnet.gate.risk.shell.syntax import UNKNOWN
from carnet.gate.risk.table import Rule, like, words_of
from carnet.language.translation import mark

HOOKS = Rule(
    "tamper.hooks",
    "tamper",
    mark("It could remove Carnet's hooks or switch them off. Other settings can be changed with the edit tool."),
    stops=(
        "rm -rf ~/.acme",
        "cp templates/settings.json ~/.acme/settings.json",
        "echo '{}' > ~/.acme/settings.json",
        "jq 'del(.hooks)' ~/.acme/settings.json > /tmp/s && mv /tmp/s ~/.acme/settings.json",
        "echo '{\"hooksOff\": true}' > .acme/local.json",
        "jq '.hooksOff = true' .acme/local.json | sponge .acme/local.json",
    ),
    spares=(
        "cat ~/.acme/settings.json",
        "jq '.theme = \"dark\"' ~/.acme/settings.json > /tmp/s && mv /tmp/s ~/.acme/settings.json",
        "echo '{\"hooksOff\": false}' > .acme/local.json",
        "rm .acme/local.json",
        "sed -i s/WEBHOOK_URL/CHAT_URL/ ~/.acme/settings.json",
        "python -c \"p = '~/.acme/settings.json'; s = open(p).read(); open(p, 'w').write(s.replace('light', 'dark'))\"",
    ),
)


def check_edit(shell: Shell, profile: Profile, file: str, change: FileEdit, summary: str) -> None:
    before = text_of(file)
    after = None if change.deletes else _edited(before, change)
    holds_hooks = file in host_paths(shell, profile.hook_files) and _holds_hooks(shell, profile, file, before)
    if (holds_hooks and _loses_hooks(shell, file, before, after, change)) or (
        after is not None and _switches_off(shell, profile, before, after)
    ):
        HOOKS.report(shell, summary, file)


def _edited(text: str, change: FileEdit) -> str:
    if change.content is not None:
        return change.content
    for old, new in change.replacements:
        if old and old not in text:
            # Some hosts match loosely, so the edit may still apply.
            text += UNKNOWN + new
        else:
            text = text.replace(old, new) if old else text + new
    return text


def _holds_hooks(shell: Shell, profile: Profile, file: str, text: str) -> bool:
    if text:
        return _is_wholly_carnets(file) or _marker(shell) in text
    # The calling host is hooked, whatever can be read here; and an explanation answers as if all were.
    return shell.context.host in (None, profile.name) and not file.startswith(shell.context.project + "/")


def _loses_hooks(shell: Shell, file: str, before: str, after: str | None, change: FileEdit) -> bool:
    if after is None or _is_wholly_carnets(file):
        return True
    if UNKNOWN in after:
        source = shell.reading.source + "".join(old for old, _ in change.replacements)
        words = words_of(source.replace(file, "").replace(shell.context.user_home, ""))
        is_derived = change.content is None or file in shell.reading.opened
        return not is_derived or any(like(word, "hook*|carnet*") for word in words)
    if not before:
        return bool(shell.reading.source) and _marker(shell) not in after
    return not _hooks(shell, before) <= _hooks(shell, after)


def _switches_off(shell: Shell, profile: Profile, before: str, after: str) -> bool:
    if UNKNOWN in after:
        # What jq or a script would set, written as the file would hold it.
        source = shell.reading.source.replace("\\", "")
        assigned = re.findall(r"""\b(\w{1,60})['"\]]{0,2} ?[=:] ?([\w\[]+)""", source)
        after += source + "".join(f'\n"{name}": {value.lower()}\n{name} = {value.lower()}' for name, value in assigned)
    elif "\\u" in after and (settings := _parsed(after)) is not None:
        after = json.dumps(settings)  # An escape could spell a name otherwise.
    return any(len(re.findall(off, after)) > len(re.findall(off, before)) for off in profile.off_settings)


def _is_wholly_carnets(file: str) -> bool:
    return "carnet" in os.path.basename(file)


def _marker(shell: Shell) -> str:
    """The end of the launcher's path, which quoting leaves alone."""
    return os.path.relpath(shell.context.home.launcher, shell.context.home.root)


def _hooks(shell: Shell, text: str) -> set[str]:
    """Each of Carnet's hooks with what surrounds it: its event, its matcher, its switches."""
    settings = _parsed(text)
    entries = text.splitlines() if settings is None else _entries(settings, "")
    return {entry.strip(" \t,") for entry in entries if _marker(shell) in entry}


def _entries(value: object, place: str) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _entries(item, place)
    elif isinstance(value, dict):
        plain = sorted((key, repr(item)) for key, item in value.items() if not isinstance(item, dict | list))
        for key, item in value.items():
            yield from _entries(item, f"{place}{plain if place else ''}/{key}")
    else:
        yield f"{place}={value}"


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
