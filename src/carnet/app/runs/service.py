"""Keeping the cockpit running, as a systemd user unit or a launchd agent."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys

from carnet.app.carnet import Carnet
from carnet.app.setup.installing import site_of
from carnet.core.errors import CarnetError, Refused
from carnet.core.text import shorten
from carnet.language.translation import tr
from carnet.runs import units
from carnet.runs.units import Command, Unit
from carnet.store.files import write_atomically

COMMAND_SECONDS = 60
# Where things are, and the language. Keys are never copied into a unit.
_KEPT = ("PATH", "LANG", "LC_ALL", "TZ", "XDG_CONFIG_HOME", "XDG_DATA_HOME")


def install(carnet: Carnet) -> str:
    """Returns the path of the unit. Installing again replaces it and restarts the cockpit."""
    unit = _unit(carnet)
    if not shutil.which(unit.stop[0], path=carnet.environ.get("PATH")):
        text = tr(
            "There is no `{program}` here. Run `carnet serve` yourself, or `carnet tick` from cron.",
            program=unit.stop[0],
        )
        raise Refused(text)
    if os.path.exists(unit.path):
        _run(carnet, unit.stop)
    try:
        os.makedirs(carnet.home.root, mode=0o700, exist_ok=True)
        write_atomically(unit.path, unit.content, 0o644)
    except OSError as error:
        raise CarnetError(tr("The service could not be installed: {cause}", cause=error)) from error
    for command in unit.start:
        if cause := _run(carnet, command):
            text = tr(
                "{path} is written, but could not be started ({cause}). Try again from a login session of your own.",
                path=unit.path,
                cause=cause,
            )
            raise CarnetError(text)
    return unit.path


def uninstall(carnet: Carnet) -> bool:
    """False if it was not installed."""
    unit = _unit(carnet)
    if not os.path.exists(unit.path):
        return False
    _run(carnet, unit.stop)
    os.unlink(unit.path)
    return True


def is_installed(carnet: Carnet) -> bool:
    return os.path.exists(_unit(carnet).path)


def is_running(carnet: Carnet) -> bool:
    return _run(carnet, _unit(carnet).is_running) is None


def _unit(carnet: Carnet) -> Unit:
    user_home = site_of(carnet.home, carnet.environ).user_home
    argv = (sys.executable, "-P", "-m", "carnet", "serve")
    # The profiles name the variables that move a host's settings, where its hooks are.
    files = (path for host in carnet.hosts.names() for path in carnet.hosts.profile(host).hook_files)
    names = (*_KEPT, *(path[1:].partition("/")[0] for path in files if path.startswith("$")))
    environ = {name: carnet.environ[name] for name in names if name in carnet.environ}
    environ["CARNET_HOME"] = carnet.home.root
    if sys.platform == "darwin":
        return units.launchd_agent(user_home, carnet.home.path("service.log"), argv, environ)
    return units.systemd_unit(user_home, environ.get("XDG_CONFIG_HOME"), argv, environ)


def _run(carnet: Carnet, command: Command) -> str | None:
    """The cause of its failure, or None."""
    try:
        done = subprocess.run(
            command, input="", capture_output=True, errors="replace", env=carnet.environ, timeout=COMMAND_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    return shorten(f"{' '.join(command)}: {done.stderr or done.returncode}", 300) if done.returncode else None
