"""The agent wants to hand back, or was cut short."""

from __future__ import annotations

import os
import zlib

from carnet.app.attention import turn_events
from carnet.app.events import informing
from carnet.app.visit import Visit
from carnet.core.events import Interrupted, Stopping
from carnet.core.text import shorten
from carnet.language.closing_line import Closing, read_closing
from carnet.language.translation import tr
from carnet.ledger import stop_check
from carnet.sessions import outbox, turns
from carnet.sessions.work import SYSTEM
from carnet.store.cards import Card, Cards
from carnet.store.messages import Messages
from carnet.store.sessions import Turn, Turns
from carnet.store.tasks import Tasks

MOST_BLOCKS = 2  # Shared by all the checks of a turn.
# A stop that trails a turn which ended in one of these ways is still part of it, and is not blocked.
_FINAL_ENDINGS = ("interrupt", "error", "let_go")


def handle(visit: Visit, event: Stopping | Interrupted) -> None:
    if visit.source.subagent:
        return
    if isinstance(event, Interrupted):
        _interrupted(visit, event.error)
    else:
        _stopping(visit, _answer_of(visit, event))


def _answer_of(visit: Visit, event: Stopping) -> str | None:
    """None where only the transcript has it, and there is no transcript."""
    if event.answer is not None:
        return visit.work.scrub(event.answer)
    return visit.session.transcript_answer if os.path.isfile(visit.source.transcript or "") else None


def _stopping(visit: Visit, answer: str | None) -> None:
    work = visit.work
    closing, checksum = read_closing(answer or ""), zlib.crc32((answer or "").encode())
    if ended := _turn_at_rest(visit):
        if ended.answer_checksum == checksum:
            return  # One stop, delivered twice.
        if ended.ending in _FINAL_ENDINGS:
            if visit.tracked:
                stop_check.apply_closing(work, visit.session_id, closing)
            return
    turn = turns.current(work, visit.session_id)
    turn = Turns(work.db).update(turn.id, answer=_whole_answer(turn.answer, closing.body), answer_checksum=checksum)
    turn_events.stopping(visit, turn, closing.body)
    cards = [card for card in Cards(work.db).open(work.now, visit.session_id) if card.asked_turn_id == turn.id]
    objections = _objections(visit, turn, None if answer is None else closing, cards) if _is_checked(visit) else []
    if turn.blocks < MOST_BLOCKS and (objections or _has_news_that_cannot_wait(visit)):
        _block(visit, turn, objections)
        return
    if objections:
        _let_go(visit)
    turns.end(work, turn, "let_go" if objections else "stop")
    turn_events.turn_ended(visit, turn)
    if cards:
        from carnet.app.gating import show_card

        for card in cards:
            show_card(visit, card)
    informing.show_alerts(visit)


def _turn_at_rest(visit: Visit) -> Turn | None:
    """The last turn, if it has ended and no queued message can have begun another."""
    last = Turns(visit.work.db).latest(visit.session_id)
    has_ended = last is not None and last.ended_at is not None
    return last if has_ended and not Messages(visit.work.db).queued(visit.session_id) else None


def _whole_answer(earlier: str, latest: str) -> str:
    """After a block, an agent often adds only what was missing, so the turn's answer is all that it said."""
    if latest in earlier:
        return earlier
    return latest if earlier in latest else f"{earlier}\n\n{latest}"


def _is_checked(visit: Visit) -> bool:
    """An agent that Carnet has never spoken to, and that owns nothing, cannot know what is expected of it."""
    return visit.tracked and (visit.session.briefed or bool(Tasks(visit.work.db).queue(visit.session_id)))


def _objections(visit: Visit, turn: Turn, closing: Closing | None, cards: list[Card]) -> list[str]:
    """`closing` is None where the answer cannot be read: nothing is then asked of its words."""
    work = visit.work
    if closing is None:
        found = stop_check.objections(work, visit.session_id, Closing(), needs_count=False)
        return [*found, f'Your answer cannot be read here: run `{visit.command} file "done N, …"`.'] if found else []
    found = stop_check.objections(work, visit.session_id, closing, needs_count=work.settings.require_count)
    if cards:
        from carnet.language.answers import named_cards

        named = named_cards(turn.answer)
        found += [
            f"Your answer does not name card C{card.id}, which waits for the human."
            for card in cards
            if card.id not in named
        ]
    return found + turn_events.objections(visit, closing.body)


def _has_news_that_cannot_wait(visit: Visit) -> bool:
    """Where nothing can wake the agent afterwards, this is the last chance to hand it a decision or a message."""
    if not visit.tracked or (visit.profile.wakes and not visit.source.headless):
        return False
    return any(item.wakes for item in outbox.for_agent(visit.work, visit.session_id))


def _block(visit: Visit, turn: Turn, objections: list[str]) -> None:
    Turns(visit.work.db).update(turn.id, blocks=turn.blocks + 1)
    visit.work.record("stop.blocked", ref=turn.id)
    lines = ["Before you hand back:", *(f"- {objection}" for objection in objections)] if objections else []
    ending = "Then end with the closing line, `carnet: done N, todo N, blocked N (why) · K open`. Unfinished is fine."
    visit.decide("block", "\n".join(filter(None, [*lines, informing.take_news(visit), ending])))


def _let_go(visit: Visit) -> None:
    work = visit.work.acting_as(SYSTEM)
    unfiled = stop_check.let_go(work, visit.session_id)
    for task in unfiled:
        text = tr("#{id} “{title}” was left unfiled by its agent.", id=task.id, title=task.title)
        outbox.alert_human(work, "heads_up", "stop_let_go", text, session_id=visit.session_id, task_id=task.id)
    if not unfiled:
        text = tr("An agent stopped without accounting for its turn.")
        outbox.alert_human(work, "heads_up", "stop_let_go", text, session_id=visit.session_id)


def _interrupted(visit: Visit, error: str | None) -> None:
    work = visit.work
    turn = turns.running(work, visit.session_id)
    if turn is None:
        return
    turns.end(work, turn, "interrupt" if error is None else "error")
    turn_events.turn_cut_short(visit, turn)
    if error is not None and visit.tracked and visit.session.run_id is None:
        from carnet.runs import quota

        quota.note_error(work, visit.session.host, error)
        text = tr(
            "{host} stopped on an error: {error}", host=visit.profile.title, error=shorten(work.scrub(error), 200)
        )
        outbox.alert_human(work.acting_as(SYSTEM), "errors", "api_error", text, session_id=visit.session_id)
