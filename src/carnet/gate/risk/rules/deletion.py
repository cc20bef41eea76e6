"""Deleting files: how much it matters depends on where they lie."""

from __future__ import annotations

import os

from carnet.core.actions import FileEdit
from carnet.gate.risk import access
from carnet.gate.risk.places import SWEEP, has_wildcard, may_hold, real, within
from carnet.gate.risk.repository import Repository
from carnet.gate.risk.shell import walk
from carnet.gate.risk.shell.state import Command, Shell
from carnet.gate.risk.shell.syntax import UNKNOWN
from carnet.gate.risk.table import Rule, like, words_of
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
_GENERATED = (
    "node_modules|__pycache__|.*_cache|.*-cache|.cache|.tox|.nox|.venv*|venv|.eggs|*.egg-info|*.dist-info|htmlcov|"
    ".coverage*|.nyc_output|.hypothesis|.next|.nuxt|.output|.svelte-kit|.astro|.turbo|.vite|.angular|.expo|.gradle|"
    ".docusaurus|.dart_tool|.terraform|.serverless|.aws-sam|.stack-work|.build|.tmp|.ipynb_checkpoints|.pnpm-store|"
    "_build|_site|cdk.out|cmake-build-*|CMakeFiles|DerivedData|Pods|bower_components|dist-newstyle|elm-stuff|zig-out|"
    "zig-cache|bazel-*|storybook-static|playwright-report|test-results|.benchmarks|.wrangler|.eslintcache|.DS_Store|"
    "*.pyc|*.pyo|*.py[co]*|*.o|*.obj|*.class|*.so|*.log|*.log.*|*.tmp|*.temp|*.bak|*.orig|*.rej|*.swp|*.swo|*~|*.map|"
    ".nx|.vercel|.netlify|.*-build|__generated__|rebase-merge|rebase-apply|"
    "*.tsbuildinfo|*.gcda|*.gcno|*.profraw|*.pid|*.aux|*.cache|Thumbs.db|tmp.XXXXXXXXXX"
)
# Also the names of source folders, so they count as output only where git tracks nothing in them.
_USUALLY_GENERATED = (
    "build|build-*|dist|dist-*|out|output|target|bin|obj|coverage|tmp|temp|tmp[-_]*|cache|log|logs|vendor|deps|env|"
    "generated|artifacts|site|reports|scratch|build_debug|build_release|*-build|*-output|*_output|*-report|wheelhouse"
)
_FIND_NAMES = ("-name", "-iname", "-path", "-ipath")
_FIND_ACTIONS = ("-exec", "-execdir", "-ok", "-okdir")


def delete(shell: Shell, word: str, *, recursive: bool) -> None:
    path = shell.path(word)
    # Deleting a link leaves what it points to, unless a slash follows.
    resolved = real(path) if word.endswith("/") else os.path.join(real(os.path.dirname(path)), os.path.basename(path))
    rule = _tree_rule(shell, resolved) if recursive or SWEEP in path else _file_rule(shell, resolved)
    if rule:
        names = (word.rstrip("/"), resolved.removeprefix(real(shell.context.project) + "/"), os.path.basename(path))
        rule.report(shell, tr("Delete {path}", path=path), resolved, names=names)
    if rule is not EVERYTHING and SWEEP not in path and (recursive or not os.path.isdir(path)):
        before = len(shell.reading.actions)
        access.edit(shell, FileEdit(path, deletes=True))
        if rule:  # One line is enough, unless there is more to it than a deletion.
            shell.reading.actions[before:] = [act for act in shell.reading.actions[before:] if act.kind == "tamper"]


def _file_rule(shell: Shell, path: str) -> Rule | None:
    broad = os.path.basename(path) in ("*", "*.*") and not within(path, real(shell.context.project))
    if access.is_secret(shell, path) or (broad and _tree_rule(shell, path)):
        return UNRESOLVED if has_wildcard(path) else FOLDER
    return None


def _tree_rule(shell: Shell, path: str) -> Rule | None:
    project, home = real(shell.context.project), real(shell.context.user_home)
    if path.startswith(UNKNOWN):
        return UNRESOLVED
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
    if any(path.startswith(folder + "/") for folder in temporary if not within(home, folder) or folder in _TEMPORARY):
        return OUTSIDE if within(path, home) or may_hold(path, project) else None
    # Someone who works in their home folder has no project, but still has build output.
    return None if within(path, project) and like(os.path.basename(path), _GENERATED) else OUTSIDE


def _project_rule(shell: Shell, path: str, project: str) -> Rule | None:
    if path in (project, f"{project}/.git", f"{project}/.git/*", f"{project}/.git/objects"):
        return HISTORY
    steps = path[len(project) + 1 :].split("/")
    if any(like(step, _GENERATED) for step in steps):
        return None
    for count, step in enumerate(steps, start=1):
        if like(step.rstrip("*").lower(), _USUALLY_GENERATED) and ("src" not in steps[:count] or step == "generated"):
            folder = "/".join([project, *steps[:count]])
            repository = Repository.around(project, shell.context.user_home)
            if not (repository and repository.tracks_folder(folder)):
                return None
    if UNKNOWN in path:
        return UNRESOLVED
    return None if SWEEP not in steps and _is_file(path) else FOLDER


def _is_file(path: str) -> bool:
    if os.path.lexists(path):
        return os.path.islink(path) or not os.path.isdir(path)
    extension = os.path.splitext(path)[1][1:]
    return extension.isalnum() and extension[0].isalpha() and extension not in ("d", "old", "app", "git")


def _rm(command: Command) -> str:
    options = command.options()
    recursive = command.program in ("rimraf", "del-cli") or options.has("-r -R --recursive --recur --rec")
    for word in filter(None, options.operands):
        delete(command.shell, word, recursive=recursive)
    return ""


def _find(command: Command) -> str:
    args = [word for word in command.args if word not in ("-H", "-L", "-P")]
    count = next((index for index, word in enumerate(args) if word.startswith(("-", "(", "!"))), len(args))
    tests = args[count:]
    found = [os.path.join(root, name) for root in args[:count] or ["."] for name in _sought(tests)]
    for index, word in enumerate(tests):
        if word == "-delete" and "-empty" not in tests and tests[index - 1] not in _FIND_NAMES:
            for path in found:
                delete(command.shell, path, recursive=True)
        elif word in _FIND_ACTIONS:
            rest = tests[index + 1 :]
            end = next((at for at, closing in enumerate(rest) if closing in (";", "+")), len(rest))
            for path in found:
                walk.run_words([part.replace("{}", path) for part in rest[:end]], command.shell.child())
    return "\n".join(found)


def _sought(tests: list[str]) -> list[str]:
    """What the tests of `find` select, as patterns under its starting point."""
    names: list[str] = []
    for index, word in enumerate(tests[:-1]):
        if word in _FIND_ACTIONS:
            break
        excluded = tests[index - 1 : index] in (["!"], ["-not"]) or tests[index + 2 : index + 4] == ["-prune", "-o"]
        if word in _FIND_NAMES and not excluded:
            names.append(f"{SWEEP}/{tests[index + 1].removeprefix('./')}")
        elif word in ("-regex", "-iregex") and not excluded:
            names += [f"{SWEEP}/*.{ending}" for ending in words_of(tests[index + 1])]
    return names or [SWEEP]


def _fd(command: Command) -> str:
    split = next((at for at, word in enumerate(command.args) if word in ("-x", "-X", "--exec", "--exec-batch")), None)
    options = Command(command.words[: None if split is None else split + 1], command.shell).options("-e -t -E -d")
    pattern, *roots = options.operands or ["*"]
    name = f"*.{options.value('-e')}" if options.has("-e") else pattern.strip("^$").replace("\\", "")
    found = [os.path.join(root, SWEEP, "*" if name == "." else name) for root in roots or ["."]]
    for path in found if split is not None else ():
        words = [word.replace("{}", path) for word in command.args[split:][1:]]
        walk.run_words(words if path in words else [*words, path], command.shell.child())
    return "\n".join(found)


def _rsync(command: Command) -> None:
    options = command.options("-e --exclude --include")
    deletes = any(name.startswith("--del") for name, _ in options.flags) and not options.has("-n --dry-run")
    if deletes and len(options.operands) > 1 and ":" not in options.operands[-1]:
        delete(command.shell, os.path.join(options.operands[-1], "*"), recursive=True)


HANDLERS = {
    **dict.fromkeys(("rm", "unlink", "rimraf", "del-cli", "srm", "grm"), _rm),
    **dict.fromkeys(("fd", "fdfind"), _fd),
    "find": _find,
    "rsync": _rsync,
}
