"""The human's yes or no on a line, and what the agent is then told."""

from __future__ import annotations

from carnet.core.errors import NotFound, Refused
from carnet.core.text import quoted
from carnet.gate.cards import pending_lines, state_of
from carnet.gate.wording import receipt
from carnet.language.translation import tr
from carnet.sessions import outbox
from carnet.sessions.work import Work
from carnet.store.cards import Cards, Line, Lines
from carnet.store.messages import Message

DECISION = "decision"


def lines_named(work: Work, card_id: int, number: int | None) -> list[Line]:
    """One line, or all the pending lines of a card."""
    card = Cards(work.db).get(card_id)
    lines = Lines(work.db).of_card(card_id)
    if number is None:
        # With none pending, deciding on the first says what became of the card.
        return pending_lines(work, card) or lines[:1]
    if not 1 <= number <= len(lines):
        raise NotFound(tr("Card C{id} has no line {number}.", id=card_id, number=number))
    return [lines[number - 1]]


def check_decidable(work: Work, line: Line, *, approving: bool) -> None:
    """A refused line can still be approved, and an unused permit refused: the human may change their mind."""
    card = Cards(work.db).get(line.card_id)
    if state_of(line, card, work.now) not in ("pending", "refused" if approving else "approved"):
        raise Refused(f"{line.label} {line.summary}: {receipt(line, card, work.now)}")


def approve(work: Work, line: Line, *, confirmed: bool = False, message: Message | None = None) -> Line:
    """`confirmed`: the front door has carried out the two-step gesture that a critical line takes."""
    work.require_human()
    check_decidable(work, line, approving=True)
    if line.level != "moderate" and not confirmed:
        raise Refused(
            tr("{line} is critical. Run `carnet approve {line}` in a terminal, or use the cockpit.", line=line.label)
        )
    return _decide(work, line, "approved", "", message)


def refuse(work: Work, line: Line, reason: str = "", *, message: Message | None = None) -> Line:
    work.require_human()
    check_decidable(work, line, approving=False)
    return _decide(work, line, "refused", work.scrub(reason).strip(), message)


def void(work: Work, line: Line) -> None:
    """Takes back an unused permit, or withdraws a pending line."""
    Lines(work.db).update(line.id, state="void")
    work.record("line.voided", session_id=line.session_id, ref=line.id)


def take_back(work: Work, permit: Line) -> None:
    void(work, permit)
    outbox.tell_agent(work, permit.session_id, DECISION, f"The human took back {permit.label}.")


def reopen(work: Work, line: Line) -> None:
    """The words that settled it have no proof of being the human's."""
    Lines(work.db).update(line.id, state="pending", decided_at=None, decided_via=None, message_id=None, reason="")
    work.record("line.reopened", session_id=line.session_id, ref=line.id)
    text = f"{line.label} is open again: nothing proves that the human typed the reply to it."
    outbox.tell_agent(work, line.session_id, DECISION, text)


def _decide(work: Work, line: Line, state: str, reason: str, message: Message | None) -> Line:
    line = Lines(work.db).update(
        line.id,
        state=state,
        decided_at=work.now,
        decided_via="message" if message else work.actor.via,
        message_id=message and message.id,
        reason=reason,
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
