"""Rules and memories in words, for the human."""

from __future__ import annotations

from carnet.language.translation import mark, tr
from carnet.sessions.projects import project_name
from carnet.store.working_rules import Rule

KINDS = {"preference": mark("preference"), "fact": mark("fact"), "note": mark("note"), "task": mark("task")}
PHASES = {"active": mark("active"), "dormant": mark("dormant"), "archived": mark("archived")}
RULE_STATES = {
    "proposed": mark("proposed"),
    "accepted": mark("in force"),
    "dismissed": mark("dismissed"),
    "retired": mark("retired"),
}


def scope_of(rule: Rule) -> str:
    return " · ".join(filter(None, [rule.project and project_name(rule.project), rule.host])) or tr("everywhere")
