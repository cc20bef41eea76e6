"""Cards: listing them, asking ahead, and deciding."""

from __future__ import annotations

from collections.abc import Iterable

import click

from carnet.app import consenting, deciding
from carnet.cli import context
from carnet.cli.output import confirm_by_typing, json_option, print_json, say
from carnet.cli.parameters import CardRef
from carnet.core.errors import Refused
from carnet.gate import decisions, views, wording
from carnet.gate.cards import pending_lines
from carnet.language.translation import tr
from carnet.sessions.projects import current_directory, project_name
from carnet.sessions.work import Work
from carnet.store.cards import Cards, Line
from carnet.store.sessions import Sessions

cards_argument = click.argument("refs", metavar="CARD...", type=CardRef(), nargs=-1, required=True)
Refs = tuple[tuple[int, int | None], ...]


@click.command()
@json_option
def cards(as_json: bool) -> None:
    """List the open cards."""
    with context.viewing() as work:
        waiting = Cards(work.db).open(work.now)
        if as_json:
            print_json([views.card_json(work, card) for card in waiting])
            return
        texts = []
        for card in waiting:
            session = Sessions(work.db).get(card.session_id)
            texts.append(
                f"{session.host} · {project_name(session.project)}\n"
                + wording.card_text(card, pending_lines(work, card))
            )
    say("\n\n".join(texts) or tr("No open card."))


@click.command()
@click.argument("commands", metavar="COMMAND...", nargs=-1, required=True)
def request(commands: tuple[str, ...]) -> None:
    """As an agent, put a batch of commands on the turn's card without running them."""
    with context.acting() as work:
        lines = consenting.request(work, commands, current_directory())
    if not lines:
        say("No approval is needed: run them.")
        return
    say("\n".join(f"{line.label} [{line.level}] {line.summary}" for line in lines))
    say(f"Do other work, or end the turn and name card C{lines[0].card_id} in your answer.")


@click.command()
@cards_argument
@click.option("--grant", is_flag=True, help="On a launch card: also allow merging and deploying for its tasks.")
def approve(refs: Refs, grant: bool) -> None:
    """Approve a card (7, C7) or one line (C7.2). A critical line asks you to type its verb."""
    if grant:
        _launch_with_grant(refs)
        return
    with context.viewing() as work:
        lines = _named(work, refs)
        for line in lines:
            decisions.check_decidable(work, line, approving=True)
    _approve([line for line in lines if line.level == "moderate"], confirmed=False)
    for line in lines:
        if line.level != "moderate":
            shown = [
                *wording.line_text(line),
                *([f"      {tr('in {directory}', directory=line.directory)}"] if line.directory else []),
            ]
            confirm_by_typing("\n".join(shown), wording.confirming_word(line))
            _approve([line], confirmed=True)


@click.command()
@cards_argument
@click.option("--why", "--reason", default="", help="A reason, which the agent gets.")
def refuse(refs: Refs, why: str) -> None:
    """Refuse a card or one line."""
    with context.acting() as work:
        lines = deciding.refuse(work, [line.id for line in _named(work, refs)], why)
    for line in lines:
        say(tr("Refused {line}: {summary}", line=line.label, summary=line.summary))


def _named(work: Work, refs: Iterable[tuple[int, int | None]]) -> list[Line]:
    lines = {line.id: line for ref in refs for line in decisions.lines_named(work, *ref)}
    if not lines:
        raise Refused(tr("No open card."))
    return list(lines.values())


def _launch_with_grant(refs: Refs) -> None:
    from carnet.app.runs import proposals

    if len(refs) > 1 or refs[0][1] is not None:
        raise click.UsageError("--grant takes one whole card.")
    with context.viewing() as work:
        summary = proposals.grant_summary(work, refs[0][0])
    confirm_by_typing(summary, wording.first_word(summary))
    with context.acting() as work:
        lines = proposals.approve_with_grant(work, refs[0][0])
    _report_approved(lines)


def _report_approved(lines: list[Line]) -> None:
    for line in lines:
        say(tr("Approved {line}: {summary}", line=line.label, summary=line.summary))


def _approve(lines: list[Line], *, confirmed: bool) -> None:
    with context.acting() as work:
        deciding.approve(work, [line.id for line in lines], confirmed=confirmed)
    _report_approved(lines)
