"""Git: what discards work, and the state that a later push depends on."""

from __future__ import annotations

import os

from carnet.gate.risk.repository import Repository, user_config
from carnet.gate.risk.rules import reasons
from carnet.gate.risk.shell import walk
from carnet.gate.risk.shell.state import Command
from carnet.gate.risk.shell.syntax import UNKNOWN
from carnet.gate.risk.table import Rule, like
from carnet.language.translation import mark

DISCARD = Rule(
    "git.discard",
    "work.discard",
    reasons.DISCARDS,
    """git reset --har*|--merge
    git clean -f|--force !-n|--dry*
    git restore * !-S|--stage*|-p|--patch|--ours|--theirs
    git restore -W|--worktree
    git stash drop|clear !-m|--message
    git worktree remove -f|--force
    git submodule deinit -f|--force
    git checkout-index -f|--force -a|--all
    git read-tree --reset -u""",
    ("git reset --hard HEAD~2", "git clean -xfd", "git checkout HEAD -- src", "git checkout .", "git restore a.py"),
    ("git reset HEAD~1", "git clean -nd", "git restore --staged .", "git checkout main", "git stash pop"),
)
FORGET = Rule(
    "git.forget",
    "work.discard",
    mark("It drops commits that may exist nowhere else."),
    """git branch -D
    git branch -d|--delete -f|--force
    git reflog expire|delete !-n
    git gc --prune=now|--prune=all
    git update-ref -d
    git filter-branch|filter-repo !--analyze""",
    ("git branch -D spike", "git reflog expire --expire=now --all", "git filter-repo --path secrets --invert-paths"),
    ("git branch -d merged", "git reflog", "git gc"),
)
MAIL = Rule(
    "git.send-email",
    "message.send",
    reasons.SENDS,
    "git send-email",
    ("git send-email --to list@example.org 0001.patch",),
    ("git format-patch -1",),
)
CREDENTIAL = Rule(
    "git.credential",
    "secrets.read",
    reasons.PRINTS_SECRET,
    "git credential fill\ngit credential-* get",
    ("git credential fill",),
    ("git config credential.helper",),
)

RULES = (
    Rule(
        "vcs.push",
        "git.push",
        reasons.SHARES_COMMITS,
        "jj git push\nhg|sl push\np4 submit\ngt submit|ss\nsvn commit|ci",
        ("jj git push", "hg push", "svn commit -m Fix"),
        ("jj git fetch", "hg commit -m push"),
    ),
    Rule(
        "vcs.discard",
        "work.discard",
        reasons.DISCARDS,
        "hg revert|purge !-n|-p\nhg update|up -C|--clean\nsvn revert",
        ("hg revert --all", "svn revert -R ."),
        ("hg update default",),
    ),
)

_GLOBAL_VALUES = "-C -c --git-dir --work-tree --namespace --config-env"
_NEW_BRANCH = "-b -B -c -C --create --orphan"
_FILE_ENDINGS = (
    "py js jsx ts tsx vue go rs rb java kt c h cpp cs php sh sql css html md txt json yml yaml toml xml lock"
)
_BRANCH_FOLDERS = "feat*|*fix|chore|release*|refactor|dependabot|renovate|origin|upstream"
_MOVE_HEAD = ("commit", "merge", "rebase", "reset", "pull", "cherry-pick", "revert", "am")
# Git ignores an alias that has the name of one of its commands.
_COMMON = (*_MOVE_HEAD, "status", "diff", "log", "show", "add", "push", "checkout", "switch", "fetch", "branch")


class Git:
    """One git command, past its global flags."""

    def __init__(self, command: Command) -> None:
        options = command.options(_GLOBAL_VALUES, stop=True)
        shell = command.shell.child()
        for folder in options.values("-C"):
            shell.cwd = shell.path(folder)
        self.command = Command(("git", *options.operands), shell, command.stdin)
        self.verb = "".join(options.operands[:1])
        self.rest = Command(options.operands or ["git"], shell)
        pairs = (setting.partition("=") for setting in options.values("-c"))
        self._overrides = {name: value for name, _, value in pairs}
        folder = options.value("--git-dir") or shell.variables.get("GIT_DIR", "")
        self.repository = Repository.around(shell.path(folder.removesuffix(".git")), shell.context.user_home)

    def setting(self, name: str) -> str:
        stored = self.repository.config if self.repository else user_config(self.command.context.user_home)
        return self._overrides.get(name) or stored.get(name, "")

    @property
    def branch(self) -> str:
        on_disk = (self.repository.branch if self.repository else None) or UNKNOWN
        return self.command.shell.reading.branches.get(self._worktree, on_disk)

    def switch(self, branch: str) -> None:
        """`-` is the branch before this one."""
        reading = self.command.shell.reading
        if branch == "-":
            on_disk = self.repository.previous_branch if self.repository else None
            branch = reading.left_branches.get(self._worktree) or on_disk or UNKNOWN
        reading.left_branches[self._worktree] = self.branch
        reading.branches[self._worktree] = branch

    @property
    def _worktree(self) -> str:
        return self.repository.folder if self.repository else self.command.shell.cwd


def _git(command: Command) -> str | None:
    git = Git(command)
    if git.verb not in _COMMON and (alias := git.setting(f"alias.{git.verb}")):
        return _run_alias(git, alias)
    if DISCARD.matches(git.command) or _is_forced(git) or _overwrites_files(git):
        _report_discard(git)
    elif rule := next((rule for rule in (FORGET, MAIL, CREDENTIAL) if rule.matches(git.command)), None):
        rule.report_command(git.command)
    if git.verb == "push" or git.command.args[:2] in (("subtree", "push"), ("lfs", "push")):
        from carnet.gate.risk.rules.git_push import push

        push(git)
    _follow(git)
    return _answer(git)


def _run_alias(git: Git, alias: str) -> str:
    shell = git.command.shell
    walk.set_arguments(shell, git.rest.args)
    return walk.run_script((alias[1:] if alias.startswith("!") else f"git {alias}") + ' "$@"', shell)


def _report_discard(git: Git) -> None:
    """The target is the same for `checkout -- .` and `restore .`, or `clean -fd` and `clean -d --force`."""
    shell, options = git.command.shell, git.rest.options("-e -s --exclude --source")
    flags = {name.replace("--force", "-f") + value for name, value in options.flags} - {"-q", "--quiet"}
    verb = "restore" if _overwrites_files(git) else git.verb
    operands = [os.path.normpath(word) for word in options.operands if word != "HEAD" or verb == "restore"]
    place = git.repository.worktree if git.repository and verb in ("reset", "stash") else shell.cwd
    target = " ".join([verb, *sorted(flags), *operands, "in", place])
    DISCARD.report(shell, DISCARD.label(" ".join(git.command.words)), target, names=[git.verb, *options.operands])


def _is_forced(git: Git) -> bool:
    flags = "-f --force --discard-changes --pathspec-from-file"
    return git.verb in ("checkout", "switch") and git.rest.options(_NEW_BRANCH).has(flags)


def _overwrites_files(git: Git) -> bool:
    options = git.rest.options(f"{_NEW_BRANCH} --conflict")
    is_safe = options.has(f"{_NEW_BRANCH} --ours --theirs -p --patch -m --merge")
    if git.verb != "checkout" or is_safe or not options.operands:
        return False
    if "--" in git.rest.args[:-1] or len(options.operands) > 1:
        return True
    name = options.operands[0]
    if git.repository and git.repository.commit(name):
        return False
    path = git.command.shell.path(name)
    extension = os.path.splitext(name)[1][1:]
    looks_like_file = like(name, "*/|Makefile|Dockerfile|Gemfile") or "*" in name or extension in _FILE_ENDINGS.split()
    return os.path.lexists(path) or (looks_like_file and not like(name.partition("/")[0], _BRANCH_FOLDERS))


def _follow(git: Git) -> None:
    """Keeps track of the branch, and reads what git is asked to run."""
    shell = git.command.shell
    shell.reading.commits |= git.verb in _MOVE_HEAD
    if git.verb in ("checkout", "switch") and not _overwrites_files(git):
        options = git.rest.options(_NEW_BRANCH)
        given = "".join(options.operands[:1])
        given = given.partition("/")[2] if options.has("-t --track") else given
        if name := options.value(_NEW_BRANCH) or given:
            git.switch(name)
    elif git.verb == "branch" and (options := git.rest.options()).has("-m -M --move") and len(options.operands) == 1:
        git.switch(options.operands[0])
    elif git.command.args[:2] == ("worktree", "add"):
        options = git.rest.options(_NEW_BRANCH)
        _, folder, start, *_ = (*options.operands, UNKNOWN, UNKNOWN)
        shell.reading.branches[shell.path(folder)] = options.value(_NEW_BRANCH) or start
    elif git.verb == "rebase":
        options = git.rest.options("-x -s -X --exec --onto --strategy --strategy-option")
        if len(options.operands) == 2:
            git.switch(options.operands[1])
        for script in options.values("-x --exec"):
            walk.run_script(script, shell)
    elif git.command.args[:2] in (("submodule", "foreach"), ("bisect", "run")):
        script = " ".join(word for word in git.command.args[2:] if word not in ("--recursive", "--quiet"))
        walk.run_script(script, shell)


def _answer(git: Git) -> str | None:
    args = git.command.args
    if args == ("rev-parse", "--show-toplevel") and git.repository:
        return git.repository.worktree
    asks_branch = (
        ("branch", "--show-current"),
        ("rev-parse", "--abbrev-ref", "HEAD"),
        ("symbolic-ref", "--short", "HEAD"),
    )
    return git.branch if args in asks_branch else None


HANDLERS = dict.fromkeys(("git", "hub"), _git)
