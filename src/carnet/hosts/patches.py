"""The `*** Begin Patch` format, in which OpenAI's models edit files whatever their host."""

from __future__ import annotations

import os
from collections.abc import Iterator

from carnet.core.actions import FileEdit

_HEADERS = ("*** Add File:", "*** Update File:", "*** Delete File:")
_MOVE = "*** Move to:"


def patch_edits(patch: str, cwd: str) -> tuple[FileEdit, ...]:
    """What the patch would do to each file that it names. A move deletes one file and writes another."""
    sections: list[list[str]] = []
    for line in patch.replace("\r\n", "\n").split("\n"):
        if line.lstrip().startswith(_HEADERS):  # Hosts accept an indented header.
            sections.append([line.lstrip()])
        elif sections:
            sections[-1].append(line)
    return tuple(edit for header, *body in sections for edit in _edits(header, body, cwd))


def _edits(header: str, body: list[str], cwd: str) -> Iterator[FileEdit]:
    path = _named(header, cwd)
    if header.startswith("*** Add"):
        yield FileEdit(path, content="".join(f"{line[1:]}\n" for line in body if line.startswith("+")))
    elif header.startswith("*** Delete"):
        yield FileEdit(path, deletes=True)
    elif move := next((line for line in body if line.lstrip().startswith(_MOVE)), None):
        yield FileEdit(path, deletes=True)
        yield FileEdit(_named(move, cwd), content="\n".join(new for _, new in _hunks(body)))
    else:
        yield FileEdit(path, replacements=_hunks(body))


def _named(header: str, cwd: str) -> str:
    return os.path.join(cwd, header.partition(":")[2].strip())


def _hunks(body: list[str]) -> tuple[tuple[str, str], ...]:
    hunks: list[list[str]] = [[]]
    for line in body:
        if line.startswith("@@"):
            hunks.append([])
        elif line.startswith((" ", "-", "+")):
            hunks[-1].append(line)
    return tuple((_without(hunk, "+"), _without(hunk, "-")) for hunk in hunks if hunk)


def _without(hunk: list[str], sign: str) -> str:
    return "\n".join(line[1:] for line in hunk if not line.startswith(sign))
