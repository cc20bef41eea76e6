"""What the pages and the API both check before passing a decision on."""

from __future__ import annotations

from collections.abc import Iterable

from carnet.app import deciding
from carnet.cockpit import keys
from carnet.core.errors import Refused
from carnet.gate.cards import state_of
from carnet.gate.wording import receipt
from carnet.language.translation import tr
from carnet.sessions.work import Work
from carnet.store.cards import Cards, Line, Lines


def as_seen(work: Work, line_ids: Iterable[int], state: str = "pending") -> list[Line]:
    """The lines, if each still stands as the person saw it. A click on a stale card must not overturn a decision."""
    lines = [Lines(work.db).get(line_id) for line_id in dict.fromkeys(line_ids)]
    for line in lines:
        card = Cards(work.db).get(line.card_id)
        if state_of(line, card, work.now) != state:
            outcome = receipt(line, card, work.now)
            raise Refused(tr("Nothing changed. Meanwhile, {line} became: {outcome}.", line=line.label, outcome=outcome))
    return lines


def begin_critical(work: Work, line: Line) -> str:
    """The first step approves nothing. It gives the confirmation that the second must bring back."""
    return keys.issue(work, "confirmation", _subject(line))


def finish_critical(work: Work, line: Line, confirmation: str) -> None:
    keys.confirm(work, confirmation, _subject(line))
    deciding.approve(work, [line.id], confirmed=True)


def _subject(line: Line) -> str:
    return f"line:{line.id}"
