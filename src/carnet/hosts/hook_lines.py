"""The command line of an installed hook, and the nested `hooks` layout that several hosts share."""

from __future__ import annotations

import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from carnet.core.home import Home
from carnet.core.installing import Probe
from carnet.hosts.payloads import items, mapping, text, texts
from carnet.hosts.settings_files import SettingsFile

# Tells the launcher which process called the hook, and marks a line as Carnet's, whichever home it names.
_MARK = "CARNET_HOOK_PARENT=$PPID"
# The launcher's status when a listener wakes its host. A broken script also exits with 2, so 2 would prove nothing.
_WAKE_STATUS = 75

Group = Mapping[str, Any]  # {"matcher": …, "hooks": [{"type": "command", "command": …}]}


def hook_line(home: Home, host: str, event: str, neutral: str = "") -> str:
    """For a POSIX shell. Prints the launcher's answer if it is whole, else `neutral`, and exits with 0.

    Hosts trust a hook by its text, so this text must never change.
    """
    fallback = f"printf %s {shlex.quote(neutral)}" if neutral else ":"
    return (
        f"carnet_says=$({_call(home, host, event)} 2>/dev/null) || carnet_says=; "
        f"""case $carnet_says in '{{'*'}}') printf %s "$carnet_says";; *) {fallback};; esac"""
    )


def waking_line(home: Home, host: str, event: str) -> str:
    """For a listener that wakes its host by exiting with 2 and a message on stderr. Any failure is a silent 0."""
    return (
        f"carnet_says=$({_call(home, host, event)} 2>&1 >/dev/null); "
        f'[ $? = {_WAKE_STATUS} ] || exit 0; printf %s "$carnet_says" >&2; exit 2'
    )


def in_any_shell(line: str) -> str:
    """For a host that runs hooks in the person's login shell, which may be fish."""
    return f"exec /bin/sh -c {shlex.quote(line)}"


def is_ours(command: object) -> bool:
    return isinstance(command, str) and _MARK in command


def set_hooks(settings: SettingsFile, wanted: Mapping[str, Sequence[Group]]) -> None:
    """Makes `wanted` Carnet's only groups, by event; `{}` removes them all. Other people's keep their place."""
    for event in dict.fromkeys([*wanted, *(event for event, command in commands(settings) if is_ours(command))]):
        groups = settings.section("hooks", event, kind=list)
        missing = list(wanted.get(event, ()))
        kept = []
        for group in groups:
            handlers = items(group, "hooks")
            foreign = [handler for handler in handlers if not is_ours(_command(handler))]
            if len(foreign) == len(handlers):
                kept.append(group)
            elif foreign:
                kept.append({**group, "hooks": foreign})
            elif missing:
                kept.append(missing.pop(0))
        groups[:] = kept + missing
        settings.prune("hooks", event)


def commands(settings: SettingsFile) -> Iterator[tuple[str, str]]:
    """Each `(event, command)` in the nested layout, whoever wrote it."""
    for event in mapping(settings.data, "hooks"):
        for group in items(settings.data, "hooks", event):
            yield from ((event, command) for handler in items(group, "hooks") if (command := _command(handler)))


def probes(installed: Iterable[tuple[str, str]], neutral: Callable[[str], str] = lambda _event: "") -> list[Probe]:
    """One for each of Carnet's `(event, command)`. `neutral` gives an event's neutral answer."""
    return [Probe(event, command, "{}", neutral(event)) for event, command in installed if is_ours(command)]


def _call(home: Home, host: str, event: str) -> str:
    return f"{_MARK} {shlex.join([home.launcher, host, event])}"


def _command(handler: object) -> str:
    """With `args`, the command is a program and no shell reads it."""
    command, arguments = text(handler, "command"), texts(handler, "args")
    return shlex.join([command, *arguments]) if command and arguments else command
