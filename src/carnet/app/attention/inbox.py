"""What waits for the human. The inbox, the pill, the command line, notifications and the status line all ask here."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from carnet.app.attention.sources import Sources
from carnet.attention import digest, questions, rows
from carnet.attention.presence import presence
from carnet.attention.rows import STILL_FOR, Row
from carnet.core.errors import NotFound
from carnet.core.times import DAY, iso
from carnet.gate.cards import LONG_LIFE, next_midnight
from carnet.language.translation import tr, tr_count
from carnet.sessions.work import Work
from carnet.store.cards import Cards
from carnet.store.inbox import Mark, Marks
from carnet.store.questions import Questions

TRACE = 30 * DAY


def inbox(work: Work) -> list[Row]:
    """Computed on each call, never stored."""
    at_hand = work.settings.mode == "terminal" and not presence(work).away
    shown = rows.fold(row for row in _aged_rows(work, STILL_FOR) if not row.filed)
    return rows.in_order(row.replace(quiet=True) if at_hand and _has_terminal(row) else row for row in shown)


def waiting(work: Work) -> list[Row]:
    return [row for row in inbox(work) if row.section == "needs_you"]


def filed_away(work: Work) -> list[Row]:
    """The trace of the last 30 days, latest first."""
    filed = (row for row in _aged_rows(work, STILL_FOR + TRACE) if row.filed and work.now - row.filed_at < TRACE)
    return sorted(rows.fold(row for row in filed if row.section != "done"), key=lambda row: -row.filed_at)


def dismiss(work: Work, row_ids: Iterable[int]) -> list[Row]:
    """Files rows away. It decides nothing: a card stays open in its thread, and a task on the board."""
    work.require_human()
    dismissed = _named(inbox(work), row_ids, tr("Row {id} is no longer in the inbox."))
    for row in dismissed:
        _mark(work, row, reopened=False)
        if row.subject == "digest":
            digest.mark_given(work, digest.start(work))
        for part in row.parts if row.subject == "question" else ():
            if (question := Questions(work.db).get(part.ref)).is_open and not question.on_screen:
                questions.close(work, question, "dismissed")
    return dismissed


def reopen(work: Work, row_ids: Iterable[int]) -> list[Row]:
    """Brings rows back for another seven days, and gives an expired card a new life."""
    work.require_human()
    reopened = _named(filed_away(work), row_ids, tr("Row {id} is not among those filed away."))
    for row in reopened:
        _mark(work, row, reopened=True)
        for part in row.parts:
            _revive(work, part)
    return reopened


def badge(shown: Iterable[Row]) -> str:
    """As in "2 need you · 5 done"."""
    sections = [row.section for row in shown]
    needed = tr_count(sections.count("needs_you"), "{count} needs you", "{count} need you")
    done = sections.count("done")
    # English has one form where French has two, so the two texts differ by their field's name.
    return f"{needed} · {tr_count(done, '{number} done', '{count} done', number=done)}"


def row_json(row: Row) -> dict[str, Any]:
    return {
        **{name: getattr(row, name) for name in ("id", "section", "reason", "title", "count", "why", "key", "quiet")},
        "session": row.session and row.session.external_id,
        "host": row.session and row.session.host,
        "project": row.session and row.session.project,
        "task": row.task_id,
        "card": row.parts[-1].ref if row.subject == "card" else None,
        "question": row.parts[-1].ref if row.subject == "question" else None,
        "options": [gesture.label for gesture in row.gestures if gesture.kind == "answer"],
        "since": iso(row.since),
        "filed": row.filed,
    }


def _aged_rows(work: Work, span: float) -> list[Row]:
    marks = Marks(work.db)
    horizon = min(work.now - span, marks.oldest_reopened(work.now - span) or work.now)
    marked = marks.since(horizon - DAY)
    return [rows.aged(row, marked.get(row.id), work.now) for row in Sources(work, horizon).rows()]


def _has_terminal(row: Row) -> bool:
    return row.session is not None and not row.session.headless


def _named(among: list[Row], row_ids: Iterable[int], missing: str) -> list[Row]:
    by_id = {part.id: row for row in among for part in row.parts}
    named = {}
    for row_id in row_ids:
        if row_id not in by_id:
            raise NotFound(missing.format(id=row_id))
        named[by_id[row_id].id] = by_id[row_id]
    return list(named.values())


def _revive(work: Work, row: Row) -> None:
    if row.subject == "card":
        card = Cards(work.db).get(row.ref)
        lasts_long = card.expires_at - card.created_at >= LONG_LIFE - DAY
        Cards(work.db).update(card.id, expires_at=work.now + LONG_LIFE if lasts_long else next_midnight(work.now))
    elif row.subject == "question" and (question := Questions(work.db).get(row.ref)).closing == "dismissed":
        questions.reopen(work, question)


def _mark(work: Work, row: Row, *, reopened: bool) -> None:
    for part in row.parts:
        Marks(work.db).put(Mark(part.id, reopened, work.now, part.at))
    kind = "row.reopened" if reopened else "row.dismissed"
    session_id = row.session.id if row.session else None
    work.record(kind, session_id=session_id, task_id=row.task_id, ref=row.id, reason=row.reason)
