"""Looking at tasks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TextIO

import click

from carnet.cli import context
from carnet.cli.output import json_option, local_time, print_json, print_rows, say
from carnet.cli.parameters import TASK
from carnet.core.text import shorten
from carnet.core.times import iso
from carnet.language.translation import tr
from carnet.ledger import views, wording
from carnet.sessions.projects import project_name
from carnet.sessions.work import Work
from carnet.store.history import History
from carnet.store.messages import Messages
from carnet.store.tasks import Notes, Task, TaskFilter, Tasks


@click.command("list")
@click.option("--all", "everything", is_flag=True, help="Add done tasks and other projects.")
@click.option(
    "--forgotten",
    is_flag=True,
    help="Only those never started, left by a dead session, or that their agent never accounted for.",
)
@click.option("--mine", is_flag=True, help="For an agent: only its own queue.")
@json_option
def list_tasks(everything: bool, forgotten: bool, mine: bool, as_json: bool) -> None:
    """List this project's open tasks, most urgent first."""
    with context.viewing() as work:
        wanted = TaskFilter(
            project=None if everything or mine else context.project_here(work),
            session_id=work.require_session() if mine else None,
        )
        tasks = _open_then_done(work, wanted) if everything else Tasks(work.db).matching(wanted)
        if forgotten:
            tasks = [task for task in tasks if views.forgotten(task, work.now, grace=0)]
        empty = tr("No forgotten task here.") if forgotten else tr("No open task here.")
        _print(work, tasks, as_json, empty, with_project=everything)


@click.command()
@click.argument("words", nargs=-1, required=True)
@json_option
def search(words: tuple[str, ...], as_json: bool) -> None:
    """Find tasks by their words, in every project."""
    with context.viewing() as work:
        tasks = _open_then_done(work, TaskFilter(words=work.scrub(" ".join(words))))
        _print(work, tasks, as_json, tr("No task matches."), with_project=True)


@click.command()
@click.argument("task_id", metavar="ID", type=TASK)
@json_option
def show(task_id: int, as_json: bool) -> None:
    """Show a task's words, evidence and history."""
    with context.viewing() as work:
        task = Tasks(work.db).get(task_id)
        follow_ups = [message for message in Messages(work.db).of_task(task.id) if message.text != task.text]
        evidence = [note.text for note in Notes(work.db).of_task(task.id) if note.kind == "evidence"]
        history = [(entry, wording.describe_entry(work, entry)) for entry in History(work.db).of_task(task.id)]
        fields = views.as_json(work, [task])[0]
    if as_json:
        entries = [
            {"at": iso(entry.at), "actor": entry.actor, "kind": entry.kind, "text": text} for entry, text in history
        ]
        print_json(fields | {"messages": [item.text for item in follow_ups], "evidence": evidence, "history": entries})
        return
    say(f"#{task.id} {task.title}")
    facts = [wording.rank(task), wording.state(task), task.host, task.project, *wording.marks(task)]
    say(" · ".join(filter(None, facts)))
    say(f"\n{task.text}")
    for heading, texts in ((tr("Other messages"), [item.text for item in follow_ups]), (tr("Evidence"), evidence)):
        if texts:
            say("\n".join(["", heading, *(f"- {text}" for text in texts)]))
    say("\n" + tr("History"))
    print_rows([(local_time(entry.at), wording.actor(entry.actor), text) for entry, text in history], "")


@click.command()
@click.option(
    "--format",
    "layout",
    type=click.Choice(["json", "markdown", "md", "csv", "ledger"]),
    default="json",
    show_default=True,
    help="`ledger` is everything, for `carnet import`; the others are the tasks.",
)
@click.option(
    "--output", "-o", type=click.File("w", encoding="utf-8", atomic=True), default="-", help="Write to this file."
)
def export(layout: str, output: TextIO) -> None:
    """Write out every task, or the whole ledger."""
    import json

    from carnet.ledger import exporting
    from carnet.store import transfer

    with context.viewing() as work:
        if layout == "ledger":
            work.require_human()
            output.write(json.dumps(transfer.dump(work.db)) + "\n")
            return
        tasks = views.as_json(work, _open_then_done(work, TaskFilter()))
    output.write(exporting.FORMATS[layout](tasks))


def _open_then_done(work: Work, wanted: TaskFilter) -> list[Task]:
    tasks = Tasks(work.db).matching(wanted) + Tasks(work.db).matching(wanted.replace(done=True))
    return sorted(tasks, key=lambda task: (task.state == "done", task.priority, task.id))


def _print(work: Work, tasks: Sequence[Task], as_json: bool, empty: str, *, with_project: bool) -> None:
    if as_json:
        print_json(views.as_json(work, tasks))
        return
    rows = [
        (
            f"#{task.id}",
            wording.rank(task),
            wording.state(task),
            _owner(work, task),
            project_name(task.project) if with_project else "",
            "  ".join([task.title, *(f"[{shorten(mark, 80)}]" for mark in wording.marks(task))]),
        )
        for task in tasks
    ]
    print_rows(rows, empty)


def _owner(work: Work, task: Task) -> str:
    if task.session_id is None:
        return tr("unowned")
    return tr("yours") if task.session_id == work.actor.session_id else task.host or ""
