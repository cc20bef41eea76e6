"""Gemini CLI's hook payloads as events, and replies as its answers."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Mapping

from carnet.core.events import (
    FEEDBACK_MARK,
    Asked,
    Delivery,
    DialogClosed,
    DialogOpened,
    Event,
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
from carnet.hosts.caller import Caller, find_caller, subcommand
from carnet.hosts.gemini_cli import PROFILE
from carnet.hosts.gemini_cli.tools import answers, has_failed, tool_call
from carnet.hosts.hook_output import hook_output
from carnet.hosts.payloads import Payload, field, fingerprint, first_text, mapping, text
from carnet.hosts.tools import asked
from carnet.hosts.transcripts import read_rows

Events = tuple[Event, ...]

_QUESTION_TOOL = "ask_user"
_TAKE_CONTEXT = {"SessionStart", "BeforeAgent", "AfterTool"}
_SERVER = "a2a-server"  # What an IDE runs in place of the command.
_FILES_START, _FILES_END = "\n--- Content from referenced files ---", "--- End of content ---"
# A blocked stop's reason comes back as a prompt. With a mark at each end, a question about a pasted one is not lost.
_FEEDBACK_END = "[/Carnet]"
_ANSWER_WINDOW = 1 << 16


def decode(event: str | None, payload: Payload, environ: Mapping[str, str]) -> Delivery:
    caller = find_caller(environ)
    agent = caller if caller and _is_gemini(caller) else None
    source = Source(
        host=PROFILE.name,
        session=text(payload, "session_id") or environ.get("GEMINI_SESSION_ID", ""),
        cwd=text(payload, "cwd") or environ.get("GEMINI_CWD", ""),
        pid=agent.pid if agent else None,
        headless=agent is not None and _is_headless(agent),
    )
    read = _READERS.get(event or text(payload, "hook_event_name"))
    return Delivery(source, read(payload, source) if read else ())


def encode(event: str | None, payload: Payload, reply: Reply) -> HookAnswer:
    """An allow is not sent: Gemini CLI leaves permission to its policies."""
    name = event or text(payload, "hook_event_name")
    if reply.decision in ("deny", "block"):
        reason = _as_feedback(reply.reason) if reply.decision == "block" else reply.reason
        notice = {"systemMessage": reply.notice} if reply.notice else {}
        return HookAnswer(json.dumps({"decision": "deny", "reason": reason, **notice}))
    return hook_output(name, reply, additionalContext=name in _TAKE_CONTEXT and reply.context)


def read_transcript(source: Source, cursor: str) -> Reading:
    """Gemini CLI's transcript tells no more about a prompt's origin than its hook does."""
    return Reading(cursor)


def _as_feedback(reason: str) -> str:
    return f"{FEEDBACK_MARK} {reason.removeprefix(FEEDBACK_MARK).strip()}\n{_FEEDBACK_END}"


def _is_gemini(caller: Caller) -> bool:
    """By its program or the script that Node runs, since any process may have "gemini" among its arguments."""
    program, *arguments = caller.argv
    script = subcommand(arguments) if os.path.basename(program).startswith(("node", "bun")) else program
    return os.path.basename(script).partition(".")[0] in PROFILE.programs or "gemini-cli" in script or _SERVER in script


def _is_headless(agent: Caller) -> bool:
    flags = {word.partition("=")[0] for word in agent.argv}
    if flags & {"--acp", "--experimental-acp"} or any(_SERVER in word for word in agent.argv):
        return False  # An IDE talks to it through pipes.
    try:
        piped = not os.readlink(f"/proc/{agent.pid}/fd/0").startswith(("/dev/pts/", "/dev/tty"))
    except OSError:
        piped = False
    return piped or bool(flags & {"-p", "--prompt"})


def _session_start(payload: Payload, _: Source) -> Events:
    """A new session gets its reminder with its first prompt."""
    reason = payload.get("source")
    return (SessionStarted(reason if reason in ("resume", "clear") else "startup", takes_context=reason == "resume"),)


def _prompt(payload: Payload, source: Source) -> Events:
    prompt = text(payload, "prompt")
    if prompt.startswith("<hook_context>") and "</hook_context>\n\n" in prompt:
        prompt = prompt.partition("</hook_context>\n\n")[2]
    if prompt.rstrip().endswith(_FILES_END):
        prompt = prompt.partition(_FILES_START)[0]
    if not prompt.strip():
        return ()
    moment = text(payload, "timestamp")
    key = fingerprint(moment, prompt) if moment else None
    if prompt.startswith(FEEDBACK_MARK) and prompt.rstrip().endswith(_FEEDBACK_END):
        return (MessageArrived(prompt, "machine", key),)
    origin: Origin = "headless" if source.headless else "human"
    # Prompts wait for the end of a turn, so each starts its own, even after an Escape, which fires no hook.
    return (MessageArrived(prompt, origin, key, turn_key=key),)


def _tool_starting(payload: Payload, source: Source) -> Events:
    call = tool_call(payload, source.cwd)
    if call.name == _QUESTION_TOOL:
        return ToolStarting(call), DialogOpened("question", _question_key(payload), asked(call.arguments))
    return (ToolStarting(call),)


def _tool_finished(payload: Payload, source: Source) -> Events:
    finished = ToolFinished(tool_call(payload, source.cwd), failed=has_failed(payload))
    if finished.call.name == _QUESTION_TOOL:
        return DialogClosed(_question_key(payload), answers(payload)), finished
    return (finished,)


def _question_key(payload: Payload) -> str:
    return fingerprint(*(question.text for question in asked(field(payload, "tool_input"))))


def _notification(payload: Payload, _: Source) -> Events:
    details = mapping(payload, "details")
    if text(payload, "notification_type") != "ToolPermission" or text(details, "type") == _QUESTION_TOOL:
        return ()
    wanted = first_text(details, "command", "title") or text(payload, "message")
    return (DialogOpened("permission", fingerprint(text(payload, "timestamp"), wanted), (Asked(wanted),)),)


def _stop(payload: Payload, _: Source) -> Events:
    """`prompt_response` holds every text of the turn, refused answers included. The transcript has the last."""
    response = text(payload, "prompt_response")
    rows, _cursor = read_rows(text(payload, "transcript_path"), "", (b'"gemini"',), _ANSWER_WINDOW)
    said = [text(row.fields, "content").strip() for row in rows if text(row.fields, "type") == "gemini"]
    last = said[-1] if said else ""
    return (Stopping(last if last and response.rstrip().endswith(last) else response),)


_READERS: dict[str, Callable[[Payload, Source], Events]] = {
    "SessionStart": _session_start,
    "BeforeAgent": _prompt,
    "BeforeTool": _tool_starting,
    "Notification": _notification,
    "AfterTool": _tool_finished,
    "AfterAgent": _stop,
    "SessionEnd": lambda _payload, _source: (SessionEnded(),),
}
EVENTS = tuple(_READERS)
