"""Commands that change the shell's state or print something that a later command may use."""

from __future__ import annotations

import os

from carnet.gate.risk import access
from carnet.gate.risk.places import has_wildcard
from carnet.gate.risk.shell import walk
from carnet.gate.risk.shell.state import Command
from carnet.gate.risk.shell.syntax import UNKNOWN
from carnet.gate.risk.shell.words import is_name, unescaped


def _cd(command: Command) -> str:
    shell = command.shell
    folder = next(iter(command.options().operands), shell.value("HOME"))
    previous = shell.cwd
    shell.cwd = shell.path(shell.value("OLDPWD") if folder == "-" or command.program == "popd" else folder)
    shell.variables["OLDPWD"] = previous if command.program != "popd" else UNKNOWN
    return ""


def _declare(command: Command) -> str:
    options = command.options()
    exports = command.program == "export" or options.has("-x")
    for word in options.operands:
        name, equals, value = word.partition("=")
        if equals or options.has("-n") or "+x" in command.args:
            walk.assign(command.shell, name, value, export=exports)
        elif exports:
            command.shell.exported.add(name)
    access.change_variables(command.shell)
    return ""


def _unset(command: Command) -> str:
    for name in command.options().operands:
        walk.assign(command.shell, name, "")
        command.shell.emptied |= UNKNOWN in name
    access.change_variables(command.shell)
    return ""


def _read(command: Command) -> str:
    names = [name for name in command.options("-d -p -t -n -N -u").operands if is_name(name)]
    line = (command.stdin or "").strip("\n")
    for name in names:
        walk.assign(command.shell, name, line if len(names) == 1 and line and "\n" not in line else UNKNOWN)
    return ""


def _set(command: Command) -> str:
    if command.args[:1] == ("--",):
        walk.set_arguments(command.shell, command.args[1:])
    return ""


def _echo(command: Command) -> str:
    args = command.args
    if args[:1] in (("-e",), ("-ne",), ("-en",)):
        return unescaped(" ".join(args[1:])) + "\n"
    return " ".join(args[1:]) if args[:1] == ("-n",) else " ".join(args) + "\n"


def _printf(command: Command) -> str:
    template, *values = command.args[1:] if command.args[:1] == ("--",) and command.args[1:] else command.args or [""]
    first, *pieces = (unescaped(template) if "\\" in template else template).replace("%b", "%s").split("%s")
    if template.startswith("-v") or "%" in first + "".join(pieces):
        return " ".join([template, *values, UNKNOWN])
    text = "" if pieces and values else first + "".join(pieces)
    while pieces and values and len(text) <= walk.MAX_LENGTH:
        text += first + "".join((values.pop(0) if values else "") + piece for piece in pieces)
    return text


def _mktemp(command: Command) -> str:
    options = command.options("-p")
    folder = options.value("-p --tmpdir") or command.shell.value("TMPDIR")
    template = "".join(options.operands[:1])
    # A new name, so only what the call itself puts there can be lost.
    return template if template.startswith("/tmp/") else os.path.join(folder, "tmp.XXXXXXXXXX")


def _ls(command: Command) -> str:
    """Unknown names still tell in which folder a later command would look for them."""
    options = command.options()
    named = [word for word in options.operands if options.has("-d") or has_wildcard(word)]
    return "\n".join(named or [f"./{UNKNOWN}"])


def _last_operand(command: Command) -> str:
    return command.args[-1] if command.args else UNKNOWN


HANDLERS = {
    **dict.fromkeys(("cd", "pushd", "popd"), _cd),
    **dict.fromkeys(("export", "local", "declare", "readonly", "typeset"), _declare),
    **dict.fromkeys(("true", ":", "sleep", "mkdir"), lambda _: ""),
    "unset": _unset,
    "read": _read,
    "set": _set,
    "echo": _echo,
    "printf": _printf,
    "mktemp": _mktemp,
    "ls": _ls,
    "pwd": lambda command: command.shell.cwd,
    "which": _last_operand,
    "realpath": lambda command: command.shell.path(_last_operand(command)),
    "dirname": lambda command: UNKNOWN if UNKNOWN in (path := _last_operand(command)) else os.path.dirname(path) or ".",
}
