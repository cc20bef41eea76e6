"""Listing and changing the risk table. A project of None means everywhere."""

from __future__ import annotations

from typing import Literal

from carnet.app.consenting import lower_waiting_lines
from carnet.app.judging import policy_of
from carnet.core.actions import Level
from carnet.core.errors import Refused
from carnet.core.record import Record
from carnet.gate.risk.kinds import KINDS, NEVER_LOWERED
from carnet.gate.risk.policy import known_kind, known_level, strictest, valid_pattern
from carnet.language.translation import tr
from carnet.sessions.work import Work
from carnet.store import risk_policy
from carnet.store.risk_policy import EVERYWHERE, RiskRule, RiskRules

SetBy = Literal["default", "global", "project", "repository"]


class KindSetting(Record):
    kind: str
    level: Level
    default: Level
    set_by: SetBy
    can_lower: bool
    description: str


def kind_settings(work: Work, project: str | None) -> list[KindSetting]:
    policy = policy_of(work, project or EVERYWHERE)
    own = risk_policy.levels_set_for(work.db, project) if project else {}

    def set_by(kind: str) -> SetBy:
        if policy.level_of(kind) != policy.replace(floors={}).level_of(kind):
            return "repository"
        return "project" if kind in own else "global" if kind in policy.levels else "default"

    return [
        KindSetting(
            name, policy.level_of(name), kind.level, set_by(name), name not in NEVER_LOWERED, tr(kind.description)
        )
        for name, kind in KINDS.items()
    ]


def added_rules(work: Work, project: str | None) -> list[RiskRule]:
    return RiskRules(work.db).applying_to(project or EVERYWHERE)


def set_level(work: Work, kind: str, level: str, project: str | None) -> None:
    work.require_human()
    kind, chosen = known_kind(kind), known_level(level)
    if kind in NEVER_LOWERED and strictest(chosen, KINDS[kind].level) != chosen:
        raise Refused(tr("{kind} cannot be lowered.", kind=kind))
    risk_policy.set_level(work.db, project or EVERYWHERE, kind, chosen)
    work.record("risk.set", action=kind, level=chosen, project=project)
    lower_waiting_lines(work)


def reset_level(work: Work, kind: str | None, project: str | None) -> None:
    """Of one kind, or of all."""
    work.require_human()
    for name in [known_kind(kind)] if kind else KINDS:
        risk_policy.set_level(work.db, project or EVERYWHERE, name, None)
    work.record("risk.reset", action=kind, project=project)


def add_rule(work: Work, kind: str, pattern: str, reason: str, project: str | None) -> RiskRule:
    work.require_human()
    rule = RiskRules(work.db).insert(
        project=project or EVERYWHERE, kind=known_kind(kind), pattern=valid_pattern(pattern), reason=work.scrub(reason)
    )
    work.record("risk.rule_added", ref=rule.id, action=rule.kind)
    return rule


def remove_rule(work: Work, rule_id: int) -> None:
    work.require_human()
    rules = RiskRules(work.db)
    rules.delete(rules.get(rule_id).id)
    work.record("risk.rule_removed", ref=rule_id)


def set_observing(work: Work, on: bool, project: str | None) -> None:
    work.require_human()
    risk_policy.set_observing(work.db, project or EVERYWHERE, on)
    work.record("risk.observing", on=on, project=project)
