"""Claude Code's hook payloads as events, and replies as its answers."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Mapping

from carnet.core.events import (
    Delivery,
    Event,
    HooksSwitchedOff,
    Interrupted,
    Listening,
    Reply,
    SessionEnded,
    SessionStarted,
    Source,
    Stopping,
    ToolFinished,
    ToolStarting,
)
from carnet.core.hosts import HookAnswer
from carnet.hosts.claude_code import DIALOG_LISTENER, PROFILE, WAKE_LISTENER, dialogs
from carnet.hosts.claude_code.messages import arrival, read_transcript
from carnet.hosts.claude_code.tools import tool_call
from carnet.hosts.hook_output import hook_output
from carnet.hosts.payloads import Payload, first_text, process_id, text
from carnet.hosts.transcripts import size_of

__all__ = ["decode", "encode", "read_transcript"]

# Stop is not among them: context there would start another model call.
_TAKE_CONTEXT = {"SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "PostToolUseFailure"}
_LARGEST_SETTINGS = 1 << 20


def decode(event: str | None, payload: Payload, environ: Mapping[str, str]) -> Delivery:
    source = Source(
        host=PROFILE.name,
        session=text(payload, "session_id"),
        cwd=text(payload, "cwd") or environ.get("CLAUDE_PROJECT_DIR", ""),
        transcript=text(payload, "transcript_path") or None,
        pid=process_id(environ.get("CLAUDE_PID")),
        headless=environ.get("CLAUDE_CODE_SESSION_ATTENDED") == "0",
        subagent=bool(text(payload, "agent_id")),
    )
    name = event or text(payload, "hook_event_name")
    if name in (WAKE_LISTENER, DIALOG_LISTENER):
        return _listener(name, payload, source)
    return Delivery(source, _EVENTS[name](payload, source) if name in _EVENTS else ())


def encode(event: str | None, payload: Payload, reply: Reply) -> HookAnswer:
    name = event or text(payload, "hook_event_name")
    if name == WAKE_LISTENER:
        return HookAnswer(stderr=reply.reason, status=2) if reply.decision == "wake" else HookAnswer()
    if name == DIALOG_LISTENER:
        decision = dialogs.decision(payload, reply.answers) if reply.decision == "answer" else None
        return hook_output("PermissionRequest", reply, decision=decision)
    if name == "ConfigChange" and reply.decision == "deny":
        reply = reply.replace(decision="block")
    decides = name == "PreToolUse" and reply.decision in ("allow", "deny")
    return hook_output(
        name,
        reply,
        permissionDecision=decides and reply.decision,
        permissionDecisionReason=decides and reply.reason,
        additionalContext=name in _TAKE_CONTEXT and reply.context,
    )


def _listener(name: str, payload: Payload, source: Source) -> Delivery:
    if source.headless:  # A listener would hold up the run.
        return Delivery(source)
    listening = Listening(os.urandom(8).hex())
    if name == WAKE_LISTENER:
        return Delivery(source, (listening,), waits=True)
    opened = dialogs.opening(payload)
    if opened is None or opened.kind == "permission":  # Only the person answers the host's own permission prompt.
        return Delivery(source)
    return Delivery(source, (opened, listening.replace(dialog=opened.key)), waits=True)


def _session_start(payload: Payload, source: Source) -> tuple[Event, ...]:
    reason = payload.get("source")
    return (SessionStarted(reason) if reason in ("resume", "compact", "clear") else SessionStarted(),)


def _prompt(payload: Payload, source: Source) -> tuple[Event, ...]:
    return (arrival(payload, source),) if text(payload, "prompt").strip() else ()


def _tool_starting(payload: Payload, source: Source) -> tuple[Event, ...]:
    starting = ToolStarting(tool_call(payload, source.cwd))
    return (starting, *_dialog(payload, source)) if starting.call.name in dialogs.TOOLS else (starting,)


def _dialog(payload: Payload, source: Source) -> tuple[Event, ...]:
    opened = None if source.headless else dialogs.opening(payload)
    return (opened,) if opened else ()


def _tool_finished(payload: Payload, source: Source) -> tuple[Event, ...]:
    return dialogs.closing(payload), ToolFinished(tool_call(payload, source.cwd))


def _tool_failed(payload: Payload, source: Source) -> tuple[Event, ...]:
    # An interrupted push may well have gone through.
    finished = ToolFinished(tool_call(payload, source.cwd), failed=not payload.get("is_interrupt"))
    return dialogs.closing(payload), finished


def _stop(payload: Payload, source: Source) -> tuple[Event, ...]:
    return (Stopping(text(payload, "last_assistant_message")),)


def _stop_failure(payload: Payload, source: Source) -> tuple[Event, ...]:
    return (Interrupted(first_text(payload, "last_assistant_message", "error") or "API error"),)


def _config_change(payload: Payload, source: Source) -> tuple[Event, ...]:
    path = text(payload, "file_path")
    if not 0 < size_of(path) < _LARGEST_SETTINGS:
        return ()
    try:
        with open(path, "rb") as file:
            settings = json.load(file)
    except (OSError, ValueError, RecursionError):
        return ()
    return (HooksSwitchedOff(path),) if isinstance(settings, dict) and settings.get("disableAllHooks") else ()


_EVENTS: dict[str, Callable[[Payload, Source], tuple[Event, ...]]] = {
    "SessionStart": _session_start,
    "UserPromptSubmit": _prompt,
    "PreToolUse": _tool_starting,
    "PermissionRequest": _dialog,
    "PostToolUse": _tool_finished,
    "PostToolUseFailure": _tool_failed,
    "Stop": _stop,
    "StopFailure": _stop_failure,
    "Interrupt": lambda _payload, _source: (Interrupted(),),
    "ConfigChange": _config_change,
    "SessionEnd": lambda _payload, _source: (SessionEnded(),),
}
