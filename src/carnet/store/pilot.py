"""The pilot's rules, and who has the hand on each task."""

from __future__ import annotations

from typing import Literal

from carnet.core.record import Record
from carnet.language.translation import mark
from carnet.store.table import Table

RuleAction = Literal["answer", "recommended", "decide"]
# away: the pilot when the person is away.
Holder = Literal["me", "away", "pilot"]


class PilotRule(Record):
    id: int = 0  # 0 until it is saved.
    name: str = ""
    words: str = ""  # All must stand in the question or its options; `a|b` takes either.
    project: str | None = None
    host: str | None = None
    action: RuleAction = "answer"
    answer: str = ""

    @property
    def label(self) -> str:
        """What receipts call it."""
        return self.name or self.words or f"P{self.id}"


class Hand(Record):
    id: int  # The task's.
    holder: Holder


class PilotRules(Table[PilotRule]):
    name = "pilot_rules"
    row = PilotRule
    missing = mark("The pilot has no rule {id}. `carnet pilot list` shows them.")

    def all(self) -> list[PilotRule]:
        return self._select("ORDER BY id")


class Hands(Table[Hand]):
    name = "hands"
    row = Hand

    def holder(self, task_id: int | None) -> Holder:
        hand = self.find(task_id)
        return hand.holder if hand else "away"
