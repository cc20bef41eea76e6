"""`find` and `fd`: what they select, and what they do with it."""

from __future__ import annotations

import os
from itertools import takewhile

from carnet.gate.risk.places import SWEEP
from carnet.gate.risk.rules.deletion import delete
from carnet.gate.risk.shell import walk
from carnet.gate.risk.shell.state import Command
from carnet.gate.risk.table import words_of

_FIND_NAMES = ("-name", "-iname", "-path", "-ipath")
_FIND_ACTIONS = ("-exec", "-execdir", "-ok", "-okdir")


def _find(command: Command) -> str:
    args = [word for word in command.args if word not in ("-H", "-L", "-P")]
    count = next((index for index, word in enumerate(args) if word.startswith(("-", "(", "!"))), len(args))
    tests = args[count:]
    found = [os.path.join(root, name) for root in args[:count] or ["."] for name in _sought(tests)]
    holds_nothing = "-empty" in tests or "-xtype" in tests
    remaining = iter(tests)
    for word in remaining:
        if word in (*_FIND_NAMES, "-printf", "-regex"):
            next(remaining, None)
        elif word == "-delete" and not holds_nothing:
            for path in found:
                delete(command.shell, path, recursive=True)
        elif word in _FIND_ACTIONS:
            words = list(takewhile(lambda part: part not in (";", "+"), remaining))
            for path in found:
                walk.run_words([part.replace("{}", path) for part in words], command.shell.child())
    return "\n".join(found)


def _sought(tests: list[str]) -> list[str]:
    """What the tests of `find` select, as patterns under its starting point."""
    names: list[str] = []
    for index, word in enumerate(tests[:-1]):
        if word in _FIND_ACTIONS:
            break
        excluded = tests[index - 1 : index] in (["!"], ["-not"]) or tests[index + 2 : index + 4] == ["-prune", "-o"]
        if word in _FIND_NAMES and not excluded:
            name = tests[index + 1].removeprefix("./")
            names.append(f"{SWEEP}/{name.lower() if word == '-iname' and '*.' in name else name}")
        elif word in ("-regex", "-iregex") and not excluded:
            names += [f"{SWEEP}/*.{ending}" for ending in words_of(tests[index + 1])]
    return names or [SWEEP]


def _fd(command: Command) -> str:
    split = next((at for at, word in enumerate(command.args) if word in ("-x", "-X", "--exec", "--exec-batch")), None)
    options = Command(command.words[: None if split is None else split + 1], command.shell).options("-e -t -E -d")
    pattern, *roots = options.operands or ["*"]
    name = f"*.{options.value('-e')}" if options.has("-e") else pattern.strip("^$").replace("\\", "")
    found = [os.path.join(root, SWEEP, "*" if name == "." else name) for root in roots or ["."]]
    for path in found if split is not None else ():
        words = [word.replace("{}", path) for word in command.args[split:][1:]]
        walk.run_words(words if path in words else [*words, path], command.shell.child())
    return "\n".join(found)


HANDLERS = {"find": _find, "fd": _fd, "fdfind": _fd}
