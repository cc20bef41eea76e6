"""One adapter per host. Only this package knows a host's name or format.

An adapter is a package whose `__init__` holds its PROFILE, with the modules `hooks`, `installer` and `launcher`.
This module meets the `Hosts` Protocol.
"""

from __future__ import annotations

import os
import sys
from functools import cache
from typing import TYPE_CHECKING, Any, cast

from carnet.core.errors import NotFound
from carnet.language.translation import tr

if TYPE_CHECKING:
    from carnet.core.hosts import Hooks, Profile
    from carnet.core.installing import Installer
    from carnet.core.launching import Launcher


@cache
def names() -> tuple[str, ...]:
    """Each package here is a host, so adding one changes no other file."""
    with os.scandir(os.path.dirname(__file__)) as entries:
        packages = [entry.name for entry in entries if os.path.exists(os.path.join(entry.path, "__init__.py"))]
    return tuple(sorted(package.replace("_", "-") for package in packages))


def profile(name: str) -> Profile:
    return cast("Profile", _load(name, "").PROFILE)


def hooks(name: str) -> Hooks:
    return cast("Hooks", _load(name, ".hooks"))


def installer(name: str) -> Installer:
    return cast("Installer", _load(name, ".installer"))


def launcher(name: str) -> Launcher:
    return cast("Launcher", _load(name, ".launcher"))


def _load(name: str, part: str) -> Any:
    if name not in names():
        raise NotFound(tr("Unknown host {name}. Choose among: {hosts}.", name=name, hosts=", ".join(names())))
    module = f"{__name__}.{name.replace('-', '_')}{part}"
    __import__(module)
    return sys.modules[module]
