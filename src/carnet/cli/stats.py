"""The figures."""

from __future__ import annotations

from datetime import datetime

import click

from carnet.app.attention import figures
from carnet.attention.wording import CLOSINGS
from carnet.cli import context
from carnet.cli.output import json_option, print_json, print_rows, say
from carnet.language.translation import tr

DATE = click.DateTime(["%Y-%m-%d"])


@click.command()
@click.option("--days", type=click.IntRange(1, 10_000), default=figures.USUAL_DAYS, show_default=True)
@click.option("--since", type=DATE, help="The first day, instead of --days.")
@click.option("--until", type=DATE, help="The last day. [default: today]")
@json_option
def stats(days: int, since: datetime | None, until: datetime | None, as_json: bool) -> None:
    """Measure what Carnet showed you, and what it spared you."""
    with context.viewing() as work:
        measured = figures.measure(work, since.date() if since else None, until.date() if until else None, days)
    if as_json:
        print_json(figures.as_json(measured))
        return
    say(f"{measured.first} → {measured.last}")
    print_rows(figures.headlines(measured), "")
    say("\n" + tr("How questions closed"))
    print_rows(
        [(tr(CLOSINGS[reason]), count) for reason, count in measured.closings.items()],
        tr("No question closed in this period."),
    )
