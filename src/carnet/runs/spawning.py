"""Starting a supervisor that outlives the command, hook or cockpit that asked for it."""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Mapping

SUPERVISOR = "carnet.cli.supervisor"


def spawn_supervisor(environ: Mapping[str, str]) -> None:
    """The shell exits at once, so that the supervisor descends from no agent and is nobody's to wait for."""
    subprocess.run(
        ["/bin/sh", "-c", '"$@" &', "sh", sys.executable, "-P", "-m", SUPERVISOR],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd="/",
        env=environ,
        start_new_session=True,
        check=False,
    )
