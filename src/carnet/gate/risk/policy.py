"""What the person and the repository have changed in the risk table."""

from __future__ import annotations

from collections.abc import Mapping

from carnet.core.actions import LEVELS, Level
from carnet.core.record import Record
from carnet.gate.risk.kinds import KINDS, NEVER_LOWERED


class AddedRule(Record):
    id: str
    kind: str
    pattern: str  # As in the built-in table; or `mcp TOOL`, `read PATH`, `write PATH`.
    reason: str = ""


class Policy(Record):
    levels: Mapping[str, Level] = {}  # The person's, by kind.
    floors: Mapping[str, Level] = {}  # The repository's, which can only tighten.
    rules: tuple[AddedRule, ...] = ()

    def level_of(self, kind: str) -> Level:
        default = KINDS[kind].level
        floor = default if kind in NEVER_LOWERED else "free"
        return strictest(self.levels.get(kind, default), self.floors.get(kind, "free"), floor)


def strictest(*levels: Level) -> Level:
    return max(levels, key=LEVELS.index, default="free")
