"""Gemini CLI's tools as calls that the gate can judge, and what became of them."""

from __future__ import annotations

import json
import os

from carnet.core.actions import FileEdit, ToolCall
from carnet.hosts.payloads import Payload, field, first_text, items, mapping, text, texts

_READERS = {"read_file", "read_many_files", "grep_search", "search_file_content"}


def tool_call(payload: Payload, cwd: str) -> ToolCall:
    name, arguments = text(payload, "tool_name"), mapping(payload, "tool_input")
    call = ToolCall(name, "other", cwd)
    path = first_text(arguments, "file_path", "absolute_path", "dir_path", "directory")
    if name == "run_shell_command":
        return call.replace(
            kind="shell", command=text(arguments, "command"), cwd=os.path.join(cwd, path) if path else cwd
        )
    if name in _READERS:
        return call.replace(kind="read", paths=(path,) if path else texts(arguments, "include"))
    if name in ("write_file", "replace"):
        old, new = text(arguments, "old_string"), first_text(arguments, "new_string", "content")
        edit = FileEdit(path, replacements=((old, new),)) if old else FileEdit(path, content=new)
        return call.replace(kind="write", edits=(edit,))
    if name.startswith("mcp_") or mapping(payload, "mcp_context"):
        server, _, tool = name.removeprefix("mcp_").partition("_")
        context = mapping(payload, "mcp_context")
        server, tool = text(context, "server_name") or server, text(context, "tool_name") or tool
        return call.replace(kind="mcp", server=server, name=tool, arguments=arguments)
    return call.replace(arguments=arguments)


def has_failed(payload: Payload) -> bool:
    """A shell's status follows its output, and only when it is not 0."""
    if field(payload, "tool_response", "error"):
        return True
    last_lines = text(payload, "tool_response", "llmContent").rsplit("\n", 4)[1:]
    return any(line.startswith("Exit Code: ") and line != "Exit Code: 0" for line in last_lines)


def answers(payload: Payload) -> tuple[str, ...] | None:
    """What the person chose in the question dialog; None if they dismissed it."""
    try:
        response = json.loads(text(payload, "tool_response", "llmContent"))
    except (ValueError, RecursionError):
        return None
    count = len(items(payload, "tool_input", "questions"))
    chosen = tuple(text(response, "answers", str(place)) for place in range(count))
    return chosen if any(chosen) else None
