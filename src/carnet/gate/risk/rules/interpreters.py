"""Python, Node and their like: the module or script that they start, and code given on the command line."""

from __future__ import annotations

import os

from carnet.gate.risk import access
from carnet.gate.risk.rules.shells import runs_download, start_interactive
from carnet.gate.risk.shell import walk
from carnet.gate.risk.shell.state import Command
from carnet.gate.risk.shell.syntax import UNKNOWN

# The flags that carry code, and the other flags that take a value.
_FLAGS = {
    **dict.fromkeys(("python", "pypy"), ("-c", "-m -W -X")),
    **dict.fromkeys(("node", "nodejs", "tsx", "ts-node", "bun"), ("-e -p --eval --print", "-r --require --import")),
    "ruby": ("-e", "-r -I"),
    "perl": ("-e -E", "-I -M"),
    "php": ("-r", "-d -S -t"),
}
_ONLY_CHECK = ("--version", "-V", "-v", "--help", "-h", "--check", "--test", "-l", "-c", "-S")


def _interpreter(command: Command) -> str | None:
    code_flags, valued = _FLAGS[command.program]
    args = command.args
    if "-m" in valued and "-m" in args and all(word.startswith("-") for word in args[: args.index("-m")]):
        module, *rest = args[args.index("-m") + 1 :] or [""]
        return walk.run_words([*_module_command(command, module), *rest], command.shell.child(), command.stdin)
    options = command.options(f"{code_flags} {valued}", stop=True)
    if command.program == "perl" and options.has("-i"):
        for file in options.operands:
            access.write(command.shell, file, append=True)
    elif command.program in ("perl", "ruby") and options.has("-n -p"):
        for file in options.operands:
            access.read(command.shell, file)
    if options.has(code_flags):
        _run_code(command, "\n".join(options.values(code_flags)))
    elif any(word in _ONLY_CHECK for word in args[:1]):
        return None
    elif options.operands and options.operands[0] != "-":
        return _run_file(command, options.operands)
    elif command.stdin is None:
        start_interactive(command)
    else:
        _run_code(command, command.stdin)
    return None


def _module_command(command: Command, module: str) -> list[str]:
    """The command that `python -m MODULE` amounts to."""
    package, _, inner = module.partition(".")
    if package == "pip":
        return [os.path.join(os.path.dirname(command.words[0]), "pip")]
    if package == "carnet":
        return ["carnet", "hook"] if inner.startswith("hook") else ["carnet"]
    return ["./deploy" if module.endswith(".deploy") else module]


def _run_file(command: Command, words: list[str]) -> str | None:
    code = command.shell.content(words[0])
    if code != UNKNOWN:
        _run_code(command, code)
        return None
    if command.program == "bun":
        return None
    return walk.run_words(
        [words[0] if "/" in words[0] else f"./{words[0]}", *words[1:]], command.shell.child(), command.stdin
    )


def _run_code(command: Command, code: str) -> None:
    if not runs_download(code, command.shell):
        from carnet.gate.risk.inline import read_code

        read_code(command, code)


def _deno(command: Command) -> None:
    if command.args[:1] == ("eval",):
        _run_code(command, command.args[-1])


def _awk(command: Command) -> None:
    for word in command.args:
        if "system(" in word:
            _run_code(command, word)


HANDLERS = {**dict.fromkeys(_FLAGS, _interpreter), **dict.fromkeys(("awk", "gawk"), _awk), "deno": _deno}
