"""The command line of an installed hook, and the nested `hooks` layout that several hosts share."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from carnet.core.home import Home
from carnet.core.installing import Finding, Probe, Site
from carnet.hosts.settings_files import SettingsFile
from carnet.language.translation import tr

# Tells the launcher which process called the hook, and marks a line as Carnet's, whichever home it names.
_MARK = "CARNET_HOOK_PARENT=$PPID"
# The launcher's status when a listener wakes its host. A broken script also exits with 2, so 2 would prove nothing.
_WAKE_STATUS = 75
_INTERPRETER = re.compile(r"(?:ba|z|da)?sh|python[\d.]*|node|bun|ruby|perl")
_SHELL_WORDS = {".", ":", "case", "cd", "command", "echo", "eval", "exec", "exit", "export", "for", "if", "printf"}
_SHELL_WORDS |= {"!", "read", "set", "source", "test", "trap", "true", "type", "unset", "while"}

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
            handlers = _handlers(group)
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
    events = settings.get("hooks")
    for event, groups in events.items() if isinstance(events, dict) else ():
        for group in groups if isinstance(groups, list) else ():
            yield from ((event, command) for handler in _handlers(group) if (command := _command(handler)))


def probes(installed: Iterable[tuple[str, str]], neutral: Callable[[str], str] = lambda _event: "") -> list[Probe]:
    """One for each of Carnet's `(event, command)`. `neutral` gives an event's neutral answer."""
    return [Probe(event, command, "{}", neutral(event)) for event, command in installed if is_ours(command)]


def broken_hooks(site: Site, path: str, installed: Iterable[tuple[str, str]]) -> list[Finding]:
    """Other people's hooks in the file `path` whose program or script is gone or empty. None of them is run."""
    return [
        Finding(
            "problem",
            tr("Another {event} hook in {path} is broken: {cause}.", event=event, path=path, cause=cause),
            tr("Mend or remove this hook, which can block the agent: {command}", command=command),
        )
        for event, command in installed
        if not is_ours(command) and (cause := _fault(site, command))
    ]


def _call(home: Home, host: str, event: str) -> str:
    return f"{_MARK} {shlex.join([home.launcher, host, event])}"


def _handlers(group: object) -> list[Any]:
    handlers = group.get("hooks") if isinstance(group, dict) else None
    return handlers if isinstance(handlers, list) else []


def _command(handler: object) -> str:
    command = handler.get("command") if isinstance(handler, dict) else None
    return command if isinstance(command, str) else ""


def _fault(site: Site, command: str) -> str | None:
    try:
        words = [_expanded(site, word) for word in shlex.split(command, comments=True)]
    except ValueError:
        return None if "$(" in command or "<<" in command else tr("a quote is never closed")
    # Only a plain call can be judged without running it.
    if not words or "||" in words or re.search(r"[$=;(){}\[`<>|&]", words[0]):
        return None
    program = words[0]
    if "/" not in program and program not in _SHELL_WORDS and not shutil.which(program, path=site.environ.get("PATH")):
        return tr("{name} is not on the PATH", name=program)
    if os.path.isabs(program) and os.path.exists(program) and not os.access(program, os.X_OK):
        return tr("{name} is not executable", name=program)
    scripts = words[:2] if _INTERPRETER.fullmatch(os.path.basename(program)) else words[:1]
    return next(filter(None, map(_script_fault, scripts)), None)


def _script_fault(path: str) -> str | None:
    if not os.path.isabs(path) or re.search(r"[$;|&<>]", path):
        return None
    if not os.path.exists(path):
        return tr("{name} does not exist", name=path)
    if os.path.getsize(path) == 0:
        return tr("{name} is empty", name=path)
    if path.endswith((".py", ".sh")) and not _parses(path):
        return tr("{name} is half-written or has a syntax error", name=path)
    return None


def _parses(path: str) -> bool:
    """Reads the script's syntax, and runs none of it."""
    check = [sys.executable, "-I", "-m", "ast", path] if path.endswith(".py") else ["bash", "-n", path]
    try:
        return subprocess.run(check, stdin=subprocess.DEVNULL, capture_output=True, timeout=10).returncode == 0
    except (OSError, subprocess.TimeoutExpired):
        return True


def _expanded(site: Site, word: str) -> str:
    return re.sub(r"^(?:~|\$HOME|\$\{HOME\})(?=/)", lambda _: site.user_home, word)
