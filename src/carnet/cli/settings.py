"""Settings, and pausing."""

from __future__ import annotations

import json

import click

from carnet.cli import context
from carnet.cli.output import local_time, print_rows, say
from carnet.cli.parameters import Duration
from carnet.core.errors import Refused
from carnet.core.settings import NAMES
from carnet.core.times import DAY
from carnet.language.translation import tr
from carnet.store import pauses
from carnet.store.settings_file import change_settings, load_settings, setting_name

LONGEST_PAUSE = 7 * DAY


@click.command(epilog=f"Settings: {', '.join(NAMES)}.")
@click.argument("name", required=False)
@click.argument("value", required=False)
@click.option("--reset", is_flag=True, help="Go back to the default.")
def config(name: str | None, value: str | None, reset: bool) -> None:
    """Show the settings, or change one: carnet config language fr"""
    carnet = context.current()
    if reset and not name:
        raise click.UsageError("--reset needs a setting's name.")
    if name and (value is not None or reset):
        change_settings(carnet.home, {name: None if reset else value})
    elif carnet.settings_trouble():
        raise click.exceptions.Exit(1)  # Every command starts by naming the mistake.
    settings = load_settings(carnet.home).as_dict()
    names = [setting_name(name)] if name and not reset else NAMES
    print_rows([(shown, json.dumps(settings[shown], ensure_ascii=False)) for shown in names], "")


@click.command()
@click.option("--all", "everywhere", is_flag=True, help="Every project, not only this one.")
@click.option("--for", "seconds", type=Duration(), default="1h", show_default=True, help="Up to 7d.")
def pause(everywhere: bool, seconds: float) -> None:
    """Pause the ledger and the cards for a while. Forbidden actions stay refused."""
    if seconds > LONGEST_PAUSE:
        raise Refused(tr("A pause lasts 7 days at most. To stop for longer, run `carnet uninstall`."))
    project = pauses.EVERYWHERE if everywhere else context.project_here()
    with context.acting() as work:
        pauses.set_pause(work.db, project, work.now + seconds)
        work.record("pause.started", seconds=seconds)
    say(
        tr(
            "Paused in {where} until {until}.",
            where=project or tr("every project"),
            until=local_time(work.now + seconds),
        )
    )


@click.command()
@click.option("--all", "everywhere", is_flag=True, help="End every project's pause.")
def resume(everywhere: bool) -> None:
    """End the pause that applies here."""
    here = (pauses.EVERYWHERE, context.project_here())
    with context.acting() as work:
        ended = [project for project in pauses.current_pauses(work.db, work.now) if everywhere or project in here]
        for project in ended:
            pauses.set_pause(work.db, project, work.now)
            work.record("pause.ended")
    where = ", ".join(project or tr("every project") for project in ended)
    say(tr("Resumed in {where}.", where=where) if ended else tr("Carnet is not paused here."))
