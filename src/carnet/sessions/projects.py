"""A project is a git repository with all its worktrees, else a directory."""

from __future__ import annotations

import os

from carnet.core.text import storable


def project_of(directory: str) -> str:
    """The project's root. The directory need not exist any more."""
    start = folder = os.path.realpath(storable(directory) if os.path.isabs(directory) else current_directory(directory))
    while not os.path.exists(os.path.join(folder, ".git")):
        if folder == os.path.dirname(folder):
            return start
        folder = os.path.dirname(folder)
    return _main_worktree(folder)


def current_directory(relative: str = "") -> str:
    """Also where the working directory has been deleted."""
    try:
        here = os.getcwd()
    except OSError:
        here = os.environ.get("PWD", "/")
    return os.path.normpath(os.path.join(here, relative))


def project_name(project: str) -> str:
    return os.path.basename(project) or project


def _main_worktree(folder: str) -> str:
    try:
        with open(os.path.join(folder, ".git"), encoding="utf-8") as file:
            git_directory = os.path.join(folder, file.read(4096).removeprefix("gitdir:").strip())
        with open(os.path.join(git_directory, "commondir"), encoding="utf-8") as file:
            common = os.path.realpath(os.path.join(git_directory, file.read(4096).strip()))
    except (OSError, ValueError):
        return folder  # An ordinary checkout, or a submodule.
    return os.path.dirname(common) if os.path.basename(common) == ".git" else common
