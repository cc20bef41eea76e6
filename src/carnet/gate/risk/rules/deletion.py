"""Deleting files: how much it matters depends on where they lie."""

from __future__ import annotations

import os

from carnet.core.actions import FileEdit
from carnet.gate.risk import access
from carnet.gate.risk.build_output import is_generated, may_be_generated
from carnet.gate.risk.places import SWEEP, has_wildcard, may_hold, real, within
from carnet.gate.risk.repository import Repository
from carnet.gate.risk.shell.state import Command, Shell
from carnet.gate.risk.shell.syntax import UNKNOWN
from carnet.gate.risk.table import Rule
from carnet.language.translation import mark, tr

EVERYTHING = Rule(
    "delete.everything",
    "files.wipe_all",
    mark("It would erase the whole system or the whole home folder."),
    stops=("rm -rf /", "sudo rm -fr /*", "rm -r ~", 'rm -rf "$HOME"/*', "cd && rm -rf .", "find / -delete"),
    spares=("rm -rf ~/project/dist", "echo rm -rf /"),
)
OUTSIDE = Rule(
    "delete.outside",
    "files.wipe",
    mark("It deletes a folder outside the project, where git cannot bring it back."),
    stops=("rm -rf ../other", "rm -r /var/lib/app", "find ~/Documents -name '*.pdf' -delete", "rm -rf ~/$NAME"),
    spares=("rm -rf /tmp/build-1", "rm ~/notes.txt", 'd=$(mktemp -d); rm -rf "$d"'),
)
HISTORY = Rule(
    "delete.repository",
    "files.wipe",
    mark("It deletes the repository itself, with its history."),
    stops=("rm -rf .git", "rm -rf ~/project"),
    spares=("rm -f .git/index.lock",),
)
FOLDER = Rule(
    "delete.folder",
    "files.delete",
    mark("It deletes project files that are not build output."),
    stops=("rm -rf src/legacy", "rm -rf *", "find . -name '*.py' -delete", "find src -type f | xargs rm"),
    spares=("rm -rf node_modules dist/*", "rm src/old.py", "rm -rf notes.txt", "find . -name '*.pyc' -delete"),
)
UNRESOLVED = Rule(
    "delete.unresolved",
    "files.delete",
    mark("What it deletes cannot be told without running it."),
    stops=('rm -rf "$TARGET"', "cat list | xargs rm -r", "rm ~/Documents/*"),
    spares=('rm -f "$LOG"', "rm -rf /tmp/run-$ID"),
)

_TEMPORARY = (
    "/tmp",
    "/var/tmp",
    "/private/tmp",
    "/private/var/tmp",
    "/var/folders",
    "/private/var/folders",
    "/dev/shm",
)


def delete(shell: Shell, word: str, *, recursive: bool) -> None:
    path = shell.path(word)
    # Deleting a link leaves what it points to, unless a slash follows.
    resolved = real(path) if word.endswith("/") else os.path.join(real(os.path.dirname(path)), os.path.basename(path))
    rule = _tree_rule(shell, resolved) if recursive or SWEEP in path else _file_rule(shell, resolved)
    if rule is FOLDER and not word.endswith("/") and _is_file(resolved) and recursive:
        rule = None
    if rule:
        names = (word.rstrip("/"), resolved.removeprefix(real(shell.context.project) + "/"), os.path.basename(path))
        rule.report(shell, tr("Delete {path}", path=path), resolved, names=names)
    is_precise = SWEEP not in path or access.is_carnets(shell, path)
    if rule is not EVERYTHING and is_precise and (recursive or not os.path.isdir(path)):
        actions = shell.reading.actions
        before = len(actions)
        access.edit(shell, FileEdit(path, deletes=True))
        if rule:  # Its line already names the system's file.
            actions[before:] = [action for action in actions[before:] if action.rule != access.SYSTEM_FILE.id]


def _file_rule(shell: Shell, path: str) -> Rule | None:
    broad = os.path.basename(path) in ("*", "*.*") and not within(path, real(shell.context.project))
    if access.is_secret(shell, path) or (broad and _tree_rule(shell, path)):
        return UNRESOLVED if has_wildcard(path) else FOLDER
    return None


def _tree_rule(shell: Shell, path: str) -> Rule | None:
    project, home = real(shell.context.project), real(shell.context.user_home)
    if path.startswith(UNKNOWN):
        return None if is_generated(os.path.basename(path)) else UNRESOLVED
    whole = path
    while os.path.basename(whole) in ("*", ".*", SWEEP):
        whole = os.path.dirname(whole)
    if within(home, whole) and not (whole != path and whole in _TEMPORARY):
        return EVERYTHING
    if (checkout := shell.context.checkout) and within(path, checkout):
        return _project_rule(shell, path, checkout)
    if within(path, project) and not within(home, project):
        return _project_rule(shell, path, project)
    temporary = (*_TEMPORARY, real(shell.value("TMPDIR")))
    if any(within(path, folder) for folder in temporary if not within(home, folder) or folder in _TEMPORARY):
        return OUTSIDE if within(path, home) or may_hold(path, project) else None
    # Someone who works in their home folder has no project, but still has build output.
    return None if within(path, project) and is_generated(os.path.basename(path)) else OUTSIDE


def _project_rule(shell: Shell, path: str, project: str) -> Rule | None:
    if path in (project, f"{project}/.git", f"{project}/.git/*", f"{project}/.git/objects"):
        return HISTORY
    steps = path[len(project) + 1 :].split("/")
    if any(map(is_generated, steps)):
        return None
    for count in range(1, len(steps) + 1):
        if may_be_generated(steps[:count]):
            folder = "/".join([project, *steps[:count]])
            repository = Repository.around(project, shell.context.user_home)
            if not (repository and repository.tracks_folder(folder)):
                return None
    if UNKNOWN in path:
        return UNRESOLVED
    return FOLDER


def _is_file(path: str) -> bool:
    if SWEEP in path:
        return False
    if os.path.lexists(path):
        return os.path.islink(path) or not os.path.isdir(path)
    extension = os.path.splitext(path)[1][1:]
    is_version = extension.lstrip("v").isdigit()
    return extension.isalnum() and not is_version and extension not in ("d", "old", "app", "git")


def _rm(command: Command) -> str:
    options = command.options()
    recursive = command.program in ("rimraf", "del-cli") or options.has("-r -R --recursive --recur --rec")
    for word in filter(None, options.operands):
        delete(command.shell, word, recursive=recursive)
    return ""


def _rsync(command: Command) -> None:
    options = command.options("-e --exclude --include")
    deletes = any(name.startswith("--del") for name, _ in options.flags) and not options.has("-n --dry-run")
    if deletes and len(options.operands) > 1 and ":" not in options.operands[-1]:
        delete(command.shell, os.path.join(options.operands[-1], "*"), recursive=True)


HANDLERS = {
    **dict.fromkeys(("rm", "unlink", "rimraf", "del-cli", "srm", "grm"), _rm),
    "rsync": _rsync,
}
