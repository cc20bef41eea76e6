"""What to do with text that cannot be read properly: look for risky commands in its pieces, and ask."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import dropwhile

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
    spares=("echo 'unclosed", "if true; then echo 'a; rm -rf /'"),
)
TOO_COMPLEX = Rule(
    "shell.too-complex",
    "shell.unreadable",
    mark("The command is too long or too deeply nested to be read. Split it, or use the edit tool."),
    stops=("echo " + "$(echo " * 20 + ")" * 20,),
    spares=("echo $(echo $(echo $(date)))",),
)

_LEADERS = ("if", "then", "else", "elif", "do", "while", "until", "{", "!")
# A comment, a separator or a word.
_TOKENS = r"""(?s)#[^\n]*|([\n;&|()`]+)|([<>]*(?:'[^']*'|"(?:\\.|[^"\\])*+"|\\.|[^\s;&|()`<>])++)"""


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
    lines = source.split("\n")
    endings = {line.lstrip("\t") for line in lines}
    kept, awaited = [], list[tuple[str, str]]()
    for line in lines:
        if not awaited:
            kept.append(line)
            if not re.search(r"sh\b|eval|source", line.replace(".sh", "").replace("push", "")):
                starts = re.findall(r"(?<!<)<<-?\s?(['\"\\]?)([\w-]+|(?=['\"]))", line.partition("#")[0])[:10]
                awaited = [(quote, name) for quote, name in starts if name in endings or line.startswith("cat ")]
        elif line.lstrip("\t") == awaited[0][1]:
            del awaited[0]
        elif "$(" in line and not awaited[0][0]:
            kept.append(re.sub("['\"]", "", line[line.index("$(") :]))
    return "\n".join(kept)


def _pieces(source: str, home: str) -> Iterator[list[str]]:
    source = re.sub(r"(?<= )~(?![\w.])|\$HOME\b|\$\{HOME\}", lambda _: home, source)
    for words in dict.fromkeys(_commands(_without_documents(source).replace("\\\n", ""))):
        command = dropwhile(lambda word: word in _LEADERS or "=" in word or word.startswith(("<", ">")), words)
        yield [re.sub(r"\$\{?\w*\}?", UNKNOWN, word) for word in command]


def _commands(source: str) -> Iterator[tuple[str, ...]]:
    """A quote that closes holds data, but for its substitutions. One that never does hides nothing."""
    words: list[str] = []
    for separator, word in re.findall(_TOKENS, source + "\n"):
        if separator:
            yield tuple(words)
            words = []
        elif word:
            words.append(re.sub(r"(?s)'([^']*)'|\"([^\"]*)\"|\\(.)|['\"]", r"\1\2\3", word))
            if inner := re.search(r'(?s)"[^"]*?(?:\$\(|`)(.*)', word):
                yield from _commands(inner[1].replace('"', ""))
