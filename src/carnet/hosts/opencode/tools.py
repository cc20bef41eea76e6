"""opencode's tools, under their 1.x and 2.x names."""

from __future__ import annotations

import os

from carnet.core.actions import FileEdit, ToolCall
from carnet.hosts.patches import patch_edits
from carnet.hosts.payloads import Payload, first_text, items, mapping, text, texts

_SHELLS = ("bash", "shell")
_READERS = ("read", "grep")
_WRITERS = ("write", "edit", "multiedit", "apply_patch", "patch")
_OTHERS_WITH_UNDERSCORE = ("plan_enter", "plan_exit")


def tool_call(payload: Payload, raw_arguments: object, cwd: str) -> ToolCall:
    name, arguments = text(payload, "input", "tool"), mapping(raw_arguments)
    call = ToolCall(name, "other", cwd, text(payload, "input", "callID") or None)
    path = os.path.join(cwd, first_text(arguments, "filePath", "path"))
    if name in _SHELLS:
        workdir = first_text(arguments, "workdir", "cwd")
        directory = os.path.join(cwd, workdir) if workdir else cwd
        return call.replace(kind="shell", command=text(arguments, "command"), cwd=directory)
    if name in _READERS:
        return call.replace(kind="read", paths=(path,))
    if name in _WRITERS:
        return call.replace(kind="write", edits=_edits(name, arguments, path, cwd))
    if server := _server(name, payload):
        return call.replace(kind="mcp", server=server, name=name[len(server) + 1 :], arguments=arguments)
    return call.replace(arguments=arguments)


def _edits(name: str, arguments: Payload, path: str, cwd: str) -> tuple[FileEdit, ...]:
    if name == "write":
        return (FileEdit(path, content=text(arguments, "content")),)
    if name.endswith("patch"):
        return patch_edits(text(arguments, "patchText"), cwd)
    changes = [(text(edit, "oldString"), text(edit, "newString")) for edit in items(arguments, "edits") or [arguments]]
    old, new = changes[0]
    # With nothing to replace, an edit writes the whole file.
    return (FileEdit(path, replacements=tuple(changes)) if old else FileEdit(path, content=new),)


def _server(name: str, payload: Payload) -> str:
    """MCP tools are named `server_tool`. A plugin's tool may look the same, and is judged the same."""
    configured = (
        "".join(char if char.isascii() and (char.isalnum() or char == "-") else "_" for char in server)
        for server in texts(payload, "host", "servers")
    )
    known = max((server for server in configured if name.startswith(f"{server}_")), key=len, default="")
    return known or (name.partition("_")[0] if "_" in name and name not in _OTHERS_WITH_UNDERSCORE else "")
