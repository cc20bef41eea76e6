"""Short replies that an agent offers under its answer."""

from __future__ import annotations

from collections.abc import Sequence

from carnet.core.errors import Refused
from carnet.language.replies import is_acknowledgement
from carnet.sessions import turns
from carnet.sessions.work import Work
from carnet.store.cards import Cards
from carnet.store.messages import Messages
from carnet.store.questions import Offers, QuickReplies
from carnet.store.sessions import Turn, Turns

MOST = 3
LONGEST = 40


def offer(work: Work, turn: Turn, task_id: int | None, texts: Sequence[str]) -> QuickReplies:
    """Replaces those offered earlier in the turn."""
    texts = [text.strip() for text in texts]
    if not 1 <= len(texts) <= MOST:
        raise Refused(f"Offer 1 to {MOST} quick replies.")
    for text in texts:
        if not 0 < len(text) <= LONGEST or not text.isprintable() or work.scrub(text) != text:
            raise Refused(f"A quick reply is one line of plain text, of 1 to {LONGEST} characters, with no secret.")
    if len({text.casefold() for text in texts}) < len(texts):
        raise Refused("Two of the quick replies are the same.")
    if Cards(work.db).open(work.now, turn.session_id):
        raise Refused("No quick replies while a card waits for the human.")
    said = [message for message in Messages(work.db).of_turn(turn.session_id, turn.id) if message.may_be_human]
    if said and is_acknowledgement(said[-1].text):
        raise Refused("No quick replies after a bare acknowledgement.")
    Offers(work.db).delete(turn.id)
    work.record("replies.offered", ref=turn.id)
    return Offers(work.db).insert(id=turn.id, task_id=task_id, texts=texts)


def on_offer(work: Work, session_id: int) -> QuickReplies | None:
    """Those of the last answer, until the person says something or a card waits."""
    turn = Turns(work.db).latest(session_id)
    if turn is None or turns.running(work, session_id) or Cards(work.db).open(work.now, session_id):
        return None
    return None if Messages(work.db).since(session_id, turn.ended_at or 0) else Offers(work.db).find(turn.id)
