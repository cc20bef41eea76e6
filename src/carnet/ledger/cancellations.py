"""Whether the human has cancelled a task, as its agent says: the only way for an agent to drop a protected one."""

from __future__ import annotations

import re

from carnet.language.phrases import word_set
from carnet.language.retraction import cancels_task
from carnet.language.words import split_words
from carnet.sessions.messages import can_consent, is_proven
from carnet.sessions.work import Work
from carnet.store.messages import Message, Messages
from carnet.store.tasks import Task, TaskFilter, Tasks

_QUOTATION = r'["“«]([^"”»]+)["”»]'
_SHORTEST_NAME = 4
_NAME_NOTHING = word_set("that this with from need want please task then when pour dans avec plus cette tache")
_MOST_READ = 2000


def is_cancelled(work: Work, task: Task, citation: str) -> bool:
    """`citation` is the human's words, or a reason that holds them in quotation marks."""
    quotes = [citation, *re.findall(_QUOTATION, citation)]
    later = Messages(work.db).since(work.actor.session_id or 0, task.created_at)
    return any(
        message.id != task.message_id
        and message.channel != "chip"
        and is_proven(message)
        and can_consent(message)
        and any(cancels_task(message.own_words, quote) for quote in quotes)
        and not _is_about_another(work, message, task)
        for message in later
    )


def _is_about_another(work: Work, message: Message, task: Task) -> bool:
    """The message names another task that was open when it came, by number or by a word, and not this one."""
    said = _names_in(message.own_words)
    if said & _names_in(f"#{task.id} {task.title} {task.text}"):
        return False
    closed_since = TaskFilter(done=True, session_id=message.session_id, closed_since=message.at)
    others = Tasks(work.db).queue(message.session_id) + Tasks(work.db).matching(closed_since)
    return any(said & _names_in(f"#{other.id} {other.title}") for other in others if other.created_at < message.at)


def _names_in(text: str) -> set[str]:
    words = (word.removeprefix("#") for word in split_words(text[:_MOST_READ]))
    return {word for word in words if word.isdecimal() or len(word) >= _SHORTEST_NAME} - _NAME_NOTHING
