"""The environment of a launched host, which must not pass for the agent or the hook that set it off."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from contextlib import suppress

from carnet.core.home import Home
from carnet.core.hosts import Hosts
from carnet.store.files import write_atomically

# Git sets these for its own hooks. They would tie a run launched from one to that checkout, wherever it works.
_GIT_PLACES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")


def cleaned(home: Home, hosts: Hosts, environ: Mapping[str, str], project: str = "") -> dict[str, str]:
    marks: set[str | None] = set(_GIT_PLACES)
    for profile in map(hosts.profile, hosts.names()):
        marks |= {*profile.identity_variables, profile.session_variable, profile.pid_variable}
    kept = {name: value for name, value in environ.items() if name not in marks and not name.startswith("CARNET_")}
    return kept | {"CARNET_HOME": home.root, "PATH": _path(home, environ, project)}


def remember_path(home: Home, project: str, environ: Mapping[str, str]) -> None:
    """Cron and service managers give a bare PATH, on which neither the hosts nor the person's tools are found."""
    paths = _remembered_paths(home) | {project: environ.get("PATH", "")}
    write_atomically(_file(home), json.dumps(paths, indent=2).encode())


def _path(home: Home, environ: Mapping[str, str], project: str) -> str:
    """The project's own comes first. Another project's may start with its virtual environment, so it comes last."""
    remembered = _remembered_paths(home)
    paths = [remembered.get(project, ""), environ.get("PATH", os.defpath), *remembered.values()]
    folders = filter(os.path.isabs, os.pathsep.join(paths).split(os.pathsep))
    return os.pathsep.join(dict.fromkeys(folders))


def _remembered_paths(home: Home) -> dict[str, str]:
    with suppress(OSError, ValueError, TypeError), open(_file(home), "rb") as file:
        return dict(json.load(file))
    return {}


def _file(home: Home) -> str:
    return home.path("runs", "paths.json")
