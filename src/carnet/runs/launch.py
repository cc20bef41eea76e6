"""Where and how an agent is to be launched."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from carnet.core.errors import Refused
from carnet.core.record import Record
from carnet.language.translation import tr
from carnet.sessions.work import Work

if TYPE_CHECKING:
    from carnet.store.triggers import Schedule, Webhook

MOST_MINUTES = 24 * 60


class Launch(Record):
    project: str
    host: str | None  # None only for a webhook that launches nothing.
    worktree: bool = False
    minutes: int | None = None  # None follows the setting.

    @classmethod
    def of(cls, trigger: Schedule | Webhook) -> Launch:
        return cls(trigger.project, trigger.host, trigger.worktree, trigger.minutes)


def check_launch(work: Work, launch: Launch) -> None:
    if launch.host is not None:
        work.hosts.profile(launch.host)
    check_project(launch.project)
    if launch.worktree and not os.path.exists(os.path.join(launch.project, ".git")):
        raise Refused(tr("{project} is no git repository, so it can have no worktree.", project=launch.project))
    if launch.minutes is not None and not 1 <= launch.minutes <= MOST_MINUTES:
        raise Refused(tr("A time limit goes from 1 to {most} minutes.", most=MOST_MINUTES))


def check_project(project: str) -> None:
    if not os.path.isdir(project):
        raise Refused(tr("The folder {project} does not exist.", project=project))


def checked_text(work: Work, text: str) -> str:
    if not text.strip():
        raise Refused(tr("Say what the agent should do."))
    return work.scrub(text).strip()
