"""Plan cards: one proposal, to confirm or change, from `carnet propose` or a host's own plan approval."""

from __future__ import annotations

import zlib

from carnet.attention import questions
from carnet.core.text import shorten
from carnet.gate import cards, decisions
from carnet.sessions.work import Work
from carnet.store.cards import Line, Lines
from carnet.store.sessions import Sessions

LONGEST = 50_000


def propose(work: Work, session_id: int, text: str) -> Line:
    """It takes the place of any other plan of this session that still waits."""
    text = questions.some_text(text)[:LONGEST]
    target = f"plan:{zlib.crc32(work.scrub(text).encode()):08x}"
    for line in Lines(work.db).in_state(session_id, "pending"):
        if line.kind == "plan" and line.target != target:
            decisions.void(work, line)
    heading = shorten(work.scrub(text).partition("\n")[0].strip("#* "), 120)
    ask = cards.Ask("plan", "moderate", heading or shorten(text, 120), target, proposal={})
    return cards.raise_line(work, Sessions(work.db).get(session_id), ask, "plan", text)


def carry_out(work: Work, line: Line) -> None:
    """A confirmed plan permits nothing: each of its risky actions still meets the gate."""
    work.record("plan.confirmed", session_id=line.session_id, ref=line.id)


def verdict(work: Work, line_id: int) -> str | None:
    """For the host's dialog: "yes", or the change wanted. None until the human has decided."""
    line = Lines(work.db).get(line_id)
    if line.state == "refused":
        return f"The human wants this plan changed. {line.reason or 'Ask them how.'}"
    return "yes" if line.state == "used" else None


def settle_as_in_dialog(work: Work, line_id: int, answers: tuple[str, ...] | None) -> None:
    """The dialog has closed. The agent has the verdict from its host, so the card only takes the stamp."""
    line = Lines(work.db).get(line_id)
    if line.state != "pending":
        return
    if not answers:
        decisions.void(work, line)
        return
    confirmed = answers[0] == "yes"
    reason = "" if answers[0] in ("yes", "no") else work.scrub(answers[0])
    state = "used" if confirmed else "refused"
    Lines(work.db).update(line.id, state=state, decided_at=work.now, decided_via="host", reason=reason)
    kind = "line.approved" if confirmed else "line.refused"
    work.record(kind, session_id=line.session_id, ref=line.id, action=line.kind, card=line.card_id)
