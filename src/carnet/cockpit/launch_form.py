"""The fields that say where and how to launch, shared by the forms of runs, schedules and webhooks."""

from __future__ import annotations

import os
from typing import Annotated, Any

from fastapi import Depends, Form

from carnet.app.runs.readiness import ready_hosts
from carnet.cockpit.web import Exchange
from carnet.core.errors import Refused
from carnet.language.translation import tr
from carnet.runs.launch import MOST_MINUTES, Launch, check_project
from carnet.runs.views import permissions_hint
from carnet.sessions.projects import project_of
from carnet.sessions.work import Work
from carnet.store.sessions import Sessions
from carnet.store.tasks import Tasks


def choices(web: Exchange, work: Work, host: str | None = None, project: str = "") -> dict[str, Any]:
    """What the fields offer. Unless told, they start from the latest session."""
    latest = next(iter(Sessions(work.db).recent(1)), None)
    return {
        "hosts": [(name, work.hosts.profile(name).title) for name in ready_hosts(web.carnet)],
        "host": host or (latest.host if latest else ""),
        "projects": Tasks(work.db).projects(),
        "project": project or (latest.project if latest else ""),
        "minutes": work.settings.run_minutes,
        "most_minutes": MOST_MINUTES,
        "permissions": permissions_hint(work),
    }


def chosen_host(how: Launch) -> str:
    if how.host is None:
        raise Refused(tr("No agent is connected. Run `carnet install` first."))
    return how.host


def _launch(
    project: Annotated[str, Form()],
    host: Annotated[str, Form()] = "",
    worktree: Annotated[bool, Form()] = False,
    minutes: Annotated[int | None, Form()] = None,
) -> Launch:
    folder = os.path.join(os.path.expanduser("~"), os.path.expanduser(project.strip()))
    check_project(folder)
    return Launch(project_of(folder), host or None, worktree, minutes)


LaunchForm = Annotated[Launch, Depends(_launch)]
