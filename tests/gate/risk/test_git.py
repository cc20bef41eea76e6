import os
import subprocess

import pytest

from carnet.gate.risk.policy import Policy


def git(account, *arguments):
    environ = {"PATH": os.environ["PATH"], "HOME": str(account.home), "GIT_CONFIG_NOSYSTEM": "1"}
    command = ["git", "-c", "user.name=dev", "-c", "user.email=dev@example.com", *arguments]
    subprocess.run(command, cwd=account.project, env=environ, input=b"", capture_output=True, timeout=60, check=True)


def test_one_push_has_one_target_however_it_is_spelled(account):
    account.write(".gitconfig", '[alias]\n  up = push -u\n  ship = "!git push"\n')
    spellings = [
        "git push",
        "git push origin feature",
        "git push -u origin HEAD 2>&1 | tail",
        "cd src && git push origin feature:refs/heads/feature",
        "git push https://example.org/shop.git @",
        'git push origin "$(git branch --show-current)"',
        "git up origin feature",
        "git ship",
    ]
    assert {account.action(command).target for command in spellings} == {
        f"feature on https://example.org/shop.git from {account.project}"
    }


def test_another_branch_remote_or_repository_is_another_target(account):
    account.write("other/.git/HEAD", "ref: refs/heads/feature\n")
    commands = [
        "git push",
        "git push origin topic",
        "git push fork",
        "git -C ../other push",
        "git push -d origin feature",
    ]
    assert len({account.action(command).target for command in commands}) == len(commands)
    assert account.action('git push origin "$BRANCH"').target is None


def test_a_push_says_what_it_does_and_what_would_leave(account):
    action = account.action("git push --force")
    assert (action.summary, action.names) == ("Force-push feature to origin", ("feature", "origin"))
    assert (action.commit, action.revisions) == ("a" * 40, ("a" * 40, "--not", "--remotes=origin"))
    assert account.action("git push origin main").commit == "b" * 40
    assert account.action("git push").commit is None


def test_a_permit_for_a_commit_does_not_cover_one_made_by_the_same_call(account):
    assert account.action("git commit -am more && git push -f").commit != account.action("git push -f").commit


def test_the_default_branch_of_the_remote_is_protected(account):
    account.write("project/.git/refs/remotes/origin/HEAD", "ref: refs/remotes/origin/trunk\n")
    assert account.action("git push origin trunk").kind == "git.push_protected"
    assert account.action("git push fork trunk").kind == "git.push"
    assert account.call("mcp", "push_files", arguments={"branch": "trunk"}).level == "critical"


def test_a_dash_returns_to_the_branch_before(account):
    account.write(
        "project/.git/logs/HEAD", "b a dev <dev@example.com> 1 +0000\tcheckout: moving from main to feature\n"
    )
    assert account.action("git switch - && git push").summary == "Push main to origin"
    assert account.action("git switch topic && git switch - && git push").summary == "Push feature to origin"


@pytest.mark.parametrize(("mode", "kind"), [("upstream", "git.push_protected"), ("current", "git.push")])
def test_a_bare_push_follows_the_configured_upstream(account, mode, kind):
    account.write("project/.git/config", f'[push]\ndefault = {mode}\n[branch "feature"]\nmerge = refs/heads/main\n')
    assert account.action("git push").kind == kind


def test_lowering_force_pushes_leaves_the_protected_branch_protected(account):
    account.context = account.context.replace(policy=Policy({"git.force": "free"}))
    assert account.shell("git push -f").level == "moderate"
    assert account.shell("git push -f origin main").level == "critical"


def test_worktrees_and_the_index_are_read_as_git_writes_them(account):
    account.project = account.write("shop/bin/tool", "").parent.parent
    account.context = account.context.replace(project=str(account.project))
    account.write("shop/out/page.html", "")
    git(account, "init", "-b", "topic")
    git(account, "add", "bin")
    git(account, "commit", "-m", "start")
    git(account, "worktree", "add", "-b", "main", "../linked")
    git(account, "pack-refs", "--all")
    from_linked = account.action("git push", cwd=str(account.home / "linked"))
    assert (from_linked.kind, len(from_linked.commit)) == ("git.push_protected", 40)
    assert from_linked.target == account.action("git push origin main").target
    assert (account.shell("rm -rf bin").level, account.shell("rm -rf out").level) == ("moderate", "free")
