"""Seeing the product with no agent."""

from __future__ import annotations

import click

from carnet.cli.cockpit import PORT, show_link
from carnet.language.translation import current_language, tr


@click.command()
@click.option("--port", type=PORT, default=0, help="[default: any free port]")
@click.option("--open/--no-open", "opens", default=True, help="Open it in the browser, or only print the link.")
def demo(port: int, opens: bool) -> None:
    """Open the cockpit on an invented working day, in a temporary ledger."""
    from carnet.cockpit import server
    from carnet.cockpit.app import create_app
    from carnet.demo import ledger

    def on_ready(link: str) -> None:
        show_link(link, opens=opens)
        click.echo(tr("The demo is running. Ctrl-C ends it and erases its ledger."), err=True)

    with ledger.replayed(current_language()) as carnet:
        server.serve(create_app(carnet, daemon=False, notice=ledger.NOTICE), "127.0.0.1", port, on_ready)
