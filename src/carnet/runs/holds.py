"""What keeps a run on hold. It is computed when read, since cards expire and questions close by themselves."""

from __future__ import annotations

from carnet.core.text import shorten
from carnet.language.translation import tr
from carnet.sessions import outbox
from carnet.sessions.work import Work
from carnet.store.cards import Cards
from carnet.store.questions import Questions
from carnet.store.runs import Run
from carnet.store.secrets import SecretRequests
from carnet.store.sessions import Session, Sessions
from carnet.store.tasks import Tasks


def waits_for(work: Work, run: Run) -> str | None:
    """In words; None if nothing does."""
    if (session := session_of(work, run)) is None:
        return None
    if waiting := Cards(work.db).open(work.now, session.id):
        return tr("Card C{id} waits for you.", id=waiting[0].id)
    if questions := Questions(work.db).open(session.id):
        return tr("It asks: {question}", question=shorten(questions[0].text, 200))
    if wanted := [request for request in SecretRequests(work.db).waiting() if request.session_id == session.id]:
        return tr("It needs the secret {name}.", name=wanted[0].name)
    if blocked := [task for task in Tasks(work.db).queue(session.id) if task.state == "blocked"]:
        return tr("#{id} is blocked: {why}", id=blocked[0].id, why=blocked[0].why)
    if any(item.wakes and item.id > run.news_id for item in outbox.for_agent(work, session.id)):
        return tr("It is about to resume.")
    return None


def session_of(work: Work, run: Run) -> Session | None:
    """None before the first hook, and once the person has taken the conversation over in their terminal."""
    return Sessions(work.db).of_run(run.id)
