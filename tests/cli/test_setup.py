import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

KEY = "sk-ant-api03-" + "a1B2" * 20


@pytest.fixture
def settings(world):
    world.environ["PATH"] = "/nowhere"
    path = world.user_home / ".claude/settings.json"
    path.parent.mkdir()
    path.write_text(f'{{\n  "apiKey": "{KEY}"\n}}\n')
    return path


def rows(world, subject, status=0, **options):
    found = json.loads(world.cli("doctor", "--json", status=status, **options))
    return [row for row in found if row["subject"] == subject]


def test_install_finds_the_host_shows_the_change_and_asks(world, settings):
    before = settings.read_text()
    for typed in ("", "\n", "no\n"):
        shown = world.cli("install", stdin=typed, status=1)
        assert str(settings) in shown
        assert '+  "hooks": {' in shown
        assert "--yes" in shown
        assert KEY not in shown
    assert "SessionEnd" in world.cli("install", "--dry-run")
    assert settings.read_text() == before
    assert not Path(world.home.root).exists()

    assert "opencode" not in world.cli("install", stdin="oui\n")
    assert "already installed" in world.cli("install")
    world.cli("uninstall", stdin="n\n", status=1)
    world.cli("uninstall", "--yes")
    assert settings.read_text() == before
    assert "no agent" in world.cli("uninstall")


def test_installing_again_mends_the_launcher(world, settings):
    world.cli("install", "--yes")
    whole = Path(world.home.launcher).read_bytes()
    Path(world.home.launcher).write_bytes(whole[:99])
    assert "carnet install claude-code" in world.cli("doctor", status=1)
    assert "Rewrote the launcher" in world.cli("install")
    assert Path(world.home.launcher).read_bytes() == whole


def test_doctor_tells_when_agents_run_another_copy_of_carnet(world, settings):
    world.cli("install", "--yes")
    assert len(rows(world, "package")) == 1
    Path(world.home.agent_command).write_text("#!/bin/sh\nexec /old/venv/bin/carnet\n")
    assert rows(world, "package")[1]["fix"] == "Run: carnet install"


def test_doctor_finds_that_the_shell_parser_is_gone(world, settings, monkeypatch):
    monkeypatch.delitem(sys.modules, "carnet.gate.risk.shell.tree", raising=False)
    monkeypatch.setitem(sys.modules, "tree_sitter", None)
    assert "tree_sitter" in rows(world, "package", status=1)[1]["text"]


def test_a_file_that_cannot_be_parsed_is_left_alone_and_holds_up_no_other_host(world, settings):
    settings.write_text('{\n  "model": "opus"\n  "theme": "dark"\n}')
    assert f"{settings}, line 3" in world.cli("install", "claude-code", "gemini-cli", "--yes", status=1)
    assert "hooks" not in settings.read_text()
    assert (world.user_home / ".gemini/settings.json").exists()


def test_with_no_host_nothing_is_written(world):
    assert "No agent was found" in world.cli("install", "--yes", environ={"PATH": "/nowhere"})
    assert list(world.user_home.iterdir()) == [world.project]
    world.cli("install", "emacs", status=2)


def test_doctor_runs_the_hooks_and_tells_the_last_call(world, settings, claude):
    assert [row["fix"] for row in rows(world, "claude-code")] == ["Run: carnet install claude-code"]
    world.cli("install", "--yes")
    claude.prompt("Write the changelog.")
    answered, called = rows(world, "claude-code")
    assert "hooks answer" in answered["text"]
    assert called["text"] == "Last call: 2026-06-02T10:00:00Z."
    assert len(world.listing("list")) == 1


def test_doctor_names_someone_elses_broken_hook(world, settings):
    hook = {"type": "command", "command": "/gone/check.sh"}
    settings.write_text(json.dumps({"hooks": {"PreToolUse": [{"hooks": [hook]}]}}))
    assert "/gone/check.sh does not exist" in world.cli("install", "--yes")
    assert "/gone/check.sh does not exist" in world.cli("doctor", status=1)


def test_doctor_tells_who_this_terminal_is(world, settings):
    assert "counts as human" in rows(world, "terminal")[0]["text"]
    assert "CLAUDECODE" in rows(world, "terminal", environ={"CLAUDECODE": "1"})[0]["text"]


def test_doctor_tells_a_newer_store_from_a_damaged_one(world, settings):
    world.cli("add", "Write the changelog.")
    with closing(sqlite3.connect(world.home.database)) as db:
        db.execute("PRAGMA user_version = 99")
    assert "Upgrade Carnet" in rows(world, "store", status=1)[0]["fix"]
    Path(world.home.database).write_bytes(b"junk" * 2000)
    assert "carnet restore" in rows(world, "store", status=1)[0]["fix"]


def test_doctor_reads_the_projects_file_and_tells_where_secrets_go(world, settings):
    (world.project / ".carnet.toml").write_text('[levels]\n"git.shove" = "critical"\n')
    assert ".carnet.toml, line 2" in rows(world, "project", status=1)[0]["text"]
    assert "keyring" in rows(world, "vault", status=1)[0]["text"]
