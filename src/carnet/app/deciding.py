"""Deciding on lines, and carrying out those that Carnet itself must."""

from __future__ import annotations

import importlib
from collections.abc import Sequence

from carnet.core.errors import Refused
from carnet.gate import decisions, permits
from carnet.sessions import outbox
from carnet.sessions.messages import as_its_sender
from carnet.sessions.work import Work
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
    for line in lines:
        if line.proposal is not None:
            _apply(work, line)
    return lines


def refuse(work: Work, line_ids: Sequence[int], reason: str = "") -> list[Line]:
    return [decisions.refuse(work, Lines(work.db).get(line_id), reason) for line_id in line_ids]


def carry_out(work: Work, session_id: int) -> None:
    """Acts on proposals approved by a typed yes, once that message is proven to be the human's."""
    for line in permits.unused_permits(work, session_id):
        if line.proposal is None or decisions.is_provisional(work, line):
            continue
        try:
            with work.db.attempt():
                _apply(as_its_sender(work), line)
        except Refused as refusal:
            decisions.void(work, line)
            outbox.alert_human(work, "errors", "proposal_failed", f"{line.label}: {refusal}", session_id=session_id)
            outbox.tell_agent(work, session_id, decisions.DECISION, f"{line.label} could not be carried out: {refusal}")


def _apply(work: Work, line: Line) -> None:
    importlib.import_module(EFFECTS[line.kind]).carry_out(work, line)
    Lines(work.db).update(line.id, state="used")
