"""A memory's strength halves with each half-life, and recalling it makes it whole and longer-lived."""

from __future__ import annotations

from typing import Literal

from carnet.core.times import DAY
from carnet.store.memories import Memory, MemoryKind

HALF_LIVES: dict[MemoryKind, float] = {"preference": 90 * DAY, "fact": 45 * DAY, "note": 21 * DAY, "task": 3 * DAY}
# In half-lives since it was last recalled.
DORMANT_AFTER = 2
ARCHIVED_AFTER = 4
_GROWTH = 1.5
_MOST_GROWTH = 4

Phase = Literal["active", "dormant", "archived"]


def strength(memory: Memory, now: float) -> float:
    return float(0.5 ** (max(now - memory.touched_at, 0) / memory.half_life))


def phase(memory: Memory, now: float) -> Phase:
    age = (now - memory.touched_at) / memory.half_life
    if memory.archived or age >= ARCHIVED_AFTER:
        return "archived"
    return "dormant" if age >= DORMANT_AFTER else "active"


def half_life_after_recall(memory: Memory, now: float) -> float:
    """It grows with the days that the memory has lasted, so ten recalls in a minute count as one."""
    days = min(max(now - memory.touched_at, 0) / DAY, 1)
    return min(memory.half_life * (1 + (_GROWTH - 1) * days), HALF_LIVES[memory.kind] * _MOST_GROWTH)
