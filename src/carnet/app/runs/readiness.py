"""A host is launched only if it can be found and Carnet's hooks work in it."""

from __future__ import annotations

import shutil

from carnet.app.carnet import Carnet
from carnet.app.setup.health import host_health
from carnet.app.setup.installing import site_of
from carnet.core.errors import Refused
from carnet.language.translation import tr
from carnet.runs import environment
from carnet.runs.launch import check_project


def require_ready(carnet: Carnet, host: str, directory: str, *, run_hooks: bool = True) -> None:
    """Call it outside a transaction. `directory` counts, because a project's own settings can turn hooks off."""
    profile = carnet.hosts.profile(host)
    title, program = profile.title, profile.programs[0]
    check_project(directory)
    environ = environment.cleaned(carnet.home, carnet.hosts, carnet.environ)
    if not shutil.which(program, path=environ["PATH"]):
        raise Refused(tr("{host} cannot be launched: `{program}` is not on the PATH.", host=title, program=program))
    site = site_of(carnet.home, environ).replace(cwd=directory)
    health = host_health(carnet.hosts, site, host, run_hooks=run_hooks)
    if not health.works:
        faults = [f"{finding.text} {finding.fix}".strip() for finding in health.problems]
        cause = " ".join(faults) or tr("Run: {command}", command=f"carnet install {host}")
        raise Refused(
            tr("{host} cannot be launched: Carnet's hooks do not work in it. {cause}", host=title, cause=cause)
        )


def ready_hosts(carnet: Carnet) -> list[str]:
    """Those worth offering, by their files alone."""
    environ = environment.cleaned(carnet.home, carnet.hosts, carnet.environ)
    site = site_of(carnet.home, environ)
    return [
        host
        for host in carnet.hosts.names()
        if shutil.which(carnet.hosts.profile(host).programs[0], path=environ["PATH"])
        and host_health(carnet.hosts, site, host, run_hooks=False).installed
    ]
