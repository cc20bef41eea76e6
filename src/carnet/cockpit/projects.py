"""Projects, as forms offer them and send them back."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence

from carnet.core.errors import Refused
from carnet.language.translation import tr
from carnet.sessions.projects import project_name, project_of
from carnet.sessions.work import Work
from carnet.store.tasks import Tasks


def project_choices(projects: Sequence[str]) -> list[tuple[str, str]]:
    """Each project by its folder's name, or by its path where two share a name."""
    names = Counter(map(project_name, projects))
    return [(path, project_name(path) if names[project_name(path)] == 1 else path) for path in projects]


def known_project(work: Work, folder: str) -> str:
    if folder in Tasks(work.db).projects():
        return folder
    folder = os.path.expanduser(folder.strip())
    if not os.path.isabs(folder) or not os.path.isdir(folder):
        raise Refused(tr("Give the full path of a project's folder."))
    return project_of(folder)
