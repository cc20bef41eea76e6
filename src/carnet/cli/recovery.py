"""backup, restore and import."""

from __future__ import annotations

import click

from carnet.app import recovery, upkeep
from carnet.cli import context
from carnet.cli.output import say
from carnet.cli.setup import confirm, yes_option
from carnet.language.translation import tr

_file_argument = click.argument("file", type=click.Path(dir_okay=False))


@click.command()
@click.argument("path", required=False, type=click.Path())
def backup(path: str | None) -> None:
    """Copy the ledger, even while agents work, and print the copy's path."""
    upkeep.tidy(context.current())
    say(recovery.back_up(context.current(), path))


@click.command()
@_file_argument
@yes_option
def restore(file: str, yes: bool) -> None:
    """Replace the ledger with a .db file that `backup` wrote."""
    kept = recovery.restore(context.current(), file, lambda: None if yes else _confirm(file))
    say(tr("Restored from {path}. Its permits, green lights and sign-ins no longer hold.", path=file))
    _finish(kept)


@click.command("import")
@_file_argument
@yes_option
def import_(file: str, yes: bool) -> None:
    """Replace the ledger with a JSON file that `export` wrote."""
    kept = recovery.import_export(context.current(), file, lambda: None if yes else _confirm(file))
    say(tr("Imported {path}.", path=file))
    _finish(kept)


def _confirm(file: str) -> None:
    confirm(tr("Replace the whole ledger with {path}? A copy of it will be kept.", path=file))


def _finish(kept: str | None) -> None:
    if kept:
        say(tr("The ledger that it replaced is kept in {path}.", path=kept))
    upkeep.tidy(context.current())
