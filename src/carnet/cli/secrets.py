"""Secrets that agents use by name and never see."""

from __future__ import annotations

import math
import os
import sys

import click

from carnet.app.memory import secrets as vault
from carnet.cli import context
from carnet.cli.output import json_option, local_time, print_json, print_rows, say
from carnet.core.times import iso
from carnet.language.translation import tr
from carnet.sessions.projects import project_name
from carnet.store.history import History
from carnet.store.secrets import Secrets
from carnet.vault import running, secrets


class RawArguments(click.Command):
    """Keeps the `--` that parts the names from the command."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        split = args.index("--") if "--" in args else len(args)
        rest = super().parse_args(ctx, args[:split])
        ctx.params["command"] = args[split + 1 :]
        return rest


@click.group()
def secret() -> None:
    """Give agents secrets that never enter the chat."""


@secret.command("set")
@click.argument("name")
@click.argument("value_given", nargs=-1, metavar="")
def set_secret(name: str, value_given: tuple[str, ...]) -> None:
    """Store a value, read from a hidden prompt or stdin, and allow it in this project."""
    if value_given:
        raise click.UsageError(
            "Give the value at the prompt or on stdin, so that it stays out of your shell's history."
        )
    secrets.checked_name(name)
    with context.viewing() as work:
        actor = work.actor
    if sys.stdin.isatty():
        value = click.prompt(tr("Value of {name}", name=name), hide_input=True)
    else:
        value = sys.stdin.buffer.read(4 * vault.LONGEST + 1).decode("utf-8-sig", "surrogateescape")
    vault.give(context.current(), actor, name, value, context.project_here())
    _say_allowed(name)


@secret.command()
@click.argument("name")
@click.option("--why", default="", help="What it is for.")
def ask(name: str, why: str) -> None:
    """As an agent, ask the human for a secret by name."""
    with context.acting() as work:
        request = secrets.ask(work, name, why)
        command = secrets.command_to_give(work, name)
    if request is None:
        say(f"{name} is ready: carnet secret run {name} -- COMMAND")
    else:
        say(f"Asked. Tell the human to run `{command}` in this project from their own terminal, or to use the cockpit.")
        say("Never ask them to paste it. Do other work, or end the turn.")


@secret.command(cls=RawArguments)
@click.argument("names", metavar="NAME... -- COMMAND", nargs=-1, required=True)
def run(names: tuple[str, ...], command: list[str]) -> None:
    """Run a command with the values in its environment, and masked in its output."""
    if not command:
        raise click.UsageError("Put the command after `--`: carnet secret run NAME -- COMMAND")
    with context.acting() as work:
        # An agent cannot borrow another project's secrets by changing directory, nor take its own elsewhere.
        projects = {context.project_here(work), context.project_here()}
        wanted = secrets.use(work, names, projects, os.path.basename(command[0]))
    carnet = context.current()
    values = vault.values_of(carnet, wanted)
    try:
        status = running.run_masked(command, values, carnet.environ)
    except OSError as error:
        click.echo(f"{command[0]}: {error.strerror}", err=True)
        status = 127 if isinstance(error, FileNotFoundError) else 126
    running.exit_like(status)


@secret.command("list")
@json_option
def list_secrets(as_json: bool) -> None:
    """List the names, and the projects where each is allowed."""
    with context.viewing() as work:
        known = Secrets(work.db).every()
    if as_json:
        print_json(
            [
                {"id": item.id, "name": item.name, "projects": item.projects, "set_at": iso(item.set_at)}
                for item in known
            ]
        )
    else:
        print_rows([(item.name, ", ".join(map(project_name, item.projects))) for item in known], tr("No secret."))


@secret.command()
@click.argument("name")
def allow(name: str) -> None:
    """Allow a stored secret in this project."""
    with context.acting() as work:
        secrets.allow(work, name, context.project_here())
    _say_allowed(name)


@secret.command()
@click.argument("name")
def deny(name: str) -> None:
    """Stop allowing a secret in this project, and decline agents' requests for it."""
    project = context.project_here()
    with context.acting() as work:
        secrets.deny(work, name, project)
    say(tr("{name} is not allowed in {project}.", name=name, project=project))


@secret.command()
@click.argument("name")
def remove(name: str) -> None:
    """Erase a secret from the vault."""
    with context.viewing() as work:
        actor = work.actor
    vault.remove(context.current(), actor, name)
    say(tr("{name} is erased.", name=name))


@secret.command()
def uses() -> None:
    """Show the receipt of each use."""
    with context.viewing() as work:
        receipts = History(work.db).of_kind("secret.used", 0, math.inf)
    rows = [(local_time(entry.at), entry.detail["name"], entry.actor, entry.detail["program"]) for entry in receipts]
    print_rows(rows, tr("No secret has been used."))


def _say_allowed(name: str) -> None:
    with context.viewing() as work:
        elsewhere = sorted({request.project for request in secrets.requests_for(work, name)})
    say(tr("{name} is stored, and allowed in {project}.", name=name, project=context.project_here()))
    for project in elsewhere:
        say(tr("An agent waits for it in {path}: run `carnet secret allow {name}` there.", name=name, path=project))
