"""Questions, receipts and rules in words, for the human."""

from __future__ import annotations

from collections.abc import Sequence

from carnet.attention.rows import Filing, Section
from carnet.core.text import shorten
from carnet.language.translation import mark, tr
from carnet.sessions.projects import project_name
from carnet.store.pilot import Holder, PilotRule
from carnet.store.questions import Closing, Question

SECTIONS: dict[Section, str] = {
    "needs_you": mark("Needs you"),
    "heads_up": mark("Heads-ups"),
    "errors": mark("Errors"),
    "done": mark("Done"),
}
CLOSINGS: dict[Closing, str] = {
    "picker": mark("answered in the agent's dialog"),
    "chat": mark("answered in chat"),
    "click": mark("answered in the cockpit"),
    "terminal": mark("answered in your terminal"),
    "pilot": mark("answered by the pilot"),
    "stored": mark("answered as you had before"),
    "went_on": mark("the agent went on"),
    "task_ended": mark("the task ended"),
    "session_closed": mark("the session closed"),
    "replaced": mark("replaced by a newer question"),
    "dismissed": mark("dismissed without an answer"),
}
FILINGS: dict[Filing, str] = {
    "dismissed": mark("you dismissed it"),
    "still": mark("nothing moved for 7 days"),
    "expired": mark("expired without a decision"),
    "task_finished": mark("its task is finished"),
    "session_closed": mark("its session has closed"),
}
HOLDERS: dict[Holder, str] = {
    "me": mark("Always me"),
    "away": mark("The pilot when I am away"),
    "pilot": mark("The pilot"),
}


def receipt(question: Question) -> str:
    """What became of a question."""
    if question.closing is None:
        return tr("waiting for you")
    if question.correction:
        return tr("you overruled the pilot's rule “{rule}”", rule=question.rule_name)
    if question.closing == "pilot":
        return tr("answered by the pilot, rule “{rule}”", rule=question.rule_name)
    return tr(CLOSINGS[question.closing])


def rule_scope(rule: PilotRule) -> str:
    """Which questions a rule is for."""
    words = tr("Questions with “{words}”", words=rule.words) if rule.words else tr("Any question")
    return " · ".join(filter(None, [words, rule.project and project_name(rule.project), rule.host]))


def rule_effect(rule: PilotRule) -> str:
    if rule.action == "recommended":
        return tr("Take the recommended option")
    if rule.action == "decide":
        return tr("Let the agent decide and note its choice")
    return tr("Answer “{answer}”", answer=rule.answer)


def trial_note(question: Question, against: Sequence[PilotRule]) -> str:
    """Beside what a rule would have answered: what stands against it, else what really happened."""
    if against:
        return tr("would wait: “{rule}” disagrees", rule=against[0].label)
    answer = question.final_answer
    return f"{receipt(question)} · {shorten(answer, 60)}" if answer else receipt(question)
