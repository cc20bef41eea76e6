"""The help of `carnet hook`. A hook's own call is answered before the command line loads."""

from __future__ import annotations

import click

from carnet import hosts
from carnet.hook import entry


@click.command(epilog=f"Hosts: {', '.join(hosts.names())}.")
@click.argument("host")
@click.argument("event", required=False)
def hook(host: str, event: str | None) -> None:
    """Answer one hook of an agent: its payload on stdin, the answer on stdout. `carnet install` sets this up."""
    entry.run([host, event] if event else [host])
