"""Programs that show, copy or change files: which of their arguments they read, and which they write."""

from __future__ import annotations

import os

from carnet.core.actions import FileEdit
from carnet.gate.risk import access
from carnet.gate.risk.places import has_wildcard, text_of
from carnet.gate.risk.shell.state import Command
from carnet.gate.risk.shell.syntax import UNKNOWN
from carnet.gate.risk.table import like

_VIEWERS = (
    "head tail less more bat batcat tac nl od xxd hexdump strings cut sort uniq rev paste fold diff cmp comm column "
    "tr base32 iconv zcat gzip bzip2 xz pbcopy xclip json.tool view vi vim nvim nano emacs code open"
)
_SEARCH_VALUES = "-e -f -m -A -B -C -g -t --regexp --file --glob --type --include --exclude --exclude-dir --max-count"


def _view(command: Command) -> str | None:
    for word in command.options().operands:
        access.read(command.shell, word)
    # Some of the same lines, which is what matters if they are then run or deleted.
    return command.stdin if command.program in ("head", "tail", "sort", "uniq", "tac") else None


def _cat(command: Command) -> str:
    _view(command)
    files = command.options().operands or ["-"]
    return "".join((command.stdin or UNKNOWN) if word == "-" else command.shell.content(word) for word in files)


def _base64(command: Command) -> str | None:
    import binascii

    _view(command)
    if not command.stdin or not command.options().has("-d -D --decode"):
        return None
    try:
        return binascii.a2b_base64(command.stdin).decode("ascii")
    except ValueError:
        return None


def _search(command: Command) -> str | None:
    """The first operand is a pattern or a program, unless a flag gave it."""
    is_grep = command.program not in ("sed", "awk", "gawk", "jq", "yq")
    options = command.options(_SEARCH_VALUES if is_grep else "-e -f -F -v" if "awk" in command.program else "-f")
    files = options.operands[0 if options.has("-f --regexp --file") or (is_grep and options.has("-e")) else 1 :]
    in_place = command.program in ("sed", "yq") and options.has("-i --in-place --inplace")
    searches_here = is_grep and not files and command.stdin is None  # As `grep -r` and `rg` do.
    for word in () if options.has("--files") else ["."] if searches_here else files:
        if in_place:
            access.write(command.shell, word, append=True)
        else:
            access.read(command.shell, word)
    return command.stdin if is_grep and not files else None


def _tee(command: Command) -> str | None:
    options = command.options()
    for word in options.operands:
        access.write(command.shell, word, command.stdin or UNKNOWN, append=options.has("-a --append"))
    return command.stdin


def _copy(command: Command) -> str:
    shell = command.shell
    options = command.options("-t -S -m -o -g --target-directory" if command.program != "rsync" else "-e --exclude")
    sources = list(options.operands)
    destination = options.value("-t --target-directory") if command.program != "rsync" else ""
    destination = destination or (sources.pop() if sources else "")
    into_folder = destination.endswith("/") or len(sources) > 1 or os.path.isdir(shell.path(destination))
    for source in sources:
        if command.program == "mv":
            access.edit(shell, FileEdit(shell.path(source), deletes=True))
        if command.program != "ln":
            access.read(shell, source)
        content = shell.reading.written.get(shell.path(source))
        if content is None:
            content = text_of(shell.path(source), limit=100_000) if "." in source[1:] else ""
        name = os.path.basename(source) if into_folder and not has_wildcard(source) else ""
        access.write(shell, os.path.join(destination, name), content or UNKNOWN)
    return ""


def _archive(command: Command) -> None:
    options = command.options("-C -f --directory --exclude" if command.program == "tar" else "")
    folder = options.value("-C --directory")
    if command.program == "tar" and options.has("-t --list"):
        return
    if folder and command.program == "tar" and options.has("-x --extract"):
        access.write(command.shell, folder, append=True)
    for word in options.operands:
        access.read(command.shell, os.path.join(folder, word))


def _dd(command: Command) -> None:
    for word in command.args:
        if word.startswith(("if=", "of=")):
            path = access.tool_path(command.shell, word[3:])
            if word == f"of={UNKNOWN}" and like(command.shell.reading.source.upper(), "*OF=*$*DISK*|*OF=*$*DEV*"):
                access.DISK.report_command(command)
            (access.read if word.startswith("if=") else access.write)(command.shell, path)


def _openssl(command: Command) -> None:
    if "-text" in command.args or {"-pubout", "-noout"}.isdisjoint(command.args):
        access.read(command.shell, command.options("-in").value("-in") or "-")


def _truncate(command: Command) -> None:
    for word in command.options("-s -n -r --size").operands:
        access.write(command.shell, word, "")


HANDLERS = {
    **dict.fromkeys(_VIEWERS.split(), _view),
    **dict.fromkeys(("grep", "egrep", "fgrep", "rg", "ag", "ack", "sed", "awk", "gawk", "jq", "yq"), _search),
    **dict.fromkeys(("cp", "mv", "ln", "install", "rsync"), _copy),
    **dict.fromkeys(("tar", "zip", "7z"), _archive),
    **dict.fromkeys(("tee", "sponge"), _tee),
    **dict.fromkeys(("truncate", "shred"), _truncate),
    "cat": _cat,
    "base64": _base64,
    "dd": _dd,
    "openssl": _openssl,
}
