"""Schedules."""

from __future__ import annotations

import click

from carnet.app import ticking
from carnet.app.runs import proposals
from carnet.cli import context
from carnet.cli.launch_options import launch_options, say_proposed, warn_if_not_ready, with_host
from carnet.cli.output import json_option, print_json, say
from carnet.cli.parameters import Id
from carnet.core.text import shorten
from carnet.language.translation import tr
from carnet.runs import cron, schedules, views
from carnet.runs.launch import Launch
from carnet.sessions.projects import project_name
from carnet.sessions.work import Work
from carnet.store.triggers import Schedule, Schedules

schedule_argument = click.argument("schedule_id", metavar="ID", type=Id("S"))
zone_option = click.option(
    "--zone",
    "--tz",
    "--timezone",
    default=lambda: cron.local_zone(context.current().environ),
    help="A time zone such as Europe/Paris. Default: this machine's.",
)


@click.group()
def schedule() -> None:
    """Launch an agent at set times."""


@schedule.command()
@click.argument("expression", metavar="CRON")
@click.argument("text")
@zone_option
@launch_options
def add(expression: str, text: str, zone: str, how: Launch) -> None:
    """Add one: carnet schedule add "0 9 * * 1-5" "Triage the new issues" --host claude-code"""
    how = with_host(how)
    with context.acting() as work:
        shown = _describe(work, schedules.add(work, expression, zone, text, how))
    say(shown)
    warn_if_not_ready(how)
    if not ticking.is_running(context.current()):
        say(tr("It fires only while the cockpit runs (`carnet service install`), or if cron runs `carnet tick`."))


@schedule.command()
@click.argument("expression", metavar="CRON")
@click.argument("text")
@zone_option
@launch_options
def propose(expression: str, text: str, zone: str, how: Launch) -> None:
    """As an agent, put a schedule on a card."""
    how = with_host(how)
    with context.acting() as work:
        line = proposals.propose_schedule(work, expression, zone, text, how)
    say_proposed(line)


@schedule.command("list")
@json_option
def list_schedules(as_json: bool) -> None:
    """List them, with their next three times."""
    with context.viewing() as work:
        found = Schedules(work.db).every()
        if as_json:
            print_json([views.schedule_json(work, one) for one in found])
        else:
            say("\n\n".join(_describe(work, one) for one in found) or tr("No schedule."))


@schedule.command()
@schedule_argument
def pause(schedule_id: int) -> None:
    """Keep one from firing."""
    with context.acting() as work:
        shown = _describe(work, schedules.pause(work, schedule_id))
    say(shown)


@schedule.command()
@schedule_argument
def resume(schedule_id: int) -> None:
    """Let a paused one fire again, from its next time."""
    with context.acting() as work:
        shown = _describe(work, schedules.resume(work, schedule_id))
    say(shown)


@schedule.command()
@schedule_argument
def remove(schedule_id: int) -> None:
    """Remove one. Its runs go on."""
    with context.acting() as work:
        schedules.remove(work, schedule_id)
    say(tr("Removed schedule S{id}.", id=schedule_id))


def _describe(work: Work, one: Schedule) -> str:
    times = "; ".join(cron.in_zone(moment, one.zone) for moment in schedules.coming_times(work, one))
    return "\n  ".join(
        [
            f"S{one.id} {shorten(one.text, 80)} · {one.host} · {project_name(one.project)}",
            f"{cron.in_words(one.cron)} ({one.zone})",
            tr("Next: {times}", times=times) if times else tr("paused"),
        ]
    )
