"""Whether a risky call may pass: it uses all the permits and green lights that it needs, or none."""

from __future__ import annotations

from collections.abc import Sequence

from carnet.core.record import Record
from carnet.gate import decisions, lights, speech
from carnet.gate.cards import PERMIT_LIFE, Ask, waiting_on_target
from carnet.sessions import turns
from carnet.sessions.messages import is_proven
from carnet.sessions.work import SYSTEM, Work
from carnet.store.cards import Line, Lines
from carnet.store.lights import Light, Lights, Use, Uses
from carnet.store.messages import Message, Messages
from carnet.store.sessions import Session

MOST_RETURNS = 2


class Cover(Record):
    """What stands behind one action, or against it."""

    ask: Ask
    permit: Line | None = None
    light: Light | None = None
    refusal: Line | None = None

    @property
    def passes(self) -> bool:
        return self.permit is not None or self.light is not None


def find_cover(work: Work, session: Session, asks: Sequence[Ask]) -> list[Cover]:
    """Uses nothing yet. A yes that still has no proof of being the human's reopens its line here."""
    for permit in unused_permits(work, session.id):
        if decisions.is_provisional(work, permit) and any(_is_for(permit, ask) for ask in asks):
            decisions.reopen(work.acting_as(SYSTEM), permit)
    permits = unused_permits(work, session.id)
    available = lights.active(work)
    covers = []
    for ask in asks:
        cover = _cover(work, session, ask, permits, available)
        if cover.light and cover.light.scope == "once":
            available.remove(cover.light)
        covers.append(cover)
    return covers


def use(work: Work, session: Session, covers: Sequence[Cover], call_key: str) -> None:
    turn = turns.latest(work, session.id)
    for cover in covers:
        if cover.permit:
            Lines(work.db).update(cover.permit.id, state="used")
        if cover.light:
            _use_light(work, session, cover.light, cover.ask)
        used = Uses(work.db).insert(
            session_id=session.id,
            turn_id=turn.id,
            line_id=cover.permit and cover.permit.id,
            light_id=cover.light and cover.light.id,
            call_key=call_key,
            kind=cover.ask.kind,
            summary=work.scrub(cover.ask.summary),
            at=work.now,
        )
        work.record(
            "permit.used" if cover.permit else "light.used", session_id=session.id, ref=used.id, action=used.kind
        )


def give_back(work: Work, session_id: int, call_key: str) -> bool:
    """After a push that the host reports as failed. True if it may be tried again."""
    uses, returned = Uses(work.db), False
    for used in uses.latest_of_call(session_id, call_key):
        if not _can_come_back(work, used):
            continue
        uses.update(used.id, given_back=True)
        if used.line_id is not None:
            Lines(work.db).update(used.line_id, state="approved")
        if used.light_id is not None:
            _count_use(work, used.light_id, -1)
        work.record("permit.returned", session_id=session_id, ref=used.id)
        returned = True
    return returned


def unused_permits(work: Work, session_id: int) -> list[Line]:
    approved = Lines(work.db).in_state(session_id, "approved")
    return [line for line in approved if work.now - (line.decided_at or 0) < PERMIT_LIFE]


def has_provisional(work: Work, session_id: int) -> bool:
    return any(decisions.is_provisional(work, permit) for permit in unused_permits(work, session_id))


def may_ask_again(work: Work, session_id: int, ask: Ask, refusal: Line) -> bool:
    """What was refused goes on a card again once the human orders it anew, or the agent has expressly asked."""
    if waiting_on_target(work, session_id, ask):
        return True
    return speech.is_ordered(ask.kind, said_since(work, session_id, refusal))


def said_since(work: Work, session_id: int, refusal: Line) -> list[Message]:
    """What the human has provably said in this session after the refusal."""
    later = Messages(work.db).since(session_id, refusal.decided_at or 0)
    return [message for message in later if is_proven(message) and message.id != refusal.message_id]


def _standing_refusal(work: Work, project: str, ask: Ask) -> Line | None:
    last = Lines(work.db).last_decided(project, ask.kind, ask.target)
    return last if last and last.state == "refused" and not last.lifted else None


def _cover(work: Work, session: Session, ask: Ask, permits: list[Line], available: list[Light]) -> Cover:
    refusal = _standing_refusal(work, session.project, ask)
    permit = next((permit for permit in permits if _is_for(permit, ask)), None)
    if permit and not refusal:
        return Cover(ask, permit=permit)
    refused_at = (refusal.decided_at or 0) if refusal else -1
    # A standing light is used before a single one, which is then still there for something else.
    for light in sorted(available, key=lambda light: light.scope == "once"):
        if light.given_at > refused_at and lights.covers(work, light, session, ask):
            return Cover(ask, light=light)
    return Cover(ask, refusal=refusal)


def _is_for(permit: Line, ask: Ask) -> bool:
    if (permit.kind, permit.target) != (ask.kind, ask.target):
        return False
    return ask.level != "critical" or (permit.level, permit.git_commit) == ("critical", ask.git_commit)


def _use_light(work: Work, session: Session, light: Light, ask: Ask) -> None:
    _count_use(work, light.id, 1)
    if refusal := _standing_refusal(work, session.project, ask):
        Lines(work.db).update(refusal.id, lifted=True)
    # The line that an earlier try raised no longer waits for anyone.
    for line in waiting_on_target(work, session.id, ask):
        decisions.void(work, line)
        Lines(work.db).update(line.id, decided_via="light", reason=f"G{light.id}")


def _can_come_back(work: Work, used: Use) -> bool:
    if used.kind not in speech.PUSH_KINDS or used.given_back or Uses(work.db).times_given_back(used) >= MOST_RETURNS:
        return False
    light = Lights(work.db).find(used.light_id)
    if light and light.revoked_at is not None:
        return False
    return not speech.is_taken_back(used.kind, Messages(work.db).since(used.session_id, used.at))


def _count_use(work: Work, light_id: int, change: int) -> None:
    Lights(work.db).update(light_id, uses=Lights(work.db).get(light_id).uses + change)
