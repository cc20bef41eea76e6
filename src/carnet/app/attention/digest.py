"""The one digest of an absence: what the pilot answered, what finished, and what waits."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from carnet.attention import digest, presence, wording
from carnet.core.record import Record
from carnet.core.text import shorten, visible
from carnet.language.translation import tr
from carnet.sessions.work import Work
from carnet.store.inbox import InboxTasks
from carnet.store.messages import Message
from carnet.store.questions import Question, Questions
from carnet.store.tasks import Task

if TYPE_CHECKING:
    from carnet.app.visit import Visit
    from carnet.attention.rows import Row

_MOST_TASKS = 200
_MOST_IN_NOTICE = 5


class Digest(Record):
    since: float
    answered: Sequence[Question]
    finished: Sequence[Task]
    waiting: Sequence[Row]


def gather(work: Work) -> Digest:
    from carnet.app.attention.inbox import waiting

    since = digest.start(work)
    finished = InboxTasks(work.db).finished(since, _MOST_TASKS)
    return Digest(since, Questions(work.db).closed_as("pilot", since), finished, waiting(work))


def give(work: Work) -> Digest:
    """Gathers it, and takes its row out of the inbox."""
    gathered = gather(work)
    digest.mark_given(work, gathered.since)
    return gathered


def come_back(work: Work) -> Digest:
    given = give(work)
    presence.come_back(work)
    return given


def show_on_return(visit: Visit, message: Message) -> None:
    """In the terminal where the person first writes again."""
    work = visit.work
    if not visit.profile.shows_notices or visit.source.headless or digest.untold_since(work) is None:
        return
    gathered = gather(work)
    digest.mark_given(work, gathered.since, message.id)
    if gathered.answered or gathered.finished or gathered.waiting:
        visit.add_notice(digest_text(gathered, _MOST_IN_NOTICE))


def digest_text(given: Digest, most: int | None = None) -> str:
    parts = {
        tr("Answered by the pilot"): [
            f"Q{one.id} {shorten(one.text, 100)} → {shorten(one.final_answer, 100)} ({wording.receipt(one)})"
            for one in given.answered
        ],
        tr("Finished tasks"): [f"#{task.id} {task.title}" for task in given.finished],
        tr("Waiting for you"): [row.title for row in given.waiting],
    }
    lines = []
    for heading, items in parts.items():
        if items:
            lines += [f"{heading} ({len(items)})", *(f"  {visible(item)}" for item in items[:most])]
    if most and any(len(items) > most for items in parts.values()):
        lines.append(tr("`carnet digest` shows the rest."))
    if given.answered:
        lines.append(tr("To overrule an answer: `carnet pilot overrule Q{id} TEXT`", id=given.answered[0].id))
    return "\n".join([tr("While you were away:"), *lines]) if lines else tr("Nothing happened while you were away.")
