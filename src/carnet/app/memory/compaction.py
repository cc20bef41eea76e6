"""An agent proposes fewer words for the same rules, on a card that only a gesture accepts."""

from __future__ import annotations

from collections.abc import Sequence

from carnet.core.errors import Refused
from carnet.gate import cards
from carnet.language.translation import tr
from carnet.memory import rules, terms
from carnet.sessions.work import Work
from carnet.store.cards import Line
from carnet.store.sessions import Sessions
from carnet.store.working_rules import Rules


def propose(work: Work, rule_ids: Sequence[int], texts: Sequence[str]) -> Line:
    session = Sessions(work.db).get(work.require_session())
    applying = Rules(work.db).applying(session.project, session.host)
    before = [Rules(work.db).get(rule_id) for rule_id in dict.fromkeys(rule_ids)]
    after = [rules.checked_text(work, text) for text in texts]
    if rules.size_of(applying) <= rules.BUDGET:
        raise Refused("The rules fit their budget: there is nothing to compact.")
    if any(rule not in applying for rule in before) or len({(rule.project, rule.host) for rule in before}) != 1:
        raise Refused("Replace only rules that apply to you and share one scope. `carnet rule list` shows them.")
    if sum(map(len, after)) >= sum(len(rule.text) for rule in before):
        raise Refused("The new rules must be shorter than those that they replace.")
    ask = cards.Ask(
        kind="rules.compact",
        level="moderate",
        by_words=False,
        summary=tr("Replace rules {ids} with a shorter set", ids=", ".join(str(rule.id) for rule in before)),
        target=terms.fingerprint(" ".join([*map(str, rule_ids), *after])),
        leaving="\n".join(
            [tr("Before:"), *(f"- {rule.text}" for rule in before), tr("After:"), *(f"- {text}" for text in after)]
        ),
        proposal={"before": [[rule.id, rule.text] for rule in before], "after": after},
    )
    return cards.raise_line(work, session, ask, "proposal")


def carry_out(work: Work, line: Line) -> None:
    proposal = line.proposal or {}
    before = [Rules(work.db).get(rule_id) for rule_id, _ in proposal["before"]]
    if [[rule.id, rule.text] for rule in before if rule.state == "accepted"] != proposal["before"]:
        raise Refused(tr("Those rules have changed since the proposal."))
    for rule in before:
        rules.set_aside(work, rule.id)
    for text in proposal["after"]:
        rules.add(work, text, before[0].project, before[0].host)
