"""Launching agents, and following their runs."""

from __future__ import annotations

import re
import time

import click

from carnet.app import ticking, upkeep
from carnet.app.runs import cancelling, launching, proposals, readiness
from carnet.cli import context
from carnet.cli.launch_options import launch_options, newcomers_hint, say_proposed, with_host
from carnet.cli.output import json_option, local_time, print_json, print_rows, say
from carnet.cli.parameters import Id
from carnet.core.text import visible
from carnet.language.translation import tr
from carnet.runs import logs, views
from carnet.runs.launch import Launch
from carnet.sessions.projects import project_name
from carnet.store.cards import Line
from carnet.store.runs import Run, Runs
from carnet.store.tasks import Tasks

MOST_SHOWN = 30
run_argument = click.argument("run_id", metavar="RUN", type=Id("R"))


@click.command()
@click.argument("words", metavar="TASK|TEXT", nargs=-1, required=True)
@click.option("--understood", default="", help="As an agent: the request as you understood it, for the card.")
@launch_options
def launch(words: tuple[str, ...], understood: str, how: Launch) -> None:
    """Launch an agent on a task (12, #12) or on new text. From an agent, it goes on a card."""
    text = " ".join(words)
    request: int | str = int(found[1]) if (found := re.fullmatch(r"#?([0-9]{1,30})", text.strip())) else text
    how = with_host(how)
    if isinstance(request, int) and not click.get_current_context().params["project"]:
        with context.viewing() as work:
            how = how.replace(project=Tasks(work.db).get(request).project)
    readiness.require_ready(context.current(), how.host or "", how.project)
    hint = newcomers_hint()
    with context.acting() as work:
        made: Run | Line = (
            proposals.propose_launch(work, request, how, understood)
            if work.by_agent
            else launching.launch(work, request, how)
        )
        delay = views.explanation(work, made) if isinstance(made, Run) else ""
    if isinstance(made, Line):
        say_proposed(made)
        return
    say(tr("Run R{id} has task #{task}. Follow it with `carnet log {id} --follow`.", id=made.id, task=made.task_id))
    for remark in filter(None, [delay, "" if work.by_agent else hint]):
        say(remark)


@click.command()
@click.option("--all", "everything", is_flag=True, help=f"Not only the latest {MOST_SHOWN}.")
@json_option
def runs(everything: bool, as_json: bool) -> None:
    """List the agents that Carnet launched: those in progress, then the latest."""
    upkeep.start_runs(context.current())
    with context.viewing() as work:
        found = Runs(work.db).recent(-1 if everything or as_json else MOST_SHOWN)
        fields = [views.run_json(work, run) for run in found]
    if as_json:
        print_json(sorted(fields, key=lambda row: row["id"]))
        return
    rows = [
        (
            f"R{run.id}",
            tr(views.STATES[run.state]),
            run.host,
            project_name(run.project),
            local_time(run.created_at),
            " · ".join(filter(None, [f"#{run.task_id} {row['title']}" if run.task_id else "", row["cause"]])),
        )
        for run, row in zip(found, fields, strict=True)
    ]
    print_rows(rows, tr("No run yet. Start one with `carnet launch`."))


@click.command()
@run_argument
@click.option("-f", "--follow", is_flag=True, help="Go on printing until the run ends or goes on hold.")
def log(run_id: int, follow: bool) -> None:
    """Print what the agent of a run (3, R3) printed."""
    carnet, shown = context.current(), ""
    while True:
        upkeep.start_runs(carnet)
        with carnet.reading() as work:
            run = Runs(work.db).get(run_id)
            state = " · ".join(filter(None, [f"R{run.id} {tr(views.STATES[run.state])}", views.explanation(work, run)]))
        text = logs.read(carnet.home, run.id)
        click.echo(visible(logs.gained(shown, text), keep="\n\t"), nl=False)
        shown = text
        if not follow or run.state not in ("queued", "running"):
            click.echo(visible(state), err=True)
            return
        time.sleep(1)


@click.command()
@run_argument
def cancel(run_id: int) -> None:
    """Cancel a run (3, R3) and end all of its processes. Its task goes back in the queue."""
    with context.viewing() as work:
        actor = work.actor
    cancelling.cancel(context.current(), actor, run_id)
    say(tr("Cancelled run R{id}.", id=run_id))


@click.command()
def tick() -> None:
    """Do what needs a timer, as the cockpit does every 30 seconds: for cron or a systemd timer."""
    ticking.tick(context.current())
