"""What systemd and launchd need in order to keep the cockpit running."""

from __future__ import annotations

import os
import plistlib
from collections.abc import Mapping, Sequence

from carnet.core.record import Record

Command = tuple[str, ...]
_UNIT = "carnet.service"
_LABEL = "dev.carnet.cockpit"


class Unit(Record):
    path: str
    content: bytes
    start: tuple[Command, ...]
    stop: Command
    is_running: Command  # By its exit status.


def systemd_unit(user_home: str, config_home: str | None, argv: Sequence[str], environ: Mapping[str, str]) -> Unit:
    lines = [
        "[Unit]",
        "Description=Carnet cockpit",
        "",
        "[Service]",
        "ExecStart=" + " ".join(_quoted(word).replace("$", "$$") for word in argv),
        *(f"Environment={_quoted(f'{name}={value}')}" for name, value in environ.items()),
        "Restart=on-failure",
        "RestartSec=10",
        "# Runs outlive a restart of the cockpit.",
        "KillMode=process",
        "# The cockpit prints a sign-in link, which must not reach the journal.",
        "StandardOutput=null",
        "StandardError=journal",
        "",
        "[Install]",
        "WantedBy=default.target",
    ]
    systemctl = ("systemctl", "--user")
    return Unit(
        path=os.path.join(config_home or os.path.join(user_home, ".config"), "systemd", "user", _UNIT),
        content=os.fsencode("\n".join(lines) + "\n"),
        start=((*systemctl, "daemon-reload"), (*systemctl, "enable", _UNIT), (*systemctl, "restart", _UNIT)),
        stop=(*systemctl, "disable", "--now", _UNIT),
        is_running=(*systemctl, "is-active", "--quiet", _UNIT),
    )


def launchd_agent(user_home: str, log: str, argv: Sequence[str], environ: Mapping[str, str]) -> Unit:
    agent = {
        "Label": _LABEL,
        "ProgramArguments": list(argv),
        "EnvironmentVariables": dict(environ),
        "RunAtLoad": True,
        "KeepAlive": {"SuccessfulExit": False},
        "AbandonProcessGroup": True,
        "StandardErrorPath": log,
    }
    path = os.path.join(user_home, "Library", "LaunchAgents", f"{_LABEL}.plist")
    domain = f"gui/{os.getuid()}"
    return Unit(
        path=path,
        content=plistlib.dumps(agent),
        start=(("launchctl", "bootstrap", domain, path),),
        stop=("launchctl", "bootout", f"{domain}/{_LABEL}"),
        is_running=("launchctl", "print", f"{domain}/{_LABEL}"),
    )


def _quoted(word: str) -> str:
    return '"' + word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%").replace("\n", "\\n") + '"'
