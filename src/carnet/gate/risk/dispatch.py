"""Hands a command to the families of rules that know its program, loading no other."""

from __future__ import annotations

import sys
from collections.abc import Callable
from types import ModuleType

from carnet.gate.risk import access
from carnet.gate.risk.index import FAMILIES, UNEXCUSED
from carnet.gate.risk.shell.state import Command
from carnet.gate.risk.shell.syntax import DOWNLOADED, UNKNOWN
from carnet.gate.risk.table import added_rule, fits, like

# Reports what a command would do, and returns what it would print where that is known.
Handler = Callable[[Command], str | None]

_TASK_WORDS = ("deploy", "publish", "release")
_REHEARSALS = ("--help", "-help", "--dry-run", "--dryrun", "-dry-run", "--dry_run", "--what-if", "--noop")
_TAKE_TEXT = "-m|--message|-b|--body|-t|--title|--subject|-o|--push-option|-e|--exclude|--data"


def apply(command: Command) -> str:
    """What the command would print."""
    excused = is_rehearsal(command)
    output = None
    reported = len(command.shell.reading.actions)
    for name in _families(command):
        if excused and name not in UNEXCUSED:
            continue
        module = family(name)
        rule = next((rule for rule in getattr(module, "RULES", ()) if rule.matches(command)), None)
        if rule and not excused:
            rule.report_command(command)
        handlers: dict[str, Handler] = getattr(module, "HANDLERS", {})
        if handler := handlers.get(command.program) or handlers.get("*"):
            printed = handler(command)
            output = output if printed is None else printed
    if command.shell.elevated and not excused and len(command.shell.reading.actions) == reported:
        family("system").as_root(command)
    for added in () if excused else command.context.policy.rules:
        if fits(added.pattern, command.program, command.args):
            added_rule(added).report_command(command)
    access.open_arguments(command)
    if output is None:
        return DOWNLOADED if DOWNLOADED in (command.stdin or "") else UNKNOWN
    return output


def family(name: str) -> ModuleType:
    module = f"carnet.gate.risk.rules.{name}"
    __import__(module)
    return sys.modules[module]


def is_rehearsal(command: Command) -> bool:
    """Whether the command only prints help or shows what it would do."""
    args = command.args[: command.args.index("--")] if "--" in command.args else command.args
    if "--no-dry-run" in args:
        return False
    for before, word in zip(("", *args), args, strict=False):
        name, _, value = word.partition("=")
        if name in _REHEARSALS and not like(before, _TAKE_TEXT) and value.lower() not in ("false", "none", "0"):
            return True
    return args[-1:] == ("-h",) or args[:1] == ("help",) or args in (("--version",), ("-V",))


def _families(command: Command) -> list[str]:
    program = command.program
    names = [name for name, programs in FAMILIES.items() if f" {program} " in f" {programs} " and " " not in program]
    if any(program in (profile.name, *profile.programs) for profile in command.context.profiles):
        names.append("agents")
    is_script = not names or (program.endswith(".py") and "deploy" in command.args)
    if is_script and ("/" in command.words[0] or UNKNOWN in program or any(word in program for word in _TASK_WORDS)):
        names.append("scripts")
    return names
