"""Cards and receipts in a thread, and the decisions taken on them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response

from carnet.app import consenting, deciding, messaging
from carnet.app.runs import proposals
from carnet.cockpit import gestures, keys
from carnet.cockpit.extension import Extension, Fragment, ThreadItem
from carnet.cockpit.web import Text, Web
from carnet.core.errors import Refused
from carnet.core.record import Record
from carnet.core.times import DAY
from carnet.gate import decisions, permits, wording
from carnet.gate.cards import pending_lines, state_of
from carnet.gate.repeats import keeps_coming_back
from carnet.language.translation import tr
from carnet.sessions.work import Work
from carnet.store.cards import Card, Cards, Line, Lines
from carnet.store.lights import Lights, Uses
from carnet.store.sessions import Session, Sessions

# A form names the lines that were on screen, so that one which arrived since is not decided with them.
LineIds = Annotated[list[int], Form(alias="line")]
router = APIRouter(prefix="/lines")


class ShownLine(Record):
    line: Line
    state: str
    receipt: str
    is_permit: bool  # Approved and not used yet, so it can be taken back.
    recurs: bool


@router.post("/approve")
def approve(
    web: Web,
    line_ids: LineIds,
    seen: Annotated[Literal["pending", "refused"], Form()] = "pending",
    confirmation: Text = "",
) -> Response:
    with web.writing() as work:
        lines = gestures.as_seen(work, line_ids, seen)
        line = lines[0]
        if len(lines) > 1 or line.level == "moderate":
            deciding.approve(work, [line.id for line in lines])
        elif confirmation:
            gestures.finish_critical(work, line, confirmation)
        else:
            fields = {"line": line.id, "seen": seen, "confirmation": gestures.begin_critical(work, line)}
            session = Sessions(work.db).get(line.session_id)
            return web.dialog(work, "cards/critical.html", line=line, session=session, fields=fields)
        return _decided(web, work, tr("Approved {lines}.", lines=_labels(lines)), lines)


@router.post("/refuse")
def refuse(web: Web, line_ids: LineIds, reason: Text = "") -> Response:
    with web.writing() as work:
        lines = deciding.refuse(work, [line.id for line in gestures.as_seen(work, line_ids)], reason)
        return _decided(web, work, tr("Refused {lines}.", lines=_labels(lines)), lines)


@router.post("/launch")
def launch(web: Web, line_ids: LineIds, grant: Annotated[bool, Form()] = False, confirmation: Text = "") -> Response:
    """`grant` also allows merging and deploying for the whole task, which takes two steps."""
    with web.writing() as work:
        lines = gestures.as_seen(work, line_ids)
        card = Cards(work.db).get(lines[0].card_id)
        subject = f"launch:{_labels(lines)}"
        if not grant:
            deciding.approve(work, [line.id for line in lines])
        elif lines != pending_lines(work, card):
            raise Refused(tr("Nothing changed. Card C{id} has gained a line: read it first.", id=card.id))
        elif confirmation:
            keys.confirm(work, confirmation, subject)
            proposals.approve_with_grant(work, card.id)
        else:
            fields = {"line": line_ids, "grant": "on", "confirmation": keys.issue(work, "confirmation", subject)}
            summary, label = proposals.grant_summary(work, card.id), tr("Launch, and allow merging and deploying")
            return web.dialog(work, "cards/grant.html", path=web.path, fields=fields, summary=summary, label=label)
    return web.done(tr("Approved {lines}.", lines=_labels(lines)))


@router.post("/{line_id}/take-back")
def take_back(web: Web, line_id: int) -> Response:
    with web.writing() as work:
        (permit,) = gestures.as_seen(work, [line_id], "approved")
        decisions.take_back(work, permit)
    return web.done(tr("Revoked {ids}.", ids=permit.label))


@router.post("/{line_id}/stop-asking")
def stop_asking(web: Web, line_id: int, days: Annotated[int, Form(le=365)]) -> Response:
    with web.writing() as work:
        (line,) = gestures.as_seen(work, [line_id])
        if line.proposal is not None:
            raise Refused(tr("{line} cannot be allowed ahead.", line=line.label))
        light = consenting.allow_in_project(work, line.kind, Sessions(work.db).get(line.session_id).project, days * DAY)
        deciding.approve(work, [line.id])
        text = tr("Approved {line}, and gave green light G{id}.", line=line.label, id=light.id)
        return _decided(web, work, text, [line])


def _decided(web: Web, work: Work, message: str, lines: Sequence[Line]) -> Response:
    reach = messaging.reach(work, Sessions(work.db).get(lines[0].session_id))
    return web.done(f"{message} {tr(messaging.REACH_TEXTS[reach])}")


def _labels(lines: Sequence[Line]) -> str:
    return ", ".join(line.label for line in lines)


def _timeline(work: Work, session: Session, since: float) -> Iterator[ThreadItem]:
    for card in Cards(work.db).of_session(session.id, since):
        yield ThreadItem(card.created_at, _card(work, session, card), card.asked_turn_id)
    # A permit's use shows on its own line of the card.
    for use in Uses(work.db).of_session(session.id, since):
        if light := Lights(work.db).find(use.light_id):
            yield ThreadItem(use.at, Fragment("cards/light_used.html", {"use": use, "light": light}))


def _card(work: Work, session: Session, card: Card) -> Fragment:
    unused = {permit.id for permit in permits.unused_permits(work, session.id)}
    rows = []
    for line in Lines(work.db).of_card(card.id):
        state = state_of(line, card, work.now)
        recurs = state == "pending" and keeps_coming_back(work, session.project, line)
        rows.append(ShownLine(line, state, wording.receipt(line, card, work.now), line.id in unused, recurs))
    pending = [row.line for row in rows if row.state == "pending"]
    moderate = [line for line in pending if line.level == "moderate"]
    values = {"card": card, "session": session, "rows": rows, "pending": pending, "moderate": moderate}
    return Fragment("cards/plan.html" if card.kind == "plan" else "cards/card.html", values)


EXTENSION = Extension(order=20, router=router, timeline=_timeline)
