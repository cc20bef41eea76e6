"""Keeping the cockpit running."""

from __future__ import annotations

import click

from carnet.app.cockpit_address import running_address
from carnet.app.runs import service as manager
from carnet.cli import context
from carnet.cli.output import say
from carnet.core.errors import Refused
from carnet.language.translation import tr


@click.group()
def service() -> None:
    """Keep the cockpit running, as a systemd user unit or a launchd agent."""


@service.command()
def install() -> None:
    """Start the cockpit now and at every login."""
    carnet = context.current()
    by_hand = None if manager.is_installed(carnet) else running_address(carnet.home)
    path = manager.install(carnet)
    say(tr("The cockpit now starts at every login ({path}). Sign in with `carnet open`.", path=path))
    if by_hand:
        say(tr("A cockpit already runs at {address}. Stop it, and the service takes over.", address=by_hand))


@service.command()
def uninstall() -> None:
    """Stop it and remove the unit. Runs in progress go on."""
    removed = manager.uninstall(context.current())
    say(tr("The service is removed.") if removed else tr("The service is not installed."))


@service.command()
def status() -> None:
    """Say whether it runs; exit 1 if not."""
    if not manager.is_installed(context.current()):
        raise Refused(tr("The service is not installed."))
    if not manager.is_running(context.current()):
        raise Refused(tr("The service is installed but stopped. `carnet service install` starts it again."))
    say(tr("The service is running."))
