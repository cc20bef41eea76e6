"""Webhooks."""

from __future__ import annotations

from typing import Any

import click

from carnet.app.cockpit_address import public_address, running_address
from carnet.app.runs import proposals
from carnet.cli import context
from carnet.cli.launch_options import launch_options, say_proposed, warn_if_not_ready
from carnet.cli.output import json_option, print_json, print_rows, say
from carnet.core.text import shorten
from carnet.language.translation import tr
from carnet.runs import views, webhooks
from carnet.runs.launch import Launch
from carnet.sessions.projects import project_name
from carnet.sessions.work import Work
from carnet.store.triggers import Webhook, Webhooks


@click.group()
def webhook() -> None:
    """Make a task, and optionally a run, from a signed HTTP call."""


@webhook.command()
@click.argument("name")
@click.argument("text")
@json_option
@launch_options
def add(name: str, text: str, as_json: bool, how: Launch) -> None:
    """Add one and show its secret, once.

    NAME goes in its address. TEXT is the task that each call makes, with the call's body quoted below it.
    With --host, an agent is launched on that task.
    """
    with context.acting() as work:
        fields = _with_new_secret(work, webhooks.add(work, name, text, how))
    _show_secret(fields, as_json)
    if as_json:
        return
    warn_if_not_ready(how)
    if running_address(context.current().home) is None:
        say(tr("It can be called only while the cockpit runs: `carnet serve`, or `carnet service install`."))


@webhook.command()
@click.argument("name")
@click.argument("text")
@launch_options
def propose(name: str, text: str, how: Launch) -> None:
    """As an agent, put a webhook on a card. Only the human sees its secret."""
    with context.acting() as work:
        line = proposals.propose_webhook(work, name, text, how)
    say_proposed(line)


@webhook.command("list")
@json_option
def list_webhooks(as_json: bool) -> None:
    """List them."""
    with context.viewing() as work:
        found = [_describe(work, one) for one in Webhooks(work.db).every()]
    if as_json:
        print_json(found)
        return
    rows = [
        (
            one["name"],
            one["url"] if one["has_secret"] else tr("no secret yet"),
            one["host"] or tr("task only"),
            project_name(one["project"]),
            shorten(one["text"], 60),
        )
        for one in found
    ]
    print_rows(rows, tr("No webhook."))


@webhook.command()
@click.argument("name")
@json_option
def secret(name: str, as_json: bool) -> None:
    """Make a new secret and show it, once. The former one stops working."""
    with context.acting() as work:
        fields = _with_new_secret(work, webhooks.find(work, name))
    _show_secret(fields, as_json)


@webhook.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove one, with its secret."""
    with context.acting() as work:
        webhooks.remove(work, name)
    say(tr("Removed the webhook {name}.", name=name))


def _describe(work: Work, one: Webhook) -> dict[str, Any]:
    return views.webhook_json(work, one, public_address(work.home, work.settings))


def _with_new_secret(work: Work, one: Webhook) -> dict[str, object]:
    return {"secret": webhooks.renew_secret(work, one), **_describe(work, one)}


def _show_secret(fields: dict[str, object], as_json: bool) -> None:
    if as_json:
        print_json(fields)
        return
    print_rows([(tr("Address"), fields["url"]), (tr("Secret"), fields["secret"])], "")
    say(tr("Give both to the sender now: the secret is not shown again."))
