"""`git push`: which branch it would change on which remote, however that is spelled."""

from __future__ import annotations

from typing import TYPE_CHECKING

from carnet.gate.risk.policy import strictest
from carnet.gate.risk.rules import reasons
from carnet.gate.risk.shell.options import Options
from carnet.gate.risk.shell.syntax import UNKNOWN
from carnet.gate.risk.table import Rule
from carnet.language.translation import mark, tr

if TYPE_CHECKING:
    from carnet.gate.risk.repository import Repository
    from carnet.gate.risk.rules.git import Git

PUSH = Rule(
    "git.push",
    "git.push",
    reasons.SHARES_COMMITS,
    stops=("git push", "git push --tags", "git push origin main:topic", "git -c alias.p=push p"),
    spares=("git push -n origin main", "git stash push", "git push --help", "git push . feature:topic"),
)
PROTECTED = Rule(
    "git.push-protected",
    "git.push_protected",
    mark("It changes the branch that everyone builds on."),
    stops=("git push origin HEAD:refs/heads/master", "git checkout main && git push", "git push --all"),
    spares=("git push -n origin main", "git pull origin main"),
)
FORCE = Rule(
    "git.force",
    "git.force",
    reasons.ERASES_COMMITS,
    stops=("git push --force-with-lease", "git push origin :old", "git push -d origin old", "git push --mirror"),
    spares=("git push --dry-run --force", "git fetch --force"),
)

_PROTECTED = ("main", "master")


def push(git: Git) -> None:
    options = git.rest.options("-o -P --push-option --repo --receive-pack --exec --prefix")
    if options.has("-n -h --dry-run") and not options.has("--no-dry-run"):
        return
    operands = options.operands[git.verb != "push" :]
    remote = "".join(operands[:1]) or options.value("--repo") or _default_remote(git)
    if remote == ".":
        return
    for refspec in _refspecs(git, options, remote, operands[1:]):
        _report(git, options, remote, refspec)


def is_protected(branch: str, repository: Repository | None, remote: str) -> bool:
    return branch in (*_PROTECTED, "*") or (repository is not None and branch == repository.default_branch(remote))


def _default_remote(git: Git) -> str:
    names = (f"branch.{git.branch}.pushremote", "remote.pushdefault", f"branch.{git.branch}.remote")
    return next(filter(None, map(git.setting, names)), "origin")


def _refspecs(git: Git, options: Options, remote: str, given: list[str]) -> list[str]:
    if options.has("--mirror") or git.setting(f"remote.{remote}.mirror") == "true":
        return ["+*"]
    refspecs = [refspec for refspec in given if refspec != "tag"]
    if options.has("--all --branches") or refspecs == [":"]:
        refspecs = (git.repository.branches() if git.repository else []) or ["*"]
    if options.has("--tags"):
        return [*refspecs, "refs/tags/*"]
    if refspecs or git.setting(f"remote.{remote}.push"):
        return refspecs or [git.setting(f"remote.{remote}.push")]
    follows_upstream = git.setting("push.default") in ("upstream", "tracking")
    upstream = git.setting(f"branch.{git.branch}.merge") if follows_upstream else ""
    return [f"HEAD:{upstream}" if upstream else "HEAD"]


def _report(git: Git, options: Options, remote: str, refspec: str) -> None:
    source, colon, destination = refspec.removeprefix("+").partition(":")
    source = git.branch if source in ("HEAD", "@") else source
    branch = (destination or source).removeprefix("refs/").removeprefix("heads/").removeprefix("tags/")
    label = tr("all tags") if refspec == "refs/tags/*" else branch
    deletes = options.has("-d") or _is_given(options, "--delete") or (bool(colon) and not source)
    forces = refspec.startswith("+") or options.has("-f --prune") or _is_given(options, "--force-with-lease")
    protected = "refs/tags/" not in refspec and is_protected(branch, git.repository, remote)
    rule, summary = PROTECTED if protected else PUSH, tr("Push {branch} to {remote}", branch=label, remote=remote)
    if deletes or forces:
        level = git.command.context.policy.level_of
        # Lowering force-pushes must not open the protected branch.
        rule = FORCE if strictest(level(FORCE.kind), level(rule.kind)) == level(FORCE.kind) else rule
        summary = tr("Force-push {branch} to {remote}", branch=label, remote=remote)
    if deletes:
        summary, source = tr("Delete {branch} on {remote}", branch=label, remote=remote), ""
    shell, repository = git.command.shell, git.repository
    address = git.setting(f"remote.{remote}.pushurl") or git.setting(f"remote.{remote}.url") or remote
    commit = repository.commit(source) if repository and source else None
    rule.report(
        shell,
        summary,
        f"{':' * deletes}{branch} on {_without_password(address)} from {repository.root if repository else shell.cwd}",
        names=(branch.strip("*"), remote),
        # A permit for the commit on disk does not cover one that the same call has yet to make.
        commit=commit + "+" * shell.reading.commits if commit and rule is not PUSH else None,
        revisions=(commit, "--not", f"--remotes={remote}") if commit and UNKNOWN not in remote else (),
    )


def _is_given(options: Options, flag: str) -> bool:
    """Git takes any unambiguous start of a long flag."""
    return any(len(name) > 3 and flag.startswith(name) for name, _ in options.flags)


def _without_password(address: str) -> str:
    scheme, separator, rest = address.partition("://")
    return scheme + separator + rest.rpartition("@")[2]
