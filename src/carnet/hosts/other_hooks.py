"""What can be told of other people's hooks without running them."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterable
from itertools import dropwhile

from carnet.core.installing import Finding, Site
from carnet.hosts.hook_lines import is_ours
from carnet.language.translation import tr

_INTERPRETER = re.compile(r"(?:ba|z|da)?sh|python[\d.]*|node|bun|ruby|perl")
_ASSIGNMENT = re.compile(r"(?!PATH=)\w+=[^$`;]*")
_SHELL_WORDS = {".", ":", "case", "cd", "command", "echo", "eval", "exec", "exit", "export", "for", "if", "printf"}
_SHELL_WORDS |= {"!", "read", "set", "source", "test", "trap", "true", "type", "unset", "while"}
_HOME = re.compile(r"^(?:~|\$HOME|\$\{HOME\})(?=/)")
_PROJECT = re.compile(r"^\$\{?[A-Z]+_PROJECT_DIR\}?(?=/)")


def broken_hooks(site: Site, path: str, installed: Iterable[tuple[str, str]]) -> list[Finding]:
    """Of the `(event, command)` in the file `path`, those whose program or script is gone, empty or half-written."""
    return [
        broken_hook(path, event, command, cause)
        for event, command in installed
        if not is_ours(command) and (cause := fault_of(site, path, command))
    ]


def broken_hook(path: str, event: str, command: str, cause: str) -> Finding:
    return Finding(
        "problem",
        tr("Another {event} hook in {path} is broken: {cause}.", event=event, path=path, cause=cause),
        tr("Mend or remove this hook, which can block the agent: {command}", command=command),
    )


def fault_of(site: Site, path: str, command: str) -> str | None:
    try:
        words = [_expanded(site, path, word) for word in shlex.split(command, comments=True)]
    except ValueError:
        return None if "$(" in command or "<<" in command else tr("a quote is never closed")
    words = list(dropwhile(_ASSIGNMENT.fullmatch, words))
    # Only a plain call can be judged without running it.
    if not words or "||" in words or re.search(r"[$=;(){}\[`<>|&]", words[0]):
        return None
    program, *arguments = words
    if "/" not in program and program not in _SHELL_WORDS and not shutil.which(program, path=site.environ.get("PATH")):
        return tr("{name} is not on the PATH", name=program)
    if os.path.isabs(program) and os.path.exists(program) and not os.access(program, os.X_OK):
        return tr("{name} is not executable", name=program)
    scripts = [program, *arguments[:1]] if _INTERPRETER.fullmatch(os.path.basename(program)) else [program]
    return next(filter(None, map(_script_fault, scripts)), None)


def _expanded(site: Site, path: str, word: str) -> str:
    """The project's folder is known only for a hook in that project's own settings."""
    project = os.path.dirname(os.path.dirname(path))
    if project == site.cwd != site.user_home:
        word = _PROJECT.sub(lambda _: project, word)
    return _HOME.sub(lambda _: site.user_home, word)


def _script_fault(path: str) -> str | None:
    if not os.path.isabs(path) or re.search(r"[$;|&<>]", path):
        return None
    if not os.path.exists(path):
        return tr("{name} does not exist", name=path)
    if os.path.getsize(path) == 0:
        return tr("{name} is empty", name=path)
    return None if _parses(path) else tr("{name} is half-written or has a syntax error", name=path)


def _parses(path: str) -> bool:
    """Reads the syntax of a Python or shell script, and runs none of it. Anything else is taken to be sound."""
    try:
        with open(path, "rb") as file:
            first_line = file.readline(200)
        if path.endswith(".py") or re.match(rb"#!.*\bpython", first_line):
            check = [sys.executable, "-I", "-m", "ast", path]
        elif re.match(rb"#!.*\b(?:ba|da)?sh\b", first_line) or (path.endswith(".sh") and first_line[:2] != b"#!"):
            check = ["bash", "-O", "extglob", "-n", path]
        else:
            return True
        return subprocess.run(check, stdin=subprocess.DEVNULL, capture_output=True, timeout=10).returncode == 0
    except (OSError, subprocess.TimeoutExpired):
        return True
