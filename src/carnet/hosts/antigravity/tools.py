"""Antigravity's tools as calls that the gate can judge. Their names drift, so their arguments tell what they do."""

from __future__ import annotations

import os

from carnet.core.actions import FileEdit, ToolCall
from carnet.core.events import DialogOpened
from carnet.hosts.payloads import Payload, first_text, items, mapping, text
from carnet.hosts.tools import asked

_PATHS = ("TargetFile", "Path", "AbsolutePath", "SearchPath", "DirectoryPath")


def tool_call(payload: Payload, cwd: str) -> ToolCall:
    name, arguments = text(payload, "toolCall", "name"), mapping(payload, "toolCall", "args")
    call = ToolCall(name, "other", cwd, key=text(payload, "toolCall", "id") or None)
    if tool := text(arguments, "ToolName"):
        server = text(arguments, "ServerName")
        return call.replace(kind="mcp", name=tool, server=server, arguments=mapping(arguments, "Arguments"))
    # What is typed into a running command may well reach a shell.
    if command := first_text(arguments, "CommandLine", "Input"):
        folder = text(arguments, "Cwd")
        return call.replace(kind="shell", command=command, cwd=os.path.join(cwd, folder) if folder else cwd)
    if not (path := first_text(arguments, *_PATHS)):
        return call.replace(arguments=arguments)
    edit = _edit(name, path, arguments)
    return call.replace(kind="write", edits=(edit,)) if edit else call.replace(kind="read", paths=(path,))


def question(payload: Payload) -> tuple[DialogOpened, ...]:
    """The dialog that this call opens, if any."""
    questions = asked(mapping(payload, "toolCall", "args"))
    if text(payload, "toolCall", "name") != "ask_question" or not questions:
        return ()
    return (DialogOpened("question", question_key(payload.get("stepIdx")), questions),)


def question_key(step: object) -> str:
    """The transcript holds the answer under the step's number."""
    return f"step {step}"


def _edit(name: str, path: str, arguments: Payload) -> FileEdit | None:
    if "delete" in name:
        return FileEdit(path, deletes=True)
    if "write" in name or arguments.keys() & {"CodeContent", "Content"}:
        return FileEdit(path, content=first_text(arguments, "CodeContent", "Content"))
    if "edit" in name or "replace" in name:
        replacements = tuple(
            (first_text(chunk, "TargetContent", "Target"), first_text(chunk, "ReplacementContent", "Replacement"))
            for chunk in items(arguments, "ReplacementChunks") or [arguments]
        )
        return FileEdit(path, replacements=replacements)
    return None
