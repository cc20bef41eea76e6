"""Printing for people and for programs. Other people's text never reaches the terminal as control characters."""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Sequence

import click

from carnet.core.errors import Refused
from carnet.core.text import visible
from carnet.language.translation import tr

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def say(text: str) -> None:
    click.echo(visible(text, keep="\n\t"))


def print_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False))


def print_rows(rows: Sequence[Sequence[object]], empty: str) -> None:
    """Aligned columns, the last one free in width. Plain text, since agents read it too and rich is slow to load."""
    cells = [[visible(str(cell)) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = ("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True) if width) for row in cells)
    click.echo("\n".join(line.rstrip() for line in lines) if rows else empty)


def local_time(moment: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(moment))


def has_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def confirm_by_typing(shown: str, word: str) -> None:
    """The second step of a critical gesture. No flag or pipe can stand in for it."""
    say(shown)
    if not has_terminal():
        raise Refused(tr("This needs a typed confirmation on a real terminal, or the cockpit."))
    typed = click.prompt(tr("Type “{word}” to confirm", word=word), default="", show_default=False)
    if typed.strip().lower() != word.lower():
        raise Refused(tr("Not confirmed. Nothing changed."))
