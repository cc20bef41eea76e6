"""Starting opencode headless."""

from __future__ import annotations

import os
import shutil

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
    return RunCommand(("opencode", "run", *_standalone(), *bypass, *resume), stdin=request.prompt, environ=environ)


def _standalone() -> tuple[str, ...]:
    """2.x, which comes with `opencode2`, would hand the run to a shared service that sees none of its environment."""
    program = shutil.which("opencode") or ""
    twin = f"{program}2"
    return ("--standalone",) if program and os.path.exists(twin) and os.path.samefile(program, twin) else ()
