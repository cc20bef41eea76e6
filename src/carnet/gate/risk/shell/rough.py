"""What to do with text that cannot be read properly: look for risky commands in its pieces, and ask."""

from __future__ import annotations

import re
from contextlib import suppress

from carnet.gate.risk.shell import walk
from carnet.gate.risk.shell.state import Reading, Shell
from carnet.gate.risk.shell.syntax import UNKNOWN, TooComplex
from carnet.gate.risk.table import Rule
from carnet.language.translation import mark, tr

UNPARSED = Rule(
    "shell.unparsed",
    "shell.unreadable",
    mark("A risky command sits in text that does not parse."),
    stops=("rm -rf / 'unclosed", "if true; then carnet approve 1"),
    spares=("echo 'unclosed", "if true; then ls"),
)
TOO_COMPLEX = Rule(
    "shell.too-complex",
    "shell.unreadable",
    mark("The command is too long or too deeply nested to be read. Split it, or use the edit tool."),
    stops=("echo " + "$(echo " * 20 + ")" * 20,),
    spares=("echo $(echo $(echo $(date)))",),
)

_LEADERS = ("if", "then", "else", "elif", "do", "while", "until", "{", "!")


def give_up(source: str, shell: Shell) -> None:
    TOO_COMPLEX.report(shell, tr("Run a command that Carnet cannot read"))
    with suppress(TooComplex, RecursionError):
        skim(source[: walk.MAX_LENGTH // 2] + "\n" + source[walk.MAX_LENGTH // 2 :][-walk.MAX_LENGTH // 2 :], shell)


def skim(source: str, shell: Shell) -> None:
    """Never forbids: a piece may be mere data, and only the person can tell."""
    if shell.reading.skimming:
        for piece in _pieces(source, shell.context.user_home):
            walk.run_words(piece, shell)
        return
    inner = shell.child()
    inner.reading, inner.depth = Reading(shell.context, source, skimming=True), 0
    try:
        skim(source, inner)
    finally:
        for action in inner.reading.actions:
            if action.level == "forbidden":
                UNPARSED.report(shell, action.summary)
            else:
                shell.reading.actions.append(action.replace(target=None))


def _without_documents(source: str) -> str:
    """The text of a here-document is data, unless its line names something that would run it."""
    kept, awaited = [], list[str]()
    for line in source.split("\n"):
        if not awaited:
            kept.append(line)
            if not re.search(r"sh\b|eval|source", line.replace(".sh", "")):
                names = re.findall(r"(?<!<)<<-?\s?['\"\\]?(\w+)", line.partition("#")[0])[:10]
                awaited = [name for name in names if f"\n{name}\n" in f"{source}\n"]
        elif line == awaited[0]:
            del awaited[0]
        elif "$(" in line:
            kept.append(line)
    return "\n".join(kept)


def _pieces(source: str, home: str) -> list[list[str]]:
    source = re.sub(r"(?<= )~(?![\w.])|\$HOME\b|\$\{HOME\}", lambda _: home, source)
    source = _without_documents(source)
    pieces = []
    for piece in dict.fromkeys(re.split(r"[\n;&|()`]+", source.replace("\\\n", ""))):
        words = re.sub(r"['\"\\]", "", piece.partition(" #")[0]).replace("<", " <").replace(">", " >").split()
        while words and (words[0] in _LEADERS or "=" in words[0] or words[0].startswith(("<", ">"))):
            del words[0]
        if words and not words[0].startswith("#"):
            pieces.append([re.sub(r"\$\{?\w*\}?", UNKNOWN, word) for word in words])
    return pieces
