"""Cards, receipts and green lights in words, for the human."""

from __future__ import annotations

from collections.abc import Sequence

from carnet.core.text import visible
from carnet.gate.cards import PERMIT_LIFE, state_of
from carnet.language.translation import mark, tr
from carnet.store.cards import Card, Line
from carnet.store.lights import Light

LOWER_PROTECTED_PUSH = "carnet risk set git.push_protected moderate --project"
_HOW = {
    "message": mark("read in your message"),
    "cockpit": mark("clicked"),
    "terminal": mark("in your terminal"),
    "api": mark("with an API token"),
    "host": mark("in the agent's dialog"),
}
_SCOPES = {
    "once": mark("once"),
    "task": mark("for this task"),
    "session": mark("for this session"),
    "project": mark("for this project"),
}


def receipt(line: Line, card: Card, now: float) -> str:
    """What became of a line: who decided, and how."""
    how = tr(_HOW.get(line.decided_via or "", ""))
    match state_of(line, card, now):
        case "pending":
            return tr("waiting for you")
        case "expired":
            return tr("expired without a decision")
        case "void" if line.decided_via == "light":
            return tr("passed on green light {light}", light=line.reason)
        case "void":
            return tr("withdrawn by you, {how}", how=how) if how else tr("withdrawn before it was used")
        case "refused":
            return tr("refused by you, {how}", how=how) + (f": {line.reason}" if line.reason else "")
        case "used" if line.proposal is None:
            return tr("approved by you, {how}; used", how=how)
        case "approved" if now - (line.decided_at or now) >= PERMIT_LIFE:
            return tr("approved by you, {how}; lapsed unused", how=how)
    return tr("approved by you, {how}", how=how)


def card_text(card: Card, lines: Sequence[Line]) -> str:
    """The card for a terminal, with the lines given."""
    rows = [tr("Carnet card C{id} waits for you:", id=card.id), *_indented(card.text, 2)]
    for line in lines:
        rows += line_text(line)
    if any(line.by_words for line in lines):
        rows.append(tr('Reply "yes {id}" or "no {id}", or run `carnet approve C{id}`.', id=card.id))
    if labels := [line.label for line in lines if not line.by_words]:
        rows.append(
            tr(
                "For {lines}, a typed yes is not enough: run `carnet approve {name}` in your own terminal,"
                " or use the cockpit.",
                lines=", ".join(labels),
                name=labels[0] if len(labels) == 1 else f"C{card.id}",
            )
        )
    if card.kind == "launch":
        rows.append(tr("`carnet approve C{id} --grant` also allows merging and deploying for it.", id=card.id))
    if any(line.kind == "git.push_protected" and line.level == "critical" for line in lines):
        rows.append(tr("Working alone here? `{command}` lets a typed yes do.", command=LOWER_PROTECTED_PUSH))
    return "\n".join(rows)


def receipt_text(line: Line, card: Card, now: float) -> str:
    return f"  {line.label} {visible(line.summary)}: {visible(receipt(line, card, now))}"


def line_text(line: Line) -> list[str]:
    level = tr("critical") if line.level == "critical" else tr("moderate")
    command = _indented(f"$ {line.command}" if line.command else "", 6)
    return [f"  {line.label} [{level}] {visible(line.summary)}", *command, *_indented(line.leaving.rstrip("\n"), 6)]


def scope_text(light: Light) -> str:
    return tr("for task #{id}", id=light.task_id) if light.task_id else tr(_SCOPES[light.scope])


def card_names(lines: Sequence[Line]) -> str:
    return ", ".join(dict.fromkeys(f"C{line.card_id}" for line in lines))


def confirmation_text(line: Line) -> str:
    """All that the human must see before confirming a critical line."""
    place = tr("in {directory}", directory=line.directory) if line.directory else ""
    return "\n".join([*line_text(line), *_indented(place, 6)])


def confirming_word(line: Line) -> str:
    return first_word(line.summary) or line.label


def first_word(summary: str) -> str:
    """What the human types to confirm something critical: its verb. Empty if the summary starts with none."""
    verb = summary.strip().partition(" ")[0].lower()
    return verb if verb.replace("-", "").isalpha() else ""


def _indented(text: str, depth: int) -> list[str]:
    return [" " * depth + visible(row) for row in text.split("\n")] if text else []
