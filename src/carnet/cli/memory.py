"""Memories."""

from __future__ import annotations

from collections.abc import Sequence

import click

from carnet.cli import context
from carnet.cli.filing import FREE_TEXT
from carnet.cli.output import json_option, print_json, print_rows, say
from carnet.cli.parameters import Id
from carnet.language.translation import tr
from carnet.memory import fading, memories, wording
from carnet.store.memories import Memories, Memory, MemoryKind, Reach

memory_argument = click.argument("memory_id", metavar="ID", type=Id("M"))
MOST_LISTED = 200


@click.command(context_settings=FREE_TEXT)
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@click.option(
    "--kind",
    type=click.Choice(list(fading.HALF_LIVES)),
    default="fact",
    show_default=True,
    help="It fades by half in 90, 45, 21 or 3 days, in this order.",
)
@click.option("--everywhere", is_flag=True, help="For every project, not only this one.")
def remember(words: tuple[str, ...], kind: MemoryKind, everywhere: bool) -> None:
    """Note an isolated fact or preference."""
    with context.acting() as work:
        noted = memories.remember(work, " ".join(words), kind, None if everywhere else context.project_here(work))
    say(tr("Remembered as M{id}.", id=noted.id))


@click.command(context_settings=FREE_TEXT)
@click.argument("words", nargs=-1, required=True)
@click.option("--all", "everywhere", is_flag=True, help="Add other projects' memories.")
@json_option
def recall(words: tuple[str, ...], everywhere: bool, as_json: bool) -> None:
    """Search memories. Being recalled makes one last longer."""
    with context.acting() as work:
        found = memories.recall(work, " ".join(words), None if everywhere else context.project_here(work))
    _print(found, work.now, as_json)


@click.group()
def memory() -> None:
    """Look after memories."""


@memory.command("list")
@click.argument("words", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Add archived ones and other projects.")
@json_option
def list_memories(words: tuple[str, ...], everything: bool, as_json: bool) -> None:
    """List the newest memories, or those that hold the words, without strengthening them."""
    with context.viewing() as work:
        reach = Reach(work.now) if everything else Reach(work.now, context.project_here(), fading.ARCHIVED_AFTER)
        found = (
            memories.search(work, " ".join(words), reach, MOST_LISTED)
            if words
            else Memories(work.db).newest(reach, MOST_LISTED)
        )
    _print(found, work.now, as_json)


@memory.command()
@memory_argument
def restore(memory_id: int) -> None:
    """Bring back a dormant or archived memory."""
    with context.acting() as work:
        restored = memories.restore(work, memory_id)
    _print([restored], work.now)


@memory.command()
@memory_argument
def archive(memory_id: int) -> None:
    """Put a memory away."""
    with context.acting() as work:
        archived = memories.archive(work, memory_id)
    _print([archived], work.now)


@memory.command()
@memory_argument
def forget(memory_id: int) -> None:
    """Erase a memory for good."""
    with context.acting() as work:
        memories.forget(work, memory_id)
    say(tr("{name} is erased.", name=f"M{memory_id}"))


def _print(found: Sequence[Memory], now: float, as_json: bool = False) -> None:
    if as_json:
        print_json([memories.as_json(item, now) for item in found])
        return
    rows = [
        (
            f"M{item.id}",
            tr(wording.KINDS[item.kind]),
            tr(wording.PHASES[fading.phase(item, now)]),
            f"{fading.strength(item, now):.0%}",
            " ".join(item.text.split()),
        )
        for item in found
    ]
    print_rows(rows, tr("No memory found."))
