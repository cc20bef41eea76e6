"""The environment of a launched host, which must not pass for the agent or the hook that set it off."""

from __future__ import annotations

import os
from collections.abc import Mapping
from contextlib import suppress

from carnet.core.home import Home
from carnet.core.hosts import Hosts
from carnet.store.files import write_atomically


def cleaned(home: Home, hosts: Hosts, environ: Mapping[str, str]) -> dict[str, str]:
    marks: set[str | None] = set()
    for profile in map(hosts.profile, hosts.names()):
        marks |= {*profile.identity_variables, profile.session_variable, profile.pid_variable}
    kept = {name: value for name, value in environ.items() if name not in marks and not name.startswith("CARNET_")}
    folders = os.pathsep.join([_remembered_path(home), environ.get("PATH", os.defpath)]).split(os.pathsep)
    path = os.pathsep.join(dict.fromkeys(filter(os.path.isabs, folders)))
    return kept | {"CARNET_HOME": home.root, "PATH": path}


def remember_path(home: Home, environ: Mapping[str, str]) -> None:
    """Cron and service managers give a bare PATH, on which neither the hosts nor the person's tools are found."""
    write_atomically(home.path("runs", "PATH"), os.fsencode(environ.get("PATH", "")))


def _remembered_path(home: Home) -> str:
    with suppress(OSError), open(home.path("runs", "PATH"), "rb") as file:
        return os.fsdecode(file.read())
    return ""
