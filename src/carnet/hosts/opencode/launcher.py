"""Starting opencode headless."""

from __future__ import annotations

from carnet.core.launching import RunCommand, RunRequest
from carnet.hosts.outcomes import outcome

__all__ = ["command", "outcome"]


def command(request: RunRequest) -> RunCommand:
    """The prompt goes on stdin, where opencode adds no quotes to it."""
    resume = (f"--session={request.resume}",) if request.resume else ()
    bypass = ("--auto",) if request.permissions == "bypass" else ()
    environ = {"PWD": request.cwd}  # opencode trusts this over its real working directory.
    if request.permissions == "edits":
        environ["OPENCODE_PERMISSION"] = '{"edit": "allow"}'
    return RunCommand(("opencode", "run", *bypass, *resume), stdin=request.prompt, environ=environ)
