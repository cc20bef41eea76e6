"""Seeing sessions, and sending one a message."""

from __future__ import annotations

import click

from carnet.app import messaging
from carnet.cli import context, output
from carnet.cli.output import json_option, local_time, print_json, print_rows
from carnet.core.text import shorten
from carnet.core.times import iso
from carnet.language.translation import mark, tr, tr_count
from carnet.sessions import lifetime, turns
from carnet.sessions.projects import project_name
from carnet.sessions.work import Work
from carnet.store.sessions import Session, Sessions
from carnet.store.tasks import Tasks

MOST_SHOWN = 200
STATES = {"working": mark("working"), "idle": mark("idle"), "ended": mark("ended")}


@click.command()
@click.option("--all", "everything", is_flag=True, help="Add those that have ended.")
@json_option
def sessions(everything: bool, as_json: bool) -> None:
    """List the live sessions of every agent, with their queues."""
    with context.viewing() as work:
        found = Sessions(work.db).recent(MOST_SHOWN) if everything else Sessions(work.db).not_ended()
        fields = [_describe(work, session) for session in found]
        queues = [Tasks(work.db).queue(session.id) for session in found]
    if as_json:
        print_json([row | {"tasks": [task.id for task in queue]} for row, queue in zip(fields, queues, strict=True)])
        return
    rows = [
        (
            session.external_id,
            session.host,
            project_name(session.project),
            tr(STATES[str(row["state"])]),
            local_time(session.seen_at),
            tr_count(len(queue), "{count} open task", "{count} open tasks"),
            f"#{queue[0].id} {queue[0].title}" if queue else "",
        )
        for session, row, queue in zip(found, fields, queues, strict=True)
    ]
    print_rows(rows, tr("No live session."))


@click.command()
@click.argument("session")
@click.argument("text")
def say(session: str, text: str) -> None:
    """Write to a session as yourself, as the cockpit's composer does.

    SESSION is an id from `carnet sessions`, or the start of one.
    """
    _send(session, text)


@click.command()
@click.argument("session")
@click.argument("text")
def tell(session: str, text: str) -> None:
    """As an agent, write to another session. It is a machine's message, and approves nothing.

    SESSION is an id from `carnet sessions`, or the start of one.
    """
    _send(session, text)


def _send(name: str, text: str) -> None:
    with context.acting() as work:
        session = lifetime.find_session(work, name)
        messaging.send(work, session.id, text, "terminal")
        reach = messaging.reach(work, session)
    output.say(tr(messaging.REACH_TEXTS[reach]))


def _describe(work: Work, session: Session) -> dict[str, object]:
    last = turns.last_ended(work, session.id)
    working = turns.running(work, session.id) is not None
    return {
        "id": session.id,
        "session": session.external_id,
        "host": session.host,
        "project": session.project,
        "state": "ended" if not lifetime.is_alive(session, work.now) else "working" if working else "idle",
        "headless": session.headless,
        "seen_at": iso(session.seen_at),
        "last_answer": shorten(last.answer, 400) if last else None,
    }
