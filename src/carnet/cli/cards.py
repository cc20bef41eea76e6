"""Cards: listing them, asking ahead, and deciding."""

from __future__ import annotations

import click

from carnet.app import consenting, deciding
from carnet.cli import context
from carnet.cli.output import confirm_by_typing, json_option, local_time, print_json, say
from carnet.cli.parameters import CardRef
from carnet.gate import decisions, views, wording
from carnet.gate.cards import pending_lines
from carnet.language.translation import tr
from carnet.sessions.projects import current_directory, project_name
from carnet.sessions.work import Work
from carnet.store.cards import Card, Cards, Line, Lines
from carnet.store.sessions import Sessions

cards_argument = click.argument("refs", metavar="CARD...", type=CardRef(), nargs=-1, required=True)
Refs = tuple[tuple[int, int | None], ...]
MOST_LISTED = 50


@click.command()
@click.option("--all", "everything", is_flag=True, help=f"The latest {MOST_LISTED}, settled or not, with receipts.")
@json_option
def cards(everything: bool, as_json: bool) -> None:
    """List the open cards: the risky actions and plans that wait for your decision."""
    with context.viewing() as work:
        listed = Cards(work.db).latest(MOST_LISTED) if everything else Cards(work.db).open(work.now)
        if as_json:
            print_json([views.card_json(work, card) for card in listed])
        else:
            say("\n\n".join(_card_text(work, card) for card in listed) or tr("No open card."))


@click.command()
@click.argument("commands", metavar="COMMAND...", nargs=-1, required=True)
def request(commands: tuple[str, ...]) -> None:
    """As an agent, put a batch of commands on the turn's card without running them.

    \b
    Quote each command:
      carnet request "git push origin feature" "gh pr create --fill"
    """
    with context.acting() as work:
        lines = consenting.request(work, commands, current_directory())
    if not lines:
        say("No approval is needed: run them.")
        return
    say("\n".join(dict.fromkeys(f"{line.label} [{line.level}] {line.summary}" for line in lines)))
    say(f"Do other work, or end the turn and name card {wording.card_names(lines)} in your answer.")


@click.command()
@cards_argument
@click.option("--grant", is_flag=True, help="On a launch card: also allow merging and deploying for its tasks.")
def approve(refs: Refs, grant: bool) -> None:
    """Approve a card (7, C7) or one line (C7.2). A critical line asks you to type its verb."""
    if grant:
        _launch_with_grant(refs)
        return
    with context.viewing() as work:
        lines = _named(work, refs, "approved")
    if moderate := [line for line in lines if line.level == "moderate"]:
        _approve(moderate, confirmed=False)
    for line in lines:
        if line.level != "moderate":
            confirm_by_typing(wording.confirmation_text(line), wording.confirming_word(line))
            _approve([line], confirmed=True)


@click.command()
@cards_argument
@click.option("--why", "--reason", default="", help="A reason, which the agent gets.")
def refuse(refs: Refs, why: str) -> None:
    """Refuse a card (7, C7) or one line (C7.2). It stands until you approve that line or order it again."""
    with context.acting() as work:
        lines = deciding.refuse(work, [line.id for line in _named(work, refs, "refused")], why)
    for line in lines:
        say(tr("Refused {line}: {summary}", line=line.label, summary=line.summary))


def _card_text(work: Work, card: Card) -> str:
    session, pending = Sessions(work.db).get(card.session_id), pending_lines(work, card)
    rows = [f"{session.host} · {project_name(session.project)} · {local_time(card.created_at)}"]
    rows += [
        wording.receipt_text(line, card, work.now) for line in Lines(work.db).of_card(card.id) if line not in pending
    ]
    return "\n".join([*rows, wording.card_text(card, pending)] if pending else rows)


def _named(work: Work, refs: Refs, outcome: decisions.Outcome) -> list[Line]:
    lines = {line.id: line for ref in refs for line in decisions.lines_named(work, *ref, outcome)}
    for line in lines.values():
        decisions.check_decidable(work, line, outcome)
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
