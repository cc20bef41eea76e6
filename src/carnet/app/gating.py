"""A risky call meets the gate: it passes on consent, or is denied and becomes a line on the turn's card."""

from __future__ import annotations

from collections.abc import Sequence

from carnet.app.events.informing import show_alerts
from carnet.app.events.proof import await_proof
from carnet.app.judging import is_observing
from carnet.app.visit import Visit
from carnet.core.actions import Action, ToolCall, Verdict
from carnet.core.errors import Refused
from carnet.core.text import quoted, shorten, visible
from carnet.gate import asks, cards, decisions, permits, wording
from carnet.gate.cards import Ask
from carnet.gate.permits import Cover
from carnet.language.translation import tr
from carnet.sessions import outbox
from carnet.sessions.work import Work
from carnet.store.cards import Card, Line
from carnet.store.sessions import Session

NOTHING_RAN = "Stopped: nothing in this command ran."


def guard(visit: Visit, call: ToolCall, verdict: Verdict) -> None:
    work, session = visit.work, visit.session
    if verdict.level == "forbidden":
        _forbid(visit, call, next(action for action in verdict.actions if action.level == "forbidden"))
        return
    needs = needs_of(call, verdict)
    if visit.paused_until is not None:
        return
    if is_observing(work, session.project):
        _observe(visit, [ask for ask, _ in needs])
        return
    if permits.has_provisional(work, session.id):
        await_proof(visit)
    covers = permits.find_cover(work, session, [ask for ask, _ in needs])
    if refusal := _binding_refusal(visit, covers):
        visit.decide("deny", _refusal_text(visit, refusal))
    elif all(cover.passes for cover in covers):
        _let_through(visit, call, covers)
    else:
        _put_on_card(visit, [need for need, cover in zip(needs, covers, strict=True) if not cover.passes])


def needs_of(call: ToolCall, verdict: Verdict) -> list[tuple[Ask, Action]]:
    """One decision per kind and target."""
    needs: dict[tuple[str, str], tuple[Ask, Action]] = {}
    for action in verdict.actions:
        if action.level != "free":
            ask = asks.ask_for(action, call)
            needs.setdefault((ask.kind, ask.target), (ask, action))
    return list(needs.values())


def raise_lines(
    work: Work, session: Session, needs: Sequence[tuple[Ask, Action]], *, by_subagent: bool = False
) -> list[Line]:
    """All of them, or none if the card cannot hold them."""
    with work.db.attempt():
        return [_raise_line(work, session, asks.with_commits(*need), by_subagent) for need in needs]


def show_card(visit: Visit, card: Card) -> None:
    if not visit.source.headless:
        visit.add_notice(wording.card_text(card, cards.pending_lines(visit.work, card)))


def refuse_switching_off(visit: Visit, path: str) -> None:
    text = tr("{path} would switch Carnet's hooks off. This session stays hooked; check that file.", path=path)
    outbox.alert_human(visit.work, "heads_up", "tampering", text, session_id=visit.session_id)
    visit.decide("deny", text)


def report_human_verb(work: Work, verb: str) -> None:
    """The command line has refused an agent, so the call got past the hook, as from inside a script."""
    text = tr("An agent's shell ran `carnet {verb}`, which was refused.", verb=verb)
    outbox.alert_human(work, "heads_up", "tampering", text, session_id=work.actor.session_id)
    work.record("action.forbidden", action="tamper", rule="tamper.verb")


def _raise_line(work: Work, session: Session, ask: Ask, by_subagent: bool) -> Line:
    for line in cards.waiting_on_target(work, session.id, ask):
        if cards.is_stale(line, ask):
            decisions.void(work, line)
    return cards.raise_line(work, session, ask, by_subagent=by_subagent)


def _binding_refusal(visit: Visit, covers: Sequence[Cover]) -> Line | None:
    for cover in covers:
        if cover.refusal and not permits.may_ask_again(visit.work, visit.session_id, cover.ask, cover.refusal):
            return cover.refusal
    return None


def _forbid(visit: Visit, call: ToolCall, action: Action) -> None:
    work = visit.work
    command = shorten(work.scrub(asks.call_text(call)[:2000]), 200)
    text = tr("Refused outright: {summary} (`{command}`)", summary=work.scrub(action.summary), command=command)
    outbox.alert_human(
        work, "heads_up", "tampering" if action.kind == "tamper" else "forbidden", text, session_id=visit.session_id
    )
    work.record("action.forbidden", action=action.kind, rule=action.rule)
    visit.decide(
        "deny",
        f"{NOTHING_RAN} It is forbidden to agents: {action.reason.rstrip('.')}. No card can allow it,"
        " and the human has been told. Do not try it another way.",
    )
    show_alerts(visit)


def _observe(visit: Visit, stopped: Sequence[Ask]) -> None:
    work = visit.work
    for ask in stopped:
        work.record("action.observed", action=ask.kind, level=ask.level)
        text = tr("Would have been stopped: {summary}", summary=work.scrub(ask.summary))
        outbox.alert_human(work, "heads_up", "observed", text, session_id=visit.session_id)


def _let_through(visit: Visit, call: ToolCall, covers: Sequence[Cover]) -> None:
    permits.use(visit.work, visit.session, covers, asks.call_key(call))
    # An explicit allow skips the host's own prompt, so it is only for the very call that the human saw.
    if all(map(_was_shown_as_is, covers)):
        visit.decide("allow")
    for cover in covers:
        if cover.light and not visit.source.headless:
            visit.add_notice(
                tr("Carnet: {summary} (green light G{id})", summary=visible(cover.ask.summary), id=cover.light.id)
            )


def _was_shown_as_is(cover: Cover) -> bool:
    digest = cover.ask.call_digest
    return digest is not None and cover.permit is not None and cover.permit.call_digest == digest


def _put_on_card(visit: Visit, needs: Sequence[tuple[Ask, Action]]) -> None:
    try:
        lines = raise_lines(visit.work, visit.session, needs, by_subagent=visit.source.subagent)
    except Refused as full:
        visit.decide("deny", f"{NOTHING_RAN} {full}")
        return
    visit.decide("deny", "\n".join([_denial_text(visit, lines), *_take_decisions(visit)]))
    if not visit.source.headless:
        rows = [row for line in lines for row in wording.line_text(line)]
        visit.add_notice("\n".join([tr("Carnet stopped this, and put it on card C{id}:", id=lines[0].card_id), *rows]))


def _take_decisions(visit: Visit) -> list[str]:
    """What the agent has yet to hear of its cards, such as why a yes that it was told of does not hold."""
    if visit.source.subagent:
        return []
    waiting = outbox.for_agent(visit.work, visit.session_id)
    items = [item for item in waiting if item.reason == decisions.DECISION and not item.wakes]
    outbox.mark_delivered(visit.work, items)
    return [item.text for item in items]


def _denial_text(visit: Visit, lines: Sequence[Line]) -> str:
    names = wording.card_names(lines)
    parts = [
        f"{NOTHING_RAN} It waits for the human on card {names}:",
        *(f"- {line.label} [{line.level}, {line.kind}] {quoted(line.summary, 160)}" for line in lines),
        f"Do not retry it or work around it. Do other work, or end the turn and name card {names} in your answer.",
    ]
    if citable := dict.fromkeys(line.kind for line in lines if line.by_words):
        parts += [
            "If the human already ordered this in their own words, cite them, then retry"
            " (add `--scope session` if they also said not to ask):",
            *(_invocation(visit, f'allow {kind} --quote "THEIR EXACT WORDS"') for kind in citable),
        ]
    if critical := [line.label for line in lines if not line.by_words]:
        parts.append(f"A typed yes is not enough: the human runs `carnet approve {critical[0]}` or uses the cockpit.")
    if any(line.kind == "git.push_protected" and not line.by_words for line in lines):
        parts.append(f"Someone working alone can lower it, from their own terminal: {wording.LOWER_PROTECTED_PUSH}")
    return "\n".join(parts)


def _refusal_text(visit: Visit, line: Line) -> str:
    reason = f" Their reason: {quoted(line.reason, 600)}." if line.reason else ""
    return (
        f"{NOTHING_RAN} The human refused {quoted(line.summary, 160)} ({line.label}).{reason}"
        " Do not try it another way. Only if they have since said otherwise, ask again: "
    ) + _invocation(visit, 'request "COMMAND"')


def _invocation(visit: Visit, arguments: str) -> str:
    return f"{visit.command} {arguments}" + (" (through the carnet MCP tools)" if visit.profile.files_by_mcp else "")
