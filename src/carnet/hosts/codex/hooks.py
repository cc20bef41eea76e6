"""Codex CLI's hook payloads as events, and replies as its answers."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping

from carnet.core.actions import ToolCall
from carnet.core.events import (
    Asked,
    Delivery,
    DialogClosed,
    DialogOpened,
    Event,
    Interrupted,
    MessageArrived,
    Origin,
    Reading,
    Reply,
    SessionEnded,
    SessionStarted,
    Source,
    Stopping,
    ToolFinished,
    ToolStarting,
)
from carnet.core.hosts import HookAnswer
from carnet.hosts.caller import find_caller, subcommand
from carnet.hosts.codex import PROFILE
from carnet.hosts.hook_output import hook_output
from carnet.hosts.patches import patch_edits
from carnet.hosts.payloads import Payload, fingerprint, first_text, items, mapping, text, texts
from carnet.hosts.tools import asked, mcp_parts
from carnet.hosts.transcripts import size_of

Events = tuple[Event, ...]

_QUESTION_TOOL = "request_user_input"
_HEADLESS_COMMANDS = {"exec", "e", "review"}
_FLAGS_WITH_VALUE = {
    *("-c", "--config", "--enable", "--disable", "-m", "--model", "--local-provider", "-p", "--profile"),
    *("-s", "--sandbox", "-a", "--ask-for-approval", "-C", "--cd", "--add-dir", "-i", "--image", "--env", "--remote"),
}
_TAKE_CONTEXT = {"SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse"}


def decode(event: str | None, payload: Payload, environ: Mapping[str, str]) -> Delivery:
    caller = find_caller(environ)
    program, *arguments = caller.argv if caller else ("",)
    is_codex = program.rpartition("/")[2].startswith("codex")
    source = Source(
        host=PROFILE.name,
        session=text(payload, "session_id"),
        cwd=text(payload, "cwd"),
        pid=caller.pid if caller and is_codex else None,
        headless=is_codex and subcommand(arguments, _FLAGS_WITH_VALUE) in _HEADLESS_COMMANDS,
        subagent=bool(text(payload, "agent_id")),
    )
    read = _READERS.get(event or text(payload, "hook_event_name"))
    return Delivery(source, read(payload, source) if read else ())


def encode(event: str | None, payload: Payload, reply: Reply) -> HookAnswer:
    """An allow is not sent: Codex would still show its own approval prompt."""
    name = event or text(payload, "hook_event_name")
    denies = name == "PreToolUse" and reply.decision == "deny"
    return hook_output(
        name,
        reply,
        permissionDecision=denies and "deny",
        permissionDecisionReason=denies and reply.reason,
        additionalContext=name in _TAKE_CONTEXT and reply.context,
    )


def read_transcript(source: Source, cursor: str) -> Reading:
    """Codex's transcript proves nothing more: it puts a prompt from `codex queue` down to the person too."""
    return Reading(cursor)


def _session_start(payload: Payload, _: Source) -> Events:
    """A new session gets its reminder with its first prompt, for which Codex holds this hook."""
    reason = payload.get("source")
    if reason in ("resume", "compact"):
        return (SessionStarted(reason),)
    return (SessionStarted("clear" if reason == "clear" else "startup", takes_context=False),)


def _prompt(payload: Payload, source: Source) -> Events:
    """The hook fires as the model receives the prompt, so none is ever waiting."""
    prompt = text(payload, "prompt")
    origin: Origin = "headless" if source.headless else "human"
    if source.subagent:
        origin = "machine"
    turn = None if source.subagent else text(payload, "turn_id") or None
    # Prompts of one turn share its id, but each adds a row to the transcript.
    key = turn and f"{turn}:{size_of(text(payload, 'transcript_path'))}:{fingerprint(prompt)}"
    return (MessageArrived(prompt, origin, key, turn_key=turn),) if prompt.strip() else ()


def _tool_call(payload: Payload, cwd: str) -> ToolCall:
    name, arguments = text(payload, "tool_name"), mapping(payload, "tool_input")
    call = ToolCall(name, "other", cwd, key=text(payload, "tool_use_id") or None)
    if name == "Bash":
        return call.replace(kind="shell", command=text(arguments, "command"))
    if name == "apply_patch":
        return call.replace(kind="write", edits=patch_edits(text(arguments, "command"), cwd))
    if parts := mcp_parts(name):
        return call.replace(kind="mcp", server=parts[0], name=parts[1], arguments=arguments)
    return call.replace(arguments=arguments)


def _tool_starting(payload: Payload, source: Source) -> Events:
    call = _tool_call(payload, source.cwd)
    if call.name == _QUESTION_TOOL and not source.headless:
        return ToolStarting(call), DialogOpened("question", call.key or "", asked(call.arguments))
    return (ToolStarting(call),)


def _permission_request(payload: Payload, _: Source) -> Events:
    wanted = first_text(mapping(payload, "tool_input"), "command", "description")
    question = Asked(f"{text(payload, 'tool_name')}: {wanted}".removesuffix(": "))
    return (DialogOpened("permission", _permission_key(payload), (question,)),)


def _permission_key(payload: Payload) -> str:
    """A permission request does not carry its call's id."""
    return fingerprint(text(payload, "turn_id"), text(payload, "tool_name"), text(payload, "tool_input", "command"))


def _tool_finished(payload: Payload, source: Source) -> Events:
    """Codex gives no exit status, so no call is known to have failed."""
    call = _tool_call(payload, source.cwd)
    if call.name == _QUESTION_TOOL:
        return DialogClosed(call.key or "", _answers(payload)), ToolFinished(call)
    return DialogClosed(_permission_key(payload), ("yes",)), ToolFinished(call)


def _answers(payload: Payload) -> tuple[str, ...] | None:
    try:
        response = json.loads(text(payload, "tool_response"))
    except (ValueError, RecursionError):
        return None
    questions = items(payload, "tool_input", "questions")
    answers = tuple(", ".join(texts(response, "answers", text(question, "id"), "answers")) for question in questions)
    return answers if any(answers) else None


_READERS: dict[str, Callable[[Payload, Source], Events]] = {
    "SessionStart": _session_start,
    "UserPromptSubmit": _prompt,
    "PreToolUse": _tool_starting,
    "PermissionRequest": _permission_request,
    "PostToolUse": _tool_finished,
    "Stop": lambda payload, _source: (Stopping(text(payload, "last_assistant_message")),),
    "Interrupt": lambda _payload, _source: (Interrupted(),),
    "SessionEnd": lambda _payload, _source: (SessionEnded(),),
}
EVENTS = tuple(_READERS)
