"""A run's own git worktree, beside its project."""

from __future__ import annotations

import os
import subprocess
from collections.abc import Mapping
from contextlib import suppress

from carnet.core.errors import Refused
from carnet.core.text import shorten
from carnet.language.translation import tr
from carnet.store.runs import Run

GIT_SECONDS = 300


def directory_of(run: Run) -> str:
    """Where the run works."""
    return os.path.join(f"{run.project}.worktrees", f"run-{run.id}") if run.worktree else run.project


def create(run: Run, environ: Mapping[str, str]) -> None:
    """On a new branch, from the project's current commit. A resumed run finds its own again."""
    directory = directory_of(run)
    if run.session_id is not None and os.path.isdir(directory):
        return
    if run.session_id is not None and _git(run, environ, "branch", "--list", _branch(run)):
        _git(run, environ, "worktree", "add", "--force", directory, _branch(run))
    else:
        _git(run, environ, "worktree", "add", "-b", _branch(run), directory)


def remove_if_unused(run: Run, environ: Mapping[str, str]) -> None:
    """So that a schedule does not leave one behind at each time. It stays wherever git fails."""
    with suppress(Refused, OSError):
        if not _holds_work(run, environ):
            _git(run, environ, "worktree", "remove", directory_of(run))
            _git(run, environ, "branch", "--delete", _branch(run))
            os.rmdir(os.path.dirname(directory_of(run)))


def _holds_work(run: Run, environ: Mapping[str, str]) -> bool:
    """A file that git ignores may be the very result, unless the run says that it had nothing to do."""
    inside = ("-C", directory_of(run))
    ignored = "--ignored=no" if run.state == "nothing_to_do" else "--ignored"
    changes = _git(run, environ, *inside, "status", "--porcelain", "--untracked-files=normal", ignored)
    commits = _git(run, environ, "rev-list", f"HEAD..{_git(run, environ, *inside, 'rev-parse', 'HEAD')}")
    return bool(changes or commits)


def _branch(run: Run) -> str:
    return f"carnet/run-{run.id}"


def _git(run: Run, environ: Mapping[str, str], *arguments: str) -> str:
    try:
        done = subprocess.run(
            ["git", "-C", run.project, *arguments],
            input="",
            capture_output=True,
            errors="replace",
            env=environ,
            timeout=GIT_SECONDS,
            check=True,
        )
    except (OSError, subprocess.SubprocessError) as error:
        cause = shorten(str(getattr(error, "stderr", None) or error), 300)
        raise Refused(tr("The worktree could not be made: {cause}", cause=cause)) from error
    return done.stdout.strip()
