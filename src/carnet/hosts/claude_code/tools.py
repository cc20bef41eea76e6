"""Claude Code's tools as calls that the gate can judge."""

from __future__ import annotations

from carnet.core.actions import FileEdit, ToolCall
from carnet.hosts.payloads import Payload, first_text, items, mapping, text
from carnet.hosts.tools import mcp_parts

_SHELLS = {"Bash", "Monitor", "PowerShell"}
_READERS = {"Read", "Grep"}  # Glob only lists names.


def tool_call(payload: Payload, cwd: str) -> ToolCall:
    name, arguments = text(payload, "tool_name"), mapping(payload, "tool_input")
    call = ToolCall(name, "other", cwd, key=text(payload, "tool_use_id") or None)
    path = first_text(arguments, "file_path", "notebook_path", "path")
    if name in _SHELLS:
        return call.replace(kind="shell", command=text(arguments, "command"))
    if name in _READERS:
        return call.replace(kind="read", paths=(path,) if path else ())
    if path and (edit := _edit(name, path, arguments)):
        return call.replace(kind="write", edits=(edit,))
    if parts := mcp_parts(name):
        return call.replace(kind="mcp", server=parts[0], name=parts[1], arguments=arguments)
    return call.replace(arguments=arguments)


def _edit(name: str, path: str, arguments: Payload) -> FileEdit | None:
    if name in ("Write", "NotebookEdit"):
        return FileEdit(path, content=first_text(arguments, "content", "new_source"))
    if name in ("Edit", "MultiEdit"):
        changes = items(arguments, "edits") or [arguments]
        return FileEdit(path, replacements=tuple((text(one, "old_string"), text(one, "new_string")) for one in changes))
    return None
