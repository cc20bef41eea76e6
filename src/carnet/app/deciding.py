"""Deciding on lines, and carrying out those that Carnet itself must."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from typing import cast

from carnet.core.errors import Refused
from carnet.gate import decisions, permits
from carnet.sessions import outbox
from carnet.sessions.work import Actor, Work
from carnet.store.cards import Line, Lines

# By a line's kind, the module whose `carry_out(work, line)` acts on its proposal once it is approved.
EFFECTS = {
    "task.grant": "carnet.app.consenting",
    "plan": "carnet.app.attention.plans",
    "rules.compact": "carnet.app.memory.compaction",
    "run.launch": "carnet.app.runs.proposals",
    "schedule.add": "carnet.app.runs.proposals",
    "webhook.add": "carnet.app.runs.proposals",
}


def approve(work: Work, line_ids: Sequence[int], *, confirmed: bool = False) -> list[Line]:
    """All or none. `confirmed`: the front door has carried out the two-step gesture for the critical ones."""
    lines = [decisions.approve(work, Lines(work.db).get(line_id), confirmed=confirmed) for line_id in line_ids]
    for session_id in {line.session_id for line in lines}:
        carry_out(work, session_id)
    return lines


def refuse(work: Work, line_ids: Sequence[int], reason: str = "") -> list[Line]:
    return [decisions.refuse(work, Lines(work.db).get(line_id), reason) for line_id in line_ids]


def carry_out(work: Work, session_id: int) -> None:
    """Acts on approved proposals. One approved by a typed yes waits here until that message is proven human."""
    for line in permits.unused_permits(work, session_id):
        if line.proposal is None or not permits.is_verified(work, line):
            continue
        as_decider = work.acting_as(Actor("human", line.decided_via or "message"))
        try:
            with work.db.attempt():
                _effect_of(line)(as_decider, line)
        except Refused as refusal:
            decisions.void(work, line)
            outbox.alert_human(work, "errors", "proposal_failed", f"{line.label}: {refusal}", session_id=session_id)
            outbox.tell_agent(work, session_id, decisions.DECISION, f"{line.label} could not be carried out: {refusal}")
        else:
            Lines(work.db).update(line.id, state="used")


def _effect_of(line: Line) -> Callable[[Work, Line], None]:
    __import__(EFFECTS[line.kind])
    return cast("Callable[[Work, Line], None]", sys.modules[EFFECTS[line.kind]].carry_out)
