"""The little of shell syntax that decides what runs, and the marks for values that only running would tell."""

from __future__ import annotations

from carnet.core.record import Record

# Private-use characters, removed from the input before it is read.
UNKNOWN = "\ue000"
DOWNLOADED = UNKNOWN + "\ue001"  # Unknown, and from the network.
BREAK = "\ue002"  # Between the words that one expansion gives.


class Unreadable(Exception):
    """The text does not parse."""


class TooComplex(Exception):
    """The text is past a limit of size or depth."""


class Text(Record):
    text: str
    quoted: bool = False


class Variable(Record):
    name: str  # Empty for a computed value.
    quoted: bool = False
    operator: str = ""  # As in `${name:-operand}`.
    operand: Word = ()


class Substitution(Record):
    script: str
    quoted: bool = False
    as_file: bool = False  # `<(…)`


Word = tuple[Text | Variable | Substitution, ...]


class Redirect(Record):
    operator: str  # "<<" stands for here-documents and here-strings, whose word is the text.
    word: Word


class Node(Record):
    """A statement."""


class Simple(Node):
    words: tuple[Word, ...]


class Redirected(Node):
    body: Node
    redirects: tuple[Redirect, ...]


class Block(Node):
    statements: tuple[Node, ...]
    subshell: bool = False


class Pipeline(Node):
    stages: tuple[Node, ...]


class Perhaps(Node):
    """May or may not run: a branch of `if` or `case`, or what follows `||`."""

    body: Node


class Loop(Node):
    variable: str
    values: tuple[Word, ...]
    body: Node


class Function(Node):
    name: str
    body: Node


def program_name(word: str) -> str:
    """One name for `/usr/bin/python3.12` and `python`, or `vercel@latest` and `vercel`."""
    name = word.rpartition("/")[2].lower().removesuffix(".exe")
    name = name.partition("@")[0] or name
    if name.startswith(("mkfs.", "newfs_")):
        return "mkfs"
    stem = name.rstrip("0123456789.")
    return stem if stem in ("python", "pypy", "pip", "ruby", "perl", "php") else name


def without_marks(text: str) -> str:
    return text if text.isascii() else text.translate(dict.fromkeys(map(ord, DOWNLOADED + BREAK), "\ufffd"))


def shown(text: str) -> str:
    """For a person, with an ellipsis for each unknown value."""
    return text.replace(DOWNLOADED, "…").replace(UNKNOWN, "…").replace(BREAK, " ")
