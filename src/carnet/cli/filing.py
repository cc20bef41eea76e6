"""The verbs with which agents and people file tasks."""

from __future__ import annotations

from collections.abc import Iterable

import click

from carnet.cli import context
from carnet.cli.output import json_option, print_json, say
from carnet.cli.parameters import TASK
from carnet.core.errors import Refused
from carnet.language.translation import tr
from carnet.ledger import filing, wording
from carnet.ledger.rules import Move
from carnet.store.tasks import Task, Tasks

task_argument = click.argument("task_id", metavar="ID", type=TASK)
tasks_argument = click.argument("task_ids", metavar="ID...", type=TASK, nargs=-1, required=True)
why_option = click.option("--why", required=True, help="The reason, which the human sees.")
PRIORITY = click.IntRange(1, 5)
# A task's text may start with a dash.
FREE_TEXT = {"ignore_unknown_options": True}


def report(tasks: Iterable[Task]) -> None:
    for task in tasks:
        say(f"#{task.id} {wording.state(task)}, {wording.rank(task)}: {task.title}")


@click.command(context_settings=FREE_TEXT)
@click.argument("text")
@click.option("--priority", type=PRIORITY, help="1 is the most urgent. From the human, it is locked.")
@json_option
def add(text: str, priority: int | None, as_json: bool) -> None:
    """Add a task: to an agent's own queue, or from the human for any agent to claim."""
    from carnet.ledger import noting, views

    if text.startswith(" -"):
        text = text[1:]  # The space kept it from being read as options.
    with context.acting() as work:
        task = noting.add(work, text, context.project_here(work), priority=priority)
        fields = views.as_json(work, [task])[0]
    print_json(fields) if as_json else report([task])


@click.command()
@task_argument
def start(task_id: int) -> None:
    """Start a task. For an agent this claims it: of two sessions, one wins."""
    _move([task_id], "doing")


@click.command()
@tasks_argument
def todo(task_ids: tuple[int, ...]) -> None:
    """Mark tasks as read and still to do."""
    _move(task_ids, "todo")


@click.command()
@tasks_argument
@click.option("--evidence", help="What shows that it is done.")
def done(task_ids: tuple[int, ...], evidence: str | None) -> None:
    """Finish tasks. An agent must take the most urgent first."""
    with context.acting() as work:
        finished, refusals = filing.finish(work, task_ids)
        if evidence:
            from carnet.ledger.editing import note_evidence

            for task in finished:
                note_evidence(work, task.id, evidence)
    report(finished)
    if refusals:
        raise Refused("\n".join(map(str, refusals)))


@click.command()
@tasks_argument
def answered(task_ids: tuple[int, ...]) -> None:
    """Close new tasks that only needed an answer."""
    _move(task_ids, "answered")


@click.command()
@task_argument
@why_option
def block(task_id: int, why: str) -> None:
    """Mark a task as blocked, and say by what."""
    _move([task_id], "blocked", why)


@click.command()
@task_argument
@why_option
def later(task_id: int, why: str) -> None:
    """Put a task off."""
    _move([task_id], "later", why)


@click.command()
@task_argument
@click.option("--why", default="", help="The reason, which the human sees.")
@click.option("--quote", default="", help="The human's own cancellation; an agent needs it for a locked or P1 task.")
def drop(task_id: int, why: str, quote: str) -> None:
    """Close a task without doing it."""
    from carnet.app.consenting import checked_session

    if not why and not quote:
        raise click.UsageError("Give a reason with --why, or cite the human with --quote.")
    with context.acting() as work:
        if work.actor.session_id is not None:
            checked_session(work)
        task = filing.move(work, task_id, "dropped", why, quote=quote)
    report([task])


@click.command()
@task_argument
@click.argument("level", metavar="N", type=PRIORITY)
@click.option("--why", default="", help="An agent needs a reason to lower a priority.")
def priority(task_id: int, level: int, why: str) -> None:
    """Set a priority from 1 (most urgent) to 5. The human's choice locks it."""
    with context.acting() as work:
        task = filing.set_priority(work, task_id, level, why)
    report([task])


@click.command()
@click.argument("words", metavar="ID... [into] ID", nargs=-1, required=True)
@click.option("--into", type=TASK, help="The task that remains.")
def merge(words: tuple[str, ...], into: int | None) -> None:
    """Attach follow-ups to their task, reopening it if needed.

    For example: carnet merge 16 17 into 15
    """
    task_ids = [TASK(word) for word in words if word != "into"]
    into = task_ids.pop() if into is None and task_ids else into
    if into is None or not task_ids:
        raise click.UsageError("Name the follow-up, then its task: carnet merge 16 into 15")
    with context.acting() as work:
        merged = [filing.merge(work, task_id, into) for task_id in task_ids]
    report(merged[-1:])


@click.command()
@task_argument
@click.argument("parts", metavar="PART PART...", nargs=-1, required=True)
def split(task_id: int, parts: tuple[str, ...]) -> None:
    """Split a message that holds several requests."""
    from carnet.ledger import noting

    with context.acting() as work:
        tasks = noting.split(work, task_id, parts)
    report(tasks)


@click.command(context_settings=FREE_TEXT)
@task_argument
@click.argument("title")
def retitle(task_id: int, title: str) -> None:
    """Give a task a better title. Its words stay."""
    from carnet.ledger import editing

    with context.acting() as work:
        task = editing.retitle(work, task_id, title)
    report([task])


@click.command(context_settings=FREE_TEXT)
@task_argument
@click.argument("text")
def note(task_id: int, text: str) -> None:
    """Note evidence on a task: a commit, a test run, a link."""
    from carnet.ledger import editing

    with context.acting() as work:
        editing.note_evidence(work, task_id, text)
    say(tr("Noted on #{id}.", id=task_id))


@click.command("file")
@click.argument("line")
def file_line(line: str) -> None:
    """Say what became of several tasks at once.

    LINE is what an agent writes after `carnet:` to end an answer: "done 12, blocked 14 (no key)".
    """
    from carnet.language.closing_line import read_filings
    from carnet.ledger.stop_check import apply_filings

    closing = read_filings(line)
    if not closing.filings:
        raise click.UsageError('Nothing to file in that line. Write it like "done 12, blocked 14 (no key)".')
    with context.acting() as work:
        refusals = apply_filings(work, closing.filings)
        tasks = [Tasks(work.db).find(task_id) for task_id in dict.fromkeys(entry.task for entry in closing.filings)]
    report(filter(None, tasks))
    refusals += [tr("Not understood: {text}", text=text) for text in closing.unread]
    if refusals:
        raise Refused("\n".join(refusals))


def _move(task_ids: Iterable[int], to: Move, why: str = "") -> None:
    with context.acting() as work:
        tasks = [filing.move(work, task_id, to, why) for task_id in task_ids]
    report(tasks)
