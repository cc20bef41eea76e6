"""Starting Codex CLI headless."""

from __future__ import annotations

from carnet.core.launching import RunCommand, RunRequest
from carnet.hosts.outcomes import outcome

__all__ = ["command", "outcome"]

_PERMISSIONS = {
    "host": (),
    "edits": ("--config", 'sandbox_mode="workspace-write"'),
    "bypass": ("--dangerously-bypass-approvals-and-sandbox",),
}


def command(request: RunRequest) -> RunCommand:
    """Hook trust is never bypassed: that would also run a repository's own hooks. The last word means stdin."""
    resume = ("resume", request.resume) if request.resume else ()
    argv = ("codex", "exec", *resume, "--skip-git-repo-check", *_PERMISSIONS[request.permissions], "-")
    return RunCommand(argv, stdin=request.prompt)
