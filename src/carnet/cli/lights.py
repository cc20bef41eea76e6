"""Green lights: citing the human, giving, listing and revoking."""

from __future__ import annotations

import click

from carnet.app import consenting
from carnet.cli import context
from carnet.cli.output import confirm_by_typing, json_option, local_time, print_json, print_rows, say
from carnet.cli.parameters import TASK, CardRef, Duration, Id
from carnet.core.errors import Refused
from carnet.core.text import shorten
from carnet.gate import decisions, lights, permits, views, wording
from carnet.language.translation import tr, tr_count
from carnet.sessions.work import Work
from carnet.store.cards import Cards, Line
from carnet.store.lights import Light, Scope
from carnet.store.tasks import Tasks


@click.command()
@click.argument("kind")
@click.option("--quote", help="The human's exact words. An agent must give them.")
@click.option("--target", help="Narrow it to one branch, recipient or folder.")
@click.option(
    "--scope",
    type=click.Choice(["once", "task", "session", "project"]),
    help="Only words that waive asking give task or session. [default: once; from the human, project]",
)
@click.option(
    "--for", "seconds", type=Duration(), default="8h", help="From the human: how long, up to 30d. [default: 8h]"
)
def allow(kind: str, quote: str | None, target: str | None, scope: Scope | None, seconds: float) -> None:
    """Let a moderate kind of action pass with no card: a green light.

    `carnet risk list` names the kinds.

    \b
    An agent cites the human:  carnet allow git.push --quote "commit and push"
    You, for this project:     carnet allow git.push --for 7d
    """
    with context.acting() as work:
        if not work.by_agent:
            if scope not in (None, "project") or (quote and scope is None):
                raise Refused(
                    tr("Citing is for agents. To allow a kind here: carnet allow KIND --scope project --for 7d")
                )
            given: Light | Line = consenting.allow_in_project(work, kind, context.project_here(), seconds, target)
        elif scope == "project":
            raise Refused("Only the human can give a green light for a whole project.")
        elif not quote:
            raise click.UsageError("Cite the human with --quote.")
        else:
            given = consenting.cite(work, kind, quote, scope or "once", target)
    if isinstance(given, Line):
        raise Refused(
            f"No green light: words cannot allow {kind}. Card C{given.card_id} now asks the human to grant it for this"
            f" task (`carnet approve {given.label}`). Name the card in your answer."
        )
    until = local_time(given.expires_at)
    say(
        tr(
            "Green light G{id}: {kind}, {scope}, until {until}.",
            id=given.id,
            kind=given.kind,
            scope=wording.scope_text(given),
            until=until,
        )
    )


@click.command("lights")
@json_option
def list_lights(as_json: bool) -> None:
    """List the green lights in force, with their sentence and uses."""
    with context.viewing() as work:
        active = lights.active(work)
        if as_json:
            print_json([views.light_json(work, light) for light in active])
            return
    rows = [
        (
            f"G{light.id}",
            " ".join([light.kind, *light.only_for]),
            wording.scope_text(light),
            tr("until {until}", until=local_time(light.expires_at)),
            tr_count(light.uses, "{count} use", "{count} uses"),
            f"“{shorten(light.sentence, 80)}”" if light.sentence else light.project,
        )
        for light in active
    ]
    print_rows(rows, tr("No green light."))


@click.command()
@click.argument("task_id", metavar="ID", type=TASK)
def grant(task_id: int) -> None:
    """Allow merging and deploying for one whole task (12, #12). It asks for a typed confirmation."""
    with context.viewing() as work:
        summary = consenting.grant_ask(Tasks(work.db).get(task_id)).summary
    confirm_by_typing(summary, wording.first_word(summary))
    with context.acting() as work:
        given = lights.give_for_task(work, task_id)
    say(tr("Granted as {ids}.", ids=", ".join(f"G{light.id}" for light in given)))


@click.command()
@click.argument("name", metavar="ID")
def revoke(name: str) -> None:
    """Revoke a green light (G3), or the unused permits of a card (C7, C7.2)."""
    with context.acting() as work:
        if name[:1].upper() == "C" or "." in name:
            revoked = _revoke_permits(work, name)
        else:
            revoked = [f"G{lights.revoke(work, Id('G')(name)).id}"]
    say(tr("Revoked {ids}.", ids=", ".join(revoked)))


def _revoke_permits(work: Work, name: str) -> list[str]:
    card_id, number = CardRef()(name)
    unused = permits.unused_permits(work, Cards(work.db).get(card_id).session_id)
    lines = [line for line in unused if line.card_id == card_id and number in (None, line.number)]
    if not lines:
        raise Refused(tr("{name} has no unused permit.", name=name))
    for line in lines:
        decisions.take_back(work, line)
    return [line.label for line in lines]
