"""Where notifications go."""

from __future__ import annotations

import click

from carnet.app.attention import notify_settings, notifying
from carnet.cli import context
from carnet.cli.output import print_rows, say
from carnet.core.settings import NOTIFY_SCOPES
from carnet.language.translation import tr
from carnet.store.settings_file import load_settings


@click.group()
def notify() -> None:
    """Choose where and when Carnet calls you."""


@notify.command()
@click.argument("address", metavar="URL")
def add(address: str) -> None:
    """Add desktop://, or an apprise URL such as ntfy://my-topic, slack://… or mailto://…."""
    notify_settings.add_address(context.current().home, address)
    _show()


@notify.command()
@click.argument("number", type=click.IntRange(1))
def remove(number: int) -> None:
    """Remove an address, by its number in the list."""
    notify_settings.remove_address(context.current().home, number)
    _show()


@notify.command()
@click.argument("scope", type=click.Choice([*NOTIFY_SCOPES, "default"]))
@click.option("--host", help="For one host; `nothing` mutes it, and `default` ends the override.")
def scope(scope: str, host: str | None) -> None:
    """Be called for everything, your runs, only when needed (the default), or nothing."""
    notify_settings.set_scope(context.current(), None if scope == "default" else scope, host)
    _show()


@notify.command("list")
def list_addresses() -> None:
    """Show the scopes and the addresses."""
    _show()


@notify.command()
def test() -> None:
    """Send a test to each address."""
    say(notify_settings.send_test(context.current()))


def _show() -> None:
    settings = load_settings(context.current().home)
    print_rows([(tr("Every agent"), settings.notify), *settings.notify_hosts.items()], "")
    addresses = [(number, notifying.service_of(address)) for number, address in enumerate(settings.notify_urls, 1)]
    print_rows(addresses, tr("No address yet. Add one with `carnet notify add URL`."))
