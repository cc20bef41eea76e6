"""The person's changes to the risk table. Where a project has its own value, that wins over the global one."""

from __future__ import annotations

from carnet.core.actions import Level
from carnet.core.record import Record
from carnet.language.translation import mark
from carnet.store.database import Database
from carnet.store.table import Table

EVERYWHERE = ""


class RiskRule(Record):
    id: int
    project: str
    kind: str
    pattern: str
    reason: str


class RiskRules(Table[RiskRule]):
    name = "risk_rules"
    row = RiskRule
    missing = mark("There is no added rule {id}.")

    def applying_to(self, project: str) -> list[RiskRule]:
        return self._select("WHERE project IN (?, ?) ORDER BY id", project, EVERYWHERE)


def levels_set_for(db: Database, project: str) -> dict[str, Level]:
    """Exactly for this project, or for EVERYWHERE."""
    return dict(db.execute("SELECT kind, level FROM risk_levels WHERE project = ?", project).fetchall())


def set_level(db: Database, project: str, kind: str, level: Level | None) -> None:
    db.execute("DELETE FROM risk_levels WHERE project = ? AND kind = ?", project, kind)
    if level:
        db.execute("INSERT INTO risk_levels (project, kind, level) VALUES (?, ?, ?)", project, kind, level)


def observes(db: Database, project: str) -> bool:
    sql = "SELECT observes FROM risk_observing WHERE project IN (?, ?) ORDER BY project DESC LIMIT 1"
    return bool(db.value(sql, project, EVERYWHERE))


def set_observing(db: Database, project: str, on: bool) -> None:
    """Setting it everywhere replaces what each project had."""
    db.execute("DELETE FROM risk_observing WHERE ? IN (project, ?)", project, EVERYWHERE)
    db.execute("INSERT INTO risk_observing (project, observes) VALUES (?, ?)", project, on)
