"""Starting the cockpit, and getting into it."""

from __future__ import annotations

import os
import sys
import threading
import webbrowser

import click

from carnet.app import cockpit_address
from carnet.cli import context
from carnet.cli.output import json_option, local_time, print_json, print_rows, say
from carnet.cockpit import keys
from carnet.core.errors import Refused
from carnet.core.times import iso
from carnet.language.translation import tr
from carnet.store.access_keys import AccessKeys

PORT = click.IntRange(0, 65535)


@click.command()
@click.option("--port", type=PORT, help="0 takes any free port. [default: the `port` setting]")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--open", "opens", is_flag=True, help="Open it in the browser.")
def serve(port: int | None, host: str, opens: bool) -> None:
    """Run the cockpit and print its sign-in link."""
    from carnet.cockpit import guard, server
    from carnet.cockpit.app import create_app

    carnet = context.current()
    if opens and port is None and (address := cockpit_address.running_address(carnet.home)):
        click.echo(tr("The cockpit is already running."), err=True)
        _offer_link(address, opens=True)
        return

    def on_ready(link: str) -> None:
        show_link(link, opens=opens)
        click.echo(tr("The cockpit is running. This link works once; `carnet open` makes another."), err=True)
        if host not in guard.LOOPBACK:
            click.echo(tr("Other machines can reach it, without encryption. Prefer a tunnel or a TLS proxy."), err=True)

    server.serve(create_app(carnet, hosts=[host]), host, carnet.settings().port if port is None else port, on_ready)


@click.command("open")
@click.option("--print", "prints", is_flag=True, help="Only print the link.")
@click.option("--public", is_flag=True, help="Print a link to the `public_url` setting, for another device.")
def open_cockpit(prints: bool, public: bool) -> None:
    """Make a new sign-in link and open it."""
    carnet = context.current()
    public_url = carnet.settings().public_url.rstrip("/")
    if public and not public_url:
        raise Refused(tr("Say first where the cockpit is exposed: carnet config public_url URL"))
    # A cockpit that is mounted in another server is known only by its public address.
    address = public_url if public else cockpit_address.running_address(carnet.home) or public_url
    if not address:
        raise Refused(tr("The cockpit is not running. Start it: carnet serve --open"))
    _offer_link(address, opens=not (prints or public))


@click.group()
def token() -> None:
    """Issue and revoke tokens for the JSON API."""


@token.command("add")
@click.argument("name")
def add_token(name: str) -> None:
    """Print a new token, once. Whoever holds it acts as you."""
    with context.acting() as work:
        secret = keys.add_token(work, name)
    say(secret)


@token.command("list")
@json_option
def list_tokens(as_json: bool) -> None:
    """List the tokens by name."""
    with context.viewing() as work:
        tokens = AccessKeys(work.db).of_kind("api")
    if as_json:
        print_json([{"id": key.id, "name": key.subject, "created_at": iso(key.created_at)} for key in tokens])
    else:
        print_rows([(key.subject, local_time(key.created_at)) for key in tokens], tr("No token."))


@token.command("revoke")
@click.argument("name")
def revoke_token(name: str) -> None:
    """Revoke a token."""
    with context.acting() as work:
        keys.revoke_token(work, name)
    say(tr("Revoked {ids}.", ids=name))


def show_link(link: str, *, opens: bool) -> None:
    say(link)
    # With no display, Python would start a text browser in this terminal, and spend the link on it.
    has_browser = sys.platform == "darwin" or any(map(os.environ.get, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")))
    if opens and has_browser:
        # Some browsers return only once they are closed.
        opener = threading.Thread(target=webbrowser.open, args=(link,), daemon=True)
        opener.start()
        opener.join(1)


def _offer_link(address: str, *, opens: bool) -> None:
    with context.acting() as work:
        link = keys.sign_in_link(work, address)
    show_link(link, opens=opens)
