"""What the plugin forwards, as events; and replies, as the JSON that the plugin applies.

A payload holds opencode's own hook arguments, and under `host` what the plugin knows of its process and session.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping

from carnet.core.events import (
    Asked,
    ContextWanted,
    Delivered,
    Delivery,
    DialogClosed,
    DialogOpened,
    Event,
    Interrupted,
    Listening,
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
from carnet.hosts.opencode import PROFILE
from carnet.hosts.opencode.clients import is_headless
from carnet.hosts.opencode.messages import arrival
from carnet.hosts.opencode.tools import tool_call
from carnet.hosts.payloads import Payload, field, items, process_id, text, texts
from carnet.hosts.tools import asked

Events = tuple[Event, ...]

# This tool asks for a plan's approval through the question dialog, and takes any answer but "No" for a yes.
_PLAN_TOOL = "plan_exit"


def decode(event: str | None, payload: Payload, environ: Mapping[str, str]) -> Delivery:
    source = Source(
        PROFILE.name,
        text(payload, "host", "session", "id") or text(payload, "input", "sessionID"),
        text(payload, "host", "directory") or environ.get("PWD", "/"),
        pid=process_id(field(payload, "host", "pid")),
        headless=is_headless(payload),
        subagent=field(payload, "host", "subagent") is True,
    )
    read = _READERS.get(event or "")
    events = read(payload, source) if read else ()
    return Delivery(source, events, waits=event == "listen" and bool(events))


def encode(event: str | None, payload: Payload, reply: Reply) -> HookAnswer:
    answer: dict[str, object] = {"reason": reply.reason, "context": reply.context, "notice": reply.notice}
    if reply.decision != "neutral":
        answer["decision"] = reply.decision
    if reply.decision == "answer" and text(payload, "tool") == _PLAN_TOOL:
        answer["answers"] = [["Yes" if reply.answers == ("yes",) else "No"]]
    elif reply.decision == "answer":
        answer["answers"] = [[choice] for choice in reply.answers]
    if event in ("chat.message", "prompt"):  # The plugin hands this back with the rest of the turn's payloads.
        answer["headless"] = is_headless(payload)
    return HookAnswer(json.dumps({name: value for name, value in answer.items() if value}))


def read_transcript(source: Source, cursor: str) -> Reading:
    """The plugin reports origins and answers itself."""
    return Reading(cursor)


def _message(payload: Payload, source: Source) -> Events:
    message = arrival(payload, source)
    return (*_fresh_context(payload, source), message) if message else ()


def _step(payload: Payload, source: Source) -> Events:
    return *_fresh_context(payload, source), Delivered(), ContextWanted()


def _fresh_context(payload: Payload, source: Source) -> Events:
    """opencode has no hook that could add to a new context, so the plugin reports one with the next that can."""
    if source.subagent:
        return ()
    if payload.get("first"):
        return (SessionStarted("startup" if payload.get("created") else "resume", takes_context=False),)
    return (SessionStarted("compact", takes_context=False),) if payload.get("compacted") else ()


def _tool_starting(payload: Payload, source: Source) -> Events:
    return (ToolStarting(tool_call(payload, field(payload, "output", "args"), source.cwd)),)


def _tool_finished(payload: Payload, source: Source) -> Events:
    call = tool_call(payload, field(payload, "input", "args"), source.cwd)
    return (ToolFinished(call, failed=bool(field(payload, "output", "metadata", "exit"))),)


def _stop(payload: Payload, _: Source) -> Events:
    error = field(payload, "error") or field(payload, "message", "error")
    if error and text(error, "name") != "MessageAbortedError":
        return (Interrupted(text(error, "data", "message") or text(error, "message") or text(error, "name")),)
    # A turn ends on a tool call only when the person dismissed its question or refused its permission.
    if error or text(payload, "message", "finish") == "tool-calls":
        return (Interrupted(),)
    return (Interrupted() if field(payload, "message", "summary") is True else Stopping(text(payload, "answer")),)


def _text_complete(payload: Payload, _: Source) -> Events:
    """Fires for the text before a tool call and for a compaction's summary as well."""
    return () if field(payload, "message", "summary") is True else (Stopping(text(payload, "answer"), tentative=True),)


def _question_asked(payload: Payload, _: Source) -> Events:
    questions = asked(field(payload, "properties"))
    key = text(payload, "properties", "id")
    return (DialogOpened("plan" if text(payload, "tool") == _PLAN_TOOL else "question", key, questions),)


def _question_replied(payload: Payload, _: Source) -> Events:
    answers = tuple(", ".join(texts(chosen)) for chosen in items(payload, "properties", "answers"))
    if text(payload, "tool") == _PLAN_TOOL:
        answers = tuple(answer.lower() for answer in answers)
    return (DialogClosed(text(payload, "properties", "requestID"), answers or None),)


def _permission_asked(payload: Payload, _: Source) -> Events:
    request = field(payload, "properties")
    wanted = text(request, "metadata", "command") or ", ".join(texts(request, "patterns"))
    return (DialogOpened("permission", text(request, "id"), (Asked(f"{text(request, 'permission')}: {wanted}"),)),)


def _permission_replied(payload: Payload, _: Source) -> Events:
    answer = "yes" if text(payload, "properties", "reply") in ("once", "always") else "no"
    return (DialogClosed(text(payload, "properties", "requestID"), (answer,)),)


def _listen(payload: Payload, source: Source) -> Events:
    listening = Listening(text(payload, "listener"), text(payload, "dialog") or None)
    return (listening,) if source.session and not source.headless else ()


_READERS: dict[str, Callable[[Payload, Source], Events]] = {
    "chat.message": _message,
    "prompt": _message,
    "step": _step,
    "tool.execute.before": _tool_starting,
    "tool.execute.after": _tool_finished,
    "text.complete": _text_complete,
    "stop": _stop,
    "question.asked": _question_asked,
    "question.replied": _question_replied,
    "question.rejected": _question_replied,
    "permission.asked": _permission_asked,
    "permission.replied": _permission_replied,
    "listen": _listen,
    "dispose": lambda _payload, source: () if source.subagent else (SessionEnded(),),
}
