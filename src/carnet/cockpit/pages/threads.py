"""The list of threads, one thread, and its composer."""

from __future__ import annotations

from collections import Counter

from fastapi import APIRouter, Response

from carnet.app import messaging
from carnet.cockpit import sessions
from carnet.cockpit.extension import Extension, NavEntry
from carnet.cockpit.rows import waiting_rows
from carnet.cockpit.timeline import latest_turns, timeline
from carnet.cockpit.web import Count, Text, Web
from carnet.gate.cards import waiting_lines
from carnet.language.replies import read_reply
from carnet.language.translation import mark, tr
from carnet.ledger import wording
from carnet.sessions.work import Work
from carnet.store.sessions import Sessions
from carnet.store.tasks import Tasks

THREADS_PER_PAGE = 40
TURNS_AT_FIRST = 30
router = APIRouter(prefix="/threads")


@router.get("")
def threads(web: Web, page: Count = 1) -> Response:
    with web.reading() as work:
        live = sessions.live_sessions(work)
        listed = {summary.session.id for summary in live}
        recent = Sessions(work.db).recent(THREADS_PER_PAGE + 1, (page - 1) * THREADS_PER_PAGE)
        return web.page(
            work,
            "threads/list.html",
            live=live if page == 1 else [],
            earlier=[sessions.summarise(work, one) for one in recent[:THREADS_PER_PAGE] if one.id not in listed],
            waiting=Counter(row.session.id for row in waiting_rows(work) if row.session),
            open_tasks={session_id: len(Tasks(work.db).queue(session_id)) for session_id in listed},
            page=page,
            has_more=len(recent) > THREADS_PER_PAGE,
        )


@router.get("/{session_id}")
def thread(web: Web, session_id: int, turns: Count = TURNS_AT_FIRST, since: int | None = None) -> Response:
    """Shows at least `turns` turns, and goes back to `since` and to whatever waits."""
    with web.reading() as work:
        session = Sessions(work.db).get(session_id)
        everywhere = waiting_rows(work)
        here = [row for row in everywhere if row.session and row.session.id == session.id]
        back_to = min([since or work.now, *(row.since for row in here)])
        shown, is_cut = latest_turns(work, session, turns, back_to)
        return web.page(
            work,
            "threads/page.html",
            summary=sessions.summarise(work, session),
            session=session,
            items=timeline(work, session, shown, shown[0].started_at if is_cut else 0),
            more_turns=len(shown) + TURNS_AT_FIRST if is_cut else None,
            first_answered=next((turn for turn in shown if turn.answer), None),
            waiting_here=here,
            reach=tr(messaging.REACH_TEXTS[messaging.reach(work, session)]),
            queue=[(task, wording.state(task)) for task in Tasks(work.db).queue(session.id)],
            others=[summary for summary in sessions.live_sessions(work) if summary.session.id != session.id],
            waiting=Counter(row.session.id for row in everywhere if row.session),
        )


@router.post("/{session_id}/messages")
def send(web: Web, session_id: int, text: Text = "") -> Response:
    with web.writing() as work:
        messaging.send(work, session_id, text.replace("\r\n", "\n"))
        return web.done(_left_open(work, session_id) if read_reply(text).verdict != "other" else "")


def _left_open(work: Work, session_id: int) -> str:
    """A typed yes settles no critical line and no older card, and the person must not think that it did."""
    lines = [line.label for line in waiting_lines(work, session_id)]
    return tr("Still waiting for your click: {lines}.", lines=", ".join(lines)) if lines else ""


EXTENSION = Extension(router=router, nav=NavEntry(mark("Threads"), "/threads", 30), styles=("thread.css",))
