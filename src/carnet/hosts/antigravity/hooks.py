"""Antigravity's hook payloads as events, and replies as its answers. One unknown field would void an answer."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping

from carnet.core.events import (
    ContextWanted,
    Delivered,
    Delivery,
    Event,
    Interrupted,
    Reply,
    SessionStarted,
    Source,
    Stopping,
    ToolFinished,
    ToolStarting,
)
from carnet.core.hosts import HookAnswer
from carnet.core.launching import RUN_VARIABLE
from carnet.hosts.antigravity import PROFILE, neutral_answer
from carnet.hosts.antigravity.tools import question, tool_call
from carnet.hosts.antigravity.transcript import full_transcript, read_transcript, root_conversation, unlogged_message
from carnet.hosts.caller import find_caller
from carnet.hosts.payloads import Payload, text, texts
from carnet.hosts.transcripts import size_of

__all__ = ["decode", "encode", "read_transcript"]

_PRINT_FLAGS = {"-p", "--print", "--prompt"}
_CUT_SHORT = ("cancel", "abort", "interrupt", "max_")


def decode(event: str | None, payload: Payload, environ: Mapping[str, str]) -> Delivery:
    source = _source(payload, environ)
    events = _events(_name(event, payload), payload, source)
    return Delivery(source, events if source.subagent else (*unlogged_message(payload, source), *events))


def encode(event: str | None, payload: Payload, reply: Reply) -> HookAnswer:
    name = _name(event, payload)
    answer: Payload | None = None
    if name == "PreToolUse" and reply.decision == "deny":
        answer = {"decision": "deny", "reason": reply.reason}
    elif name == "PreToolUse" and reply.decision == "allow":
        answer = {"decision": "auto_approve"}
    elif name == "Stop" and reply.decision == "block":
        answer = {"decision": "continue", "reason": reply.reason}
    elif name in ("SessionStart", "PreInvocation") and reply.context:
        answer = {"injectSteps": [{"ephemeralMessage": reply.context}]}
    return HookAnswer(json.dumps(answer) if answer else neutral_answer(name))


def _name(event: str | None, payload: Payload) -> str:
    """Old versions do not name the event. With no clue at all, the answer that blocks no tool is the safe one."""
    if name := event or text(payload, "hookEventName"):
        return name
    if "terminationReason" in payload:
        return "Stop"
    if "invocationNum" in payload:
        return "PreInvocation"
    return "PostToolUse" if "error" in payload else "PreToolUse"


def _source(payload: Payload, environ: Mapping[str, str]) -> Source:
    caller = find_caller(environ)
    if caller and os.path.basename(caller.argv[0]) not in PROFILE.programs:
        caller = None  # The app or the IDE, whose terminals are the person's.
    flags = {word.partition("=")[0] for word in caller.argv} if caller else set()
    source = Source(
        host=PROFILE.name,
        session=text(payload, "conversationId") or environ.get("ANTIGRAVITY_CONVERSATION_ID", ""),
        cwd=text(payload, "cwd") or next(iter(texts(payload, "workspacePaths")), ""),
        transcript=full_transcript(text(payload, "transcriptPath")),
        pid=caller.pid if caller else None,
        headless=RUN_VARIABLE in environ or bool(flags & _PRINT_FLAGS),
    )
    if text(payload, "lastUserInput"):
        return source
    root = root_conversation(source.session, source.transcript)
    if root != source.session or ("lastUserInput" in payload and not size_of(source.transcript)):
        return source.replace(session=root, transcript=None, subagent=True)
    return source


def _events(name: str, payload: Payload, source: Source) -> tuple[Event, ...]:
    if name == "PreToolUse" and "toolCall" in payload:
        return ToolStarting(tool_call(payload, source.cwd)), *question(payload)
    if name == "PostToolUse":
        return (ToolFinished(tool_call(payload, source.cwd), failed=bool(payload.get("error")), takes_context=False),)
    if source.subagent:
        return ()
    if name == "SessionStart":
        return (SessionStarted(),)
    if name == "PreInvocation":
        # What Carnet injects lasts one turn, so each turn starts as a resumed session does.
        fresh = (SessionStarted("resume", takes_context=False),) if payload.get("invocationNum") == 0 else ()
        return *fresh, Delivered(), ContextWanted()
    return (_ending(payload),) if name == "Stop" else ()


def _ending(payload: Payload) -> Event:
    error, reason = text(payload, "error"), text(payload, "terminationReason").lower()
    if error or "error" in reason:
        return Interrupted(error or reason)
    return Interrupted() if any(word in reason for word in _CUT_SHORT) else Stopping(None)
