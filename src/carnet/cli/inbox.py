"""What waits for the human: the inbox, and one line for a status bar."""

from __future__ import annotations

from collections.abc import Sequence

import click

from carnet.app.attention import inbox as waiting
from carnet.attention import wording
from carnet.attention.presence import presence
from carnet.attention.rows import SECTIONS, Row
from carnet.cli import context
from carnet.cli.output import json_option, print_json, say
from carnet.cli.parameters import Id
from carnet.language.translation import tr, tr_count
from carnet.sessions.projects import project_name


@click.command()
@click.option("--filed", is_flag=True, help="Show what was filed away in the last 30 days instead.")
@json_option
def inbox(filed: bool, as_json: bool) -> None:
    """Show what waits for you, then heads-ups, errors and what is done."""
    with context.viewing() as work:
        rows = waiting.filed_away(work) if filed else waiting.inbox(work)
    if as_json:
        print_json([waiting.row_json(row) for row in rows])
    elif rows:
        say(rows_text(rows))
    else:
        say(tr("Nothing was filed away.") if filed else tr("Nothing waits for you."))


@click.command()
def status() -> None:
    """Print one line for a status bar."""
    with context.viewing() as work:
        rows, now = waiting.inbox(work), presence(work)
    parts = [waiting.badge(rows)]
    if heads_ups := sum(row.section == "heads_up" for row in rows):
        parts.append(tr_count(heads_ups, "{count} heads-up", "{count} heads-ups"))
    if errors := sum(row.section == "errors" for row in rows):
        parts.append(tr_count(errors, "{count} error", "{count} errors"))
    say(" · ".join([*parts, *([tr("away")] if now.declared else [])]))


@click.command()
@click.argument("row_ids", metavar="[ROW]...", type=Id("I"), nargs=-1)
@click.option("--section", type=click.Choice(SECTIONS), help="Every row of this section.")
@click.option("--undo", "--reopen", "undo", is_flag=True, help="Reopen rows that were filed away.")
def dismiss(row_ids: tuple[int, ...], section: str | None, undo: bool) -> None:
    """File inbox rows away (I121 or 121). Their cards and tasks stay as they are."""
    if not row_ids and not section:
        raise click.UsageError("Name a row, or a --section.")
    with context.acting() as work:
        among, change = (waiting.filed_away, waiting.reopen) if undo else (waiting.inbox, waiting.dismiss)
        rows = change(work, [*row_ids, *(row.id for row in among(work) if row.section == section)])
    for row in rows:
        say(tr("Reopened: {title}", title=row.title) if undo else tr("Filed away: {title}", title=row.title))


def rows_text(rows: Sequence[Row]) -> str:
    blocks = []
    for section, heading in wording.SECTIONS.items():
        if lines := [line for row in rows if row.section == section for line in _row_lines(row)]:
            blocks.append("\n".join([tr(heading), *lines]))
    return "\n\n".join(blocks)


def _row_lines(row: Row) -> list[str]:
    place = f"  ({row.session.host} · {project_name(row.session.project)})" if row.session else ""
    task = f"#{row.task_id} " if row.subject in ("blocked", "forgotten", "done") else ""
    head = f"  I{row.id:<5} {task}{row.title}{f' ×{row.count}' if row.count > 1 else ''}{place}"
    if row.filed:
        notes = [f"{tr(wording.FILINGS[row.filed])}: carnet dismiss --undo I{row.id}"]
    else:
        options = [f"{number}. {one.label}" for number, one in enumerate(row.gestures, 1) if one.kind == "answer"]
        notes = [] if row.section == "done" else [f"{row.why}  {_command(row)}".rstrip(), "  ".join(options)]
    return [head, *(" " * 9 + note for note in notes if note)]


def _command(row: Row) -> str:
    if row.reason in ("question", "escalated", "dialog", "unanswered"):
        return f"carnet answer Q{row.parts[-1].ref} …"
    if row.subject == "secret":
        return row.detail
    return {"card": "carnet cards", "digest": "carnet digest"}.get(row.subject, "")
