"""Claude Code's three dialogs: a question, a plan to approve, and its own permission prompt."""

from __future__ import annotations

from carnet.core.events import Asked, DialogClosed, DialogOpened
from carnet.hosts.payloads import Payload, fingerprint, first_text, mapping, text, texts
from carnet.hosts.tools import asked

_QUESTION = "AskUserQuestion"
_PLAN = "ExitPlanMode"
TOOLS = (_QUESTION, _PLAN)


def opening(payload: Payload) -> DialogOpened | None:
    tool, key = text(payload, "tool_name"), _key(payload)
    if tool == _QUESTION:
        questions = asked(payload.get("tool_input"))
        return DialogOpened("question", key, questions) if questions else None
    if tool == _PLAN:
        return DialogOpened("plan", key, (Asked(_subject(payload)),))
    return DialogOpened("permission", key, (Asked(f"{tool} {_subject(payload)}".strip()),)) if tool else None


def closing(payload: Payload) -> DialogClosed:
    """From a finished call. The host does not say whether it had shown a permission prompt."""
    key = _key(payload)
    if payload.get("tool_name") != _QUESTION:
        failed_plan = payload.get("tool_name") == _PLAN and "error" in payload
        return DialogClosed(key, None if failed_plan else ("yes",))
    # Never `tool_input.answers`, which the model can fill in itself.
    chosen = mapping(payload, "tool_response", "answers")
    questions = asked(payload.get("tool_input"))
    answers = tuple(text(chosen, one.text) or ", ".join(texts(chosen, one.text)) for one in questions)
    return DialogClosed(key, answers if any(answers) else None)


def decision(payload: Payload, answers: tuple[str, ...]) -> Payload | None:
    """What closes the open dialog with answers given elsewhere."""
    tool, arguments = payload.get("tool_name"), mapping(payload, "tool_input")
    if tool == _QUESTION:
        chosen = {question.text: answer for question, answer in zip(asked(arguments), answers, strict=False)}
        return {"behavior": "allow", "updatedInput": {**arguments, "answers": chosen}}
    if tool == _PLAN and answers == ("yes",):
        return {"behavior": "allow", "updatedInput": arguments}
    return {"behavior": "deny", "message": "\n".join(answers)} if tool == _PLAN else None


def _key(payload: Payload) -> str:
    """PermissionRequest has no call id, so a dialog is known by its turn, its tool and its subject."""
    return fingerprint(text(payload, "prompt_id"), text(payload, "tool_name"), _subject(payload))


def _subject(payload: Payload) -> str:
    arguments = mapping(payload, "tool_input")
    if payload.get("tool_name") == _PLAN:
        return text(arguments, "plan") or text(payload, "tool_response", "plan")
    questions = "\n".join(question.text for question in asked(arguments))
    return questions or first_text(arguments, "command", "file_path", "url", "path")
