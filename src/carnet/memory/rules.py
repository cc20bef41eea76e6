"""Rules: proposed by agents in passing, and in force only once the person accepts them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from carnet.core.errors import Refused
from carnet.core.text import visible
from carnet.core.times import iso
from carnet.language.translation import tr
from carnet.memory import terms
from carnet.sessions import outbox, turns
from carnet.sessions.work import Work
from carnet.store.memories import Memories
from carnet.store.sessions import Sessions
from carnet.store.working_rules import Rule, Rules

LONGEST = 300
# Characters of rules in one agent's context beyond which it may propose a compaction.
BUDGET = 2000


def propose(work: Work, text: str, project: str | None, host: str | None) -> Rule:
    session_id = work.require_session()
    text = checked_text(work, text)
    if known := _same_rule(work, text, project, host):
        raise Refused(f"Not proposed: the human has already seen this as rule {known.id} ({known.state}). Go on.")
    turn = turns.current(work, session_id)
    if any(rule.turn_id == turn.id for rule in Rules(work.db).proposed_by(session_id)):
        raise Refused("Not proposed: one rule per turn. Go on.")
    return _create(work, text, project, host, session_id=session_id, turn_id=turn.id)


def add(work: Work, text: str, project: str | None, host: str | None) -> Rule:
    """The person's own rule, in force at once."""
    work.require_human()
    text = checked_text(work, text)
    known = _same_rule(work, text, project, host)
    same_scope = known is not None and (known.project, known.host) == (project, host)
    return accept(work, known.id if known and same_scope else _create(work, text, project, host).id)


def accept(work: Work, rule_id: int) -> Rule:
    """Also brings back one that was dismissed or retired."""
    return _change(work, Rules(work.db).get(rule_id), state="accepted")


def set_aside(work: Work, rule_id: int) -> Rule:
    """Dismisses a proposal, or retires a rule in force. Agents cannot propose it again."""
    rule = Rules(work.db).get(rule_id)
    return _change(work, rule, state="dismissed" if rule.state in ("proposed", "dismissed") else "retired")


def edit(work: Work, rule_id: int, text: str, project: str | None, host: str | None) -> Rule:
    _check_host(work, host)
    return _change(work, Rules(work.db).get(rule_id), text=checked_text(work, text), project=project, host=host)


def checked_text(work: Work, text: str) -> str:
    # What the person accepts is what agents get, so nothing in it may be invisible.
    line = visible(" ".join(work.scrub(text).split()))
    if not line or len(line) > LONGEST:
        raise Refused(tr("A rule holds 1 to {most} characters.", most=LONGEST))
    return line


def holding(rules: Sequence[Rule], query: str) -> list[Rule]:
    """Those with every word of the query, whatever its case and accents."""
    words = terms.words_of(query)
    return [rule for rule in rules if all(word in " ".join(terms.words_of(rule.text)) for word in words)]


def size_of(rules: Sequence[Rule]) -> int:
    return sum(len(rule.text) + len("- \n") for rule in rules)


def as_block(rules: Sequence[Rule]) -> str:
    """For AGENTS.md."""
    lines = [f"- {rule.text}" for rule in rules]
    return "\n".join(["<!-- carnet rules -->", "## " + tr("Working rules"), "", *lines, "<!-- /carnet rules -->"])


def as_json(rule: Rule) -> dict[str, Any]:
    fields = {name: getattr(rule, name) for name in ("id", "text", "state", "project", "host")}
    return fields | {"created_at": iso(rule.created_at)}


def _same_rule(work: Work, text: str, project: str | None, host: str | None) -> Rule | None:
    """One that was turned down anywhere, or one that already covers this scope."""
    fingerprint = terms.fingerprint(text)
    for rule in Rules(work.db).every():
        covers = rule.project in (None, project) and rule.host in (None, host)
        if (covers or rule.state == "dismissed") and fingerprint in (rule.fingerprint, terms.fingerprint(rule.text)):
            return rule
    return None


def _create(work: Work, text: str, project: str | None, host: str | None, **origin: int) -> Rule:
    _check_host(work, host)
    rule = Rules(work.db).insert(
        text=text,
        fingerprint=terms.fingerprint(text),
        state="proposed",
        project=project,
        host=host,
        created_at=work.now,
        **origin,
    )
    work.record("rule.proposed" if origin else "rule.written", ref=rule.id)
    return rule


def _check_host(work: Work, host: str | None) -> None:
    if host is not None:
        work.hosts.profile(host)


def _change(work: Work, rule: Rule, **fields: object) -> Rule:
    work.require_human()
    if rule.replace(**fields) == rule:
        return rule
    changed = Rules(work.db).update(rule.id, decided_at=work.now, **fields)
    work.record(f"rule.{fields.get('state', 'edited')}", session_id=rule.session_id, ref=rule.id)
    _tell_open_sessions(work, rule, changed)
    if changed.state == "accepted":
        _archive_same_memories(work, changed)
    return changed


def _archive_same_memories(work: Work, rule: Rule) -> None:
    for memory in Memories(work.db).alike(terms.fingerprint(rule.text)):
        if rule.project in (None, memory.project):
            Memories(work.db).update(memory.id, archived=True)


def _tell_open_sessions(work: Work, before: Rule, after: Rule) -> None:
    """They got their rules when they started, and may stay open for days."""
    for session in Sessions(work.db).not_ended():
        for rule, news in ((before, "This rule no longer applies"), (after, "The human accepted this rule")):
            applies = rule.project in (None, session.project) and rule.host in (None, session.host)
            if session.briefed and applies and rule.state == "accepted":
                outbox.tell_agent(work, session.id, "rule", f"{news}: {rule.text}")
