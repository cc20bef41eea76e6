import json
import stat
from pathlib import Path

import pytest

from carnet import hosts
from carnet.app.setup import installing
from carnet.app.setup.health import host_health
from carnet.core.errors import Refused
from carnet.core.home import Home
from carnet.core.installing import Site

CLAUDE = "claude-code"
MINE = {"hooks": [{"type": "command", "command": "echo mine"}]}


@pytest.fixture
def user(tmp_path):
    (tmp_path / "user").mkdir()
    return tmp_path / "user"


@pytest.fixture
def site(tmp_path, user):
    return Site(Home(str(tmp_path / "my carnet")), str(user), {"HOME": str(user), "PATH": "/usr/bin:/bin"}, str(user))


@pytest.fixture
def settings(user):
    (user / ".claude").mkdir()
    return user / ".claude/settings.json"


def install(site, *names):
    plans = [installing.plan_install(hosts, site, name) for name in names]
    installing.install(hosts, site, plans)
    return plans


def uninstall(site, *names):
    installing.uninstall(hosts, site, [installing.plan_uninstall(hosts, site, name) for name in names])


def tree(folder):
    return {
        path: (path.lstat().st_mode, path.read_bytes() if path.is_file() else None) for path in Path(folder).rglob("*")
    }


def test_every_host_installs_once_and_leaves_nothing_behind(site, user):
    install(site, *hosts.names())
    installed = tree(user), tree(site.home.root)
    assert all(installing.is_installed(hosts, site, name) for name in hosts.names())
    assert [plan.changes for plan in install(site, *hosts.names())] == [()] * len(hosts.names())
    assert (tree(user), tree(site.home.root)) == installed

    for name in hosts.names():
        assert Path(site.home.launcher).exists()
        uninstall(site, name)
    assert tree(user) == {}
    assert not Path(site.home.launcher).exists()


@pytest.mark.parametrize("saved", [b"", b"{ }", b'\xef\xbb\xbf{\r\n\t"hooks": {"Stop": [ ]} // none yet\r\n}'])
def test_a_linked_dotfile_keeps_its_link_its_mode_and_in_the_end_its_bytes(site, user, settings, saved):
    dotfile = user / "dotfile.json"
    dotfile.write_bytes(saved)
    dotfile.chmod(0o640)
    settings.symlink_to("../dotfile.json")
    before = tree(user)

    install(site, CLAUDE)
    assert settings.is_symlink()
    assert b"UserPromptSubmit" in dotfile.read_bytes()
    assert stat.S_IMODE(dotfile.stat().st_mode) == 0o640
    assert [path.read_bytes() for path in Path(site.home.path("backups/hosts")).iterdir()] == [saved]

    uninstall(site, CLAUDE)
    assert tree(user) == before


def test_a_dangling_link_dangles_again(site, user, settings):
    settings.symlink_to("../dotfiles/claude.json")
    before = tree(user)
    install(site, CLAUDE)
    assert (user / "dotfiles/claude.json").exists()
    uninstall(site, CLAUDE)
    assert tree(user) == before


@pytest.mark.parametrize("reinstalled", [False, True])
def test_what_the_person_changed_since_survives_uninstalling(site, settings, reinstalled):
    settings.write_text(json.dumps({"hooks": {"Stop": [MINE]}}))
    install(site, CLAUDE)
    changed = json.loads(settings.read_text()) | {"model": "opus"}
    del changed["hooks"]["PreToolUse"]
    settings.write_text(json.dumps(changed))
    if reinstalled:
        install(site, CLAUDE)
    uninstall(site, CLAUDE)
    assert json.loads(settings.read_text()) == {"hooks": {"Stop": [MINE]}, "model": "opus"}


def test_moving_to_another_home_replaces_the_hooks(site, settings, tmp_path):
    install(site, CLAUDE)
    moved = site.replace(home=Home(str(tmp_path / "elsewhere")))
    install(moved, CLAUDE)
    assert site.home.root not in settings.read_text()
    uninstall(moved, CLAUDE)
    assert json.loads(settings.read_text()) == {}


def test_uninstalling_one_profile_of_a_host_leaves_the_other_working(site, user):
    at_work = site.replace(environ=site.environ | {"CLAUDE_CONFIG_DIR": str(user / "work")})
    install(site, CLAUDE)
    install(at_work, CLAUDE)
    uninstall(site, *hosts.names())
    assert host_health(hosts, at_work, CLAUDE, run_hooks=False).works
    uninstall(at_work, CLAUDE)
    assert tree(user) == {}
    assert not Path(site.home.launcher).exists()


@pytest.mark.parametrize("locked", ["dotfiles/config.toml", "dotfiles"])
def test_a_read_only_dotfile_leaves_its_host_untouched_and_holds_up_no_other(site, user, locked):
    for folder in ("dotfiles", ".codex"):
        (user / folder).mkdir()
    (user / "dotfiles/config.toml").touch()
    (user / ".codex/config.toml").symlink_to("../dotfiles/config.toml")
    (user / locked).chmod(0o555)
    codex, _ = install(site, "codex", CLAUDE)
    assert f"{locked} is read-only" in codex.error
    assert [installing.is_installed(hosts, site, name) for name in ("codex", CLAUDE)] == [False, True]


def test_a_file_saved_while_the_person_reads_the_plan_is_not_overwritten(site, settings):
    plan = installing.plan_install(hosts, site, CLAUDE)
    settings.write_text('{"model": "opus"}')
    with pytest.raises(Refused, match="has just changed"):
        installing.install(hosts, site, [plan])
    assert settings.read_text() == '{"model": "opus"}'


def test_the_hooks_of_every_host_answer(site):
    install(site, *hosts.names())
    for name in hosts.names():
        health = host_health(hosts, site, name)
        assert any(finding.status == "ok" and "answer" in finding.text for finding in health.findings), health


def break_python(site, _settings):
    launcher = Path(site.home.launcher)
    launcher.write_text(launcher.read_text().replace("\npython=", "\npython=/gone").replace("-mmin -1", "-empty"))


BREAKAGES = {
    "is missing or damaged": lambda site, _: Path(site.home.launcher).write_text("#!/bin/sh\n"),
    "fails when a hook calls it": break_python,
    "out of date": lambda _, settings: settings.write_text(settings.read_text().replace('"Stop"', '"Halt"')),
    "line 1": lambda _, settings: settings.write_text("{"),
}


@pytest.mark.parametrize("told", BREAKAGES)
def test_health_names_what_is_broken_and_its_fix(site, settings, told):
    install(site, CLAUDE)
    assert host_health(hosts, site, CLAUDE, run_hooks=False).works
    BREAKAGES[told](site, settings)
    health = host_health(hosts, site, CLAUDE)
    assert not health.works
    assert [told in problem.text and bool(problem.fix) for problem in health.problems] == [True]
