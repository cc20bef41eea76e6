"""The options that say where and how to launch, shared by runs, schedules and webhooks."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable
from typing import Any

import click

from carnet.app.runs import readiness
from carnet.cli import context
from carnet.cli.output import say
from carnet.cli.parameters import Duration
from carnet.core.errors import Refused
from carnet.core.times import MINUTE
from carnet.language.translation import tr
from carnet.runs import environment, views
from carnet.runs.launch import Launch
from carnet.sessions.projects import project_of
from carnet.store.cards import Line
from carnet.store.runs import Runs


def launch_options(command: Callable[..., None]) -> Callable[..., None]:
    """Hands them to the command as `how`."""

    @click.option("--host", help="Such as claude-code or opencode. Needed unless only one agent is connected.")
    @click.option("--project", type=click.Path(exists=True, file_okay=False), help="Default: the current one.")
    @click.option("--worktree", is_flag=True, help="Work in a fresh git worktree.")
    @click.option("--limit", type=Duration(), help="Time limit, such as 30m. Default: the run_minutes setting.")
    @functools.wraps(command)
    def with_launch(host: str | None, project: str | None, worktree: bool, limit: float | None, **rest: Any) -> None:
        with context.viewing() as work:
            folder = project_of(project) if project else context.project_here(work)
        if not work.by_agent:
            environment.remember_path(work.home, folder, context.current().environ)
        command(how=Launch(folder, host, worktree, math.ceil(limit / MINUTE) if limit else None), **rest)

    return with_launch


def with_host(how: Launch) -> Launch:
    """Asks for no host where only one can be launched."""
    if how.host is not None:
        return how
    ready = readiness.ready_hosts(context.current())
    if len(ready) != 1:
        choices = ", ".join(ready or context.current().hosts.names())
        raise click.UsageError(tr("Choose the agent with --host: {hosts}.", hosts=choices))
    return how.replace(host=ready[0])


def warn_if_not_ready(how: Launch) -> None:
    """A trigger is kept even if it could not launch today."""
    if how.host is None:
        return
    try:
        readiness.require_ready(context.current(), how.host, how.project, run_hooks=False)
    except Refused as refusal:
        say(tr("Its runs will fail until this is mended. {cause}", cause=refusal))
    if hint := newcomers_hint():
        say(hint)


def newcomers_hint() -> str:
    """What to know before the first run; empty afterwards."""
    with context.viewing() as work:
        return views.permissions_hint(work) if Runs(work.db).is_empty() else ""


def say_proposed(line: Line) -> None:
    say(f"{line.label} [{line.level}] {line.summary}")
    say(f"Carnet does it once the human agrees. Do other work, or end the turn and name card C{line.card_id}.")
