"""Whether a risky call may pass: it uses all the permits and green lights that it needs, or none."""

from __future__ import annotations

from collections.abc import Sequence

from carnet.core.record import Record
from carnet.gate import decisions, lights
from carnet.gate.cards import Ask
from carnet.gate.wording import PERMIT_LIFE
from carnet.sessions import turns
from carnet.sessions.messages import is_proven
from carnet.sessions.work import SYSTEM, Work
from carnet.store.cards import Line, Lines
from carnet.store.lights import Light, Lights, Uses
from carnet.store.messages import Messages
from carnet.store.sessions import Session

MOST_RETURNS = 2
PUSH_KINDS = ("git.push", "git.push_protected", "git.force")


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
            _count_use(work, cover.light.id, 1)
            _withdraw_pending(work, session.id, cover.ask)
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
        if used.kind not in PUSH_KINDS or used.given_back or uses.times_given_back(used) >= MOST_RETURNS:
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


def is_verified(work: Work, line: Line) -> bool:
    """Decided by a gesture, or in a message proven to be the human's."""
    return line.message_id is None or is_proven(Messages(work.db).find(line.message_id))


def has_provisional(work: Work, session_id: int) -> bool:
    return not all(is_verified(work, permit) for permit in unused_permits(work, session_id))


def standing_refusal(work: Work, project: str, ask: Ask) -> Line | None:
    last = Lines(work.db).last_decided(project, ask.kind, ask.target)
    return last if last and last.state == "refused" else None


def _cover(work: Work, session: Session, ask: Ask, permits: list[Line], available: list[Light]) -> Cover:
    refusal = standing_refusal(work, session.project, ask)
    for permit in permits:
        same = (permit.kind, permit.target, permit.git_commit) == (ask.kind, ask.target, ask.git_commit)
        if refusal or not same or (ask.level == "critical" and permit.level != "critical"):
            continue
        if is_verified(work, permit):
            return Cover(ask, permit=permit)
        decisions.reopen(work.acting_as(SYSTEM), permit)
    refused_at = (refusal.decided_at or 0) if refusal else -1
    # A standing light is used before a single one, which is then still there for something else.
    for light in sorted(available, key=lambda light: light.scope == "once"):
        if light.given_at > refused_at and lights.covers(work, light, session, ask):
            return Cover(ask, light=light)
    return Cover(ask, refusal=refusal)


def _count_use(work: Work, light_id: int, change: int) -> None:
    Lights(work.db).update(light_id, uses=Lights(work.db).get(light_id).uses + change)


def _withdraw_pending(work: Work, session_id: int, ask: Ask) -> None:
    """The line that an earlier try raised no longer waits for anyone."""
    for line in Lines(work.db).in_state(session_id, "pending"):
        if (line.kind, line.target) == (ask.kind, ask.target):
            decisions.void(work, line)
