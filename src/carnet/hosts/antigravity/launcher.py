"""Starting Antigravity headless, by its published flags. It has never been run against the real program."""

from __future__ import annotations

from carnet.core.launching import RunCommand, RunRequest
from carnet.hosts.outcomes import outcome

__all__ = ["command", "outcome"]

_PERMISSIONS = {"host": (), "edits": ("--mode", "accept-edits"), "bypass": ("--dangerously-skip-permissions",)}


def command(request: RunRequest) -> RunCommand:
    argv = (
        "agy",
        *("--add-dir", request.cwd),  # Without it, a headless run has no workspace.
        *("--print-timeout", "24h"),  # Its own five minutes would come before Carnet's time limit.
        *_PERMISSIONS[request.permissions],
        *(("--conversation", request.resume) if request.resume else ()),
        f"--print={request.prompt}",  # In one word, so that the prompt can be no flag.
    )
    return RunCommand(argv)
