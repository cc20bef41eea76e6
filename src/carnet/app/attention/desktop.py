"""The address `desktop://`. Apprise's own desktop services need libraries that a plain install lacks."""

from __future__ import annotations

import html
import shutil
import subprocess
from typing import Any

from apprise import NotifyBase

_SCRIPT = "on run argv\ndisplay notification (item 2 of argv) with title (item 1 of argv)\nend run"
_PATIENCE = 10


class Desktop(NotifyBase):  # type: ignore[no-untyped-call]
    def send(self, body: str, title: str = "", *_: Any, **__: Any) -> bool:
        if program := shutil.which("notify-send"):
            command = [program, "--app-name=Carnet", "--", title, html.escape(body, quote=False)]
        else:
            command = ["osascript", "-e", _SCRIPT, title, body]
        try:
            subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_PATIENCE, check=True)
        except (OSError, subprocess.SubprocessError):
            return False
        return True
