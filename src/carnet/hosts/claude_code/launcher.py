"""Starting Claude Code headless."""

from __future__ import annotations

from carnet.core.launching import RunCommand, RunRequest
from carnet.hosts.outcomes import outcome

__all__ = ["command", "outcome"]

_PERMISSIONS = {
    "host": (),
    "edits": ("--permission-mode", "acceptEdits"),
    "bypass": ("--permission-mode", "bypassPermissions"),
}


def command(request: RunRequest) -> RunCommand:
    """The prompt goes on stdin, where it can be no flag, has no size limit and does not show in `ps`."""
    resume = (f"--resume={request.resume}",) if request.resume else ()
    return RunCommand(("claude", "--print", *_PERMISSIONS[request.permissions], *resume), stdin=request.prompt)
