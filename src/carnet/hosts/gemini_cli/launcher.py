"""Starting Gemini CLI headless."""

from __future__ import annotations

from carnet.core.launching import RunCommand, RunRequest
from carnet.hosts.outcomes import outcome

__all__ = ["command", "outcome"]

_PERMISSIONS = {"host": (), "edits": ("--approval-mode=auto_edit",), "bypass": ("--approval-mode=yolo",)}


def command(request: RunRequest) -> RunCommand:
    """Gemini CLI is headless whenever its prompt comes on stdin."""
    resume = (f"--resume={request.resume}",) if request.resume else ()
    return RunCommand(("gemini", *_PERMISSIONS[request.permissions], *resume), stdin=request.prompt)
