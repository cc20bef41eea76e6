"""What only the human does to tasks."""

from __future__ import annotations

import click

from carnet.app import erasing
from carnet.cli import context
from carnet.cli.filing import report, task_argument, tasks_argument
from carnet.cli.output import has_terminal, say
from carnet.core.errors import Refused
from carnet.language.translation import tr
from carnet.ledger import editing, ownership
from carnet.sessions.lifetime import find_session
from carnet.store.tasks import Tasks


@click.command()
@task_argument
def reopen(task_id: int) -> None:
    """Reopen a done task, or restore a withdrawn one."""
    with context.acting() as work:
        task = editing.reopen(work, task_id)
    report([task])


@click.command()
@task_argument
@click.argument("session")
def assign(task_id: int, session: str) -> None:
    """Give a task to another session.

    SESSION is an id from `carnet sessions`, the start of one, or `nobody`.
    """
    with context.acting() as work:
        task = ownership.assign(work, task_id, None if session == "nobody" else find_session(work, session).id)
    report([task])


@click.command()
@task_argument
def unlock(task_id: int) -> None:
    """Let agents change a priority again."""
    with context.acting() as work:
        task = editing.unlock(work, task_id)
    report([task])


@click.command()
@task_argument
def undo(task_id: int) -> None:
    """Take back a task's last change of state, priority or owner."""
    with context.acting() as work:
        task = editing.undo(work, task_id)
    report([task])


@click.command()
@tasks_argument
@click.option("--yes", "-y", is_flag=True, help="Do not ask.")
def delete(task_ids: tuple[int, ...], yes: bool) -> None:
    """Erase tasks and their messages for good."""
    with context.viewing() as work:
        tasks = [Tasks(work.db).get(task_id) for task_id in task_ids]
        actor = work.actor
    if not yes:
        report(tasks)
        if not has_terminal() or not click.confirm(tr("Erase for good?")):
            raise Refused(tr("Nothing was erased. Add --yes to erase without being asked."))
    erasing.erase_tasks(context.current(), actor, task_ids)
    say(tr("Erased: {ids}. Earlier backups still hold them.", ids=", ".join(f"#{task.id}" for task in tasks)))
