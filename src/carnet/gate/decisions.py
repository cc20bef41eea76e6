"""The human's yes or no on a line, and what the agent is then told."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal

from carnet.core.errors import NotFound, Refused
from carnet.core.text import quoted
from carnet.gate.cards import state_of
from carnet.gate.wording import receipt
from carnet.language.translation import tr
from carnet.sessions import outbox
from carnet.sessions.messages import is_proven
from carnet.sessions.work import Work
from carnet.store.cards import Cards, Line, Lines
from carnet.store.messages import Message, Messages

Outcome = Literal["approved", "refused"]

DECISION = "decision"
_UNDECIDED = {"state": "pending", "decided_at": None, "decided_via": None, "message_id": None, "reason": ""}


def lines_named(work: Work, card_id: int, number: int | None, outcome: Outcome = "approved") -> list[Line]:
    """One line; or those of a card that await this outcome, else those that it would overturn."""
    lines = Lines(work.db).of_card(Cards(work.db).get(card_id).id)
    if number is None:
        awaiting = [line for line in lines if _awaits(work, line, outcome)]
        # With neither, deciding on the first line says what became of the card.
        return awaiting or [line for line in lines if is_decidable(work, line, outcome)] or lines[:1]
    if not 1 <= number <= len(lines):
        raise NotFound(tr("Card C{id} has no line {number}.", id=card_id, number=number))
    return [lines[number - 1]]


def is_decidable(work: Work, line: Line, outcome: Outcome) -> bool:
    """A refused line can still be approved, and an unused permit refused: the human may change their mind."""
    return _awaits(work, line, outcome) or line.state == ("refused" if outcome == "approved" else "approved")


def check_decidable(work: Work, line: Line, outcome: Outcome) -> None:
    if not is_decidable(work, line, outcome):
        raise Refused(f"{line.label} {line.summary}: {receipt(line, Cards(work.db).get(line.card_id), work.now)}")


def is_provisional(work: Work, line: Line) -> bool:
    """Decided in a message that is not yet proven to be the human's."""
    return line.message_id is not None and not is_proven(Messages(work.db).find(line.message_id))


def approve(work: Work, line: Line, *, confirmed: bool = False, message: Message | None = None) -> Line:
    """`confirmed`: the front door has carried out the two-step gesture that a critical line takes."""
    work.require_human()
    check_decidable(work, line, "approved")
    if line.level != "moderate" and not confirmed:
        raise Refused(
            tr("{line} is critical. Run `carnet approve {line}` in a terminal, or use the cockpit.", line=line.label)
        )
    return _decide(work, line, "approved", "", message)


def refuse(work: Work, line: Line, reason: str = "", *, message: Message | None = None) -> Line:
    work.require_human()
    check_decidable(work, line, "refused")
    return _decide(work, line, "refused", work.scrub(reason).strip(), message)


def void(work: Work, line: Line) -> None:
    """Takes back an unused permit, or withdraws a pending line."""
    Lines(work.db).update(line.id, state="void", decided_via=work.actor.via if work.actor.kind == "human" else None)
    work.record("line.voided", session_id=line.session_id, ref=line.id)


def take_back(work: Work, permit: Line) -> None:
    void(work, permit)
    outbox.tell_agent(work, permit.session_id, DECISION, f"The human took back {permit.label}.")


def reopen(work: Work, line: Line) -> None:
    """The words that settled it have no proof of being the human's, so it goes back to what it was."""
    line = Lines(work.db).update(line.id, overturned=None, **(line.overturned or _UNDECIDED))
    work.record("line.reopened", session_id=line.session_id, ref=line.id)
    state = "open again" if line.state == "pending" else f"still {line.state}"
    text = f"{line.label} is {state}: nothing proves that the human typed the reply to it."
    outbox.tell_agent(work, line.session_id, DECISION, text)


def _awaits(work: Work, line: Line, outcome: Outcome) -> bool:
    """Pending, or given this outcome by words that may yet prove a machine's."""
    state = state_of(line, Cards(work.db).get(line.card_id), work.now)
    return state == "pending" or (state == outcome and is_provisional(work, line))


def _firm_decision(work: Work, line: Line) -> Mapping[str, object] | None:
    if line.state == "pending" or is_provisional(work, line):
        return line.overturned
    return {name: getattr(line, name) for name in _UNDECIDED}


def _decide(work: Work, line: Line, state: Outcome, reason: str, message: Message | None) -> Line:
    line = Lines(work.db).update(
        line.id,
        state=state,
        decided_at=work.now,
        decided_via="message" if message else work.actor.via,
        message_id=message and message.id,
        reason=reason,
        overturned=_firm_decision(work, line) if message and not is_proven(message) else None,
        lifted=False,
    )
    task_id = Cards(work.db).get(line.card_id).task_id
    work.record(
        f"line.{state}", session_id=line.session_id, task_id=task_id, ref=line.id, action=line.kind, card=line.card_id
    )
    outbox.tell_agent(work, line.session_id, DECISION, _news(line), wakes=message is None)
    return line


def _news(line: Line) -> str:
    what = f"{line.label} {quoted(line.summary, 160)}"
    if line.state == "refused":
        reason = f" Their reason: {quoted(line.reason, 600)}." if line.reason else ""
        if line.kind == "plan":
            return f"The human wants {what} changed.{reason} Do not start on it."
        return f"The human refused {what}.{reason} Do not try it another way."
    if line.proposal is not None:
        return f"The human approved {what}."
    return f"The human approved {what}. You may now run it, once."
