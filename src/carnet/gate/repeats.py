"""When a card has come back often enough to offer to stop asking."""

from __future__ import annotations

from carnet.core.times import DAY
from carnet.sessions.work import Work
from carnet.store.cards import Line, Lines

OFTEN = 3
WITHIN = 7 * DAY


def keeps_coming_back(work: Work, project: str, line: Line) -> bool:
    """The human has lately approved its kind again and again in this project."""
    return line.proposal is None and Lines(work.db).approvals(project, line.kind, work.now - WITHIN) >= OFTEN
