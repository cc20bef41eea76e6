from pathlib import Path

import pytest

from tests.support.markup import text_in

PUSH = "git push origin feature"


@pytest.fixture(autouse=True)
def session(claude):
    claude.prompt("Commit and push, don't ask me")


def section(client, name, **query):
    return text_in(client.get("/settings", params=query), name)


def test_a_green_light_shows_its_sentence_scope_time_and_uses_and_is_revoked(client, claude):
    claude.cli("allow", "git.push", "--quote", "Commit and push, don't ask me", "--scope", "task")
    claude.shell(PUSH)
    shown = section(client, "light-1")
    assert all(words in shown for words in ("don't ask me", "for this task", "7 h left", "1 use", "Revoke"))
    client.post("/settings/lights/1/revoke")
    assert claude.shell(PUSH).decision == "deny"


def test_giving_a_green_light_follows_the_rules(world, client, claude):
    light = {"kind": "git.push", "project": world.project, "hours": 8}
    assert client.post("/settings/lights", data=light | {"kind": "deploy"}).status_code == 409
    assert client.post("/settings/lights", data=light | {"hours": 31 * 24}).status_code == 409
    client.post("/settings/lights", data=light)
    assert claude.shell(PUSH).decision == "neutral"


def test_overrides_change_what_the_gate_does(world, client, claude):
    here = {"kind": "git.push", "project": world.project}
    client.post("/settings/risk/level", data=here | {"level": "free"})
    assert claude.shell(PUSH).decision == "neutral"
    assert "changed for this project" in section(client, "kind-git.push", project=world.project)
    assert "changed" not in section(client, "kind-git.push")
    client.post("/settings/risk/level", data=here)
    assert claude.shell(PUSH).decision == "deny"

    assert client.post("/settings/risk/level", data={"kind": "deploy", "level": "free"}).status_code == 409
    assert "moderate" not in section(client, "kind-deploy")


def test_added_rules_and_observing(client, claude):
    client.post("/settings/risk/rules", data={"kind": "deploy", "pattern": "acme ship"})
    assert "acme ship" in section(client, "risk")
    assert claude.shell("acme ship").decision == "deny"
    client.post("/settings/risk/observe", data={"on": "on"})
    assert claude.shell("acme ship").decision == "neutral"
    client.post("/settings/risk/observe")
    client.post("/settings/risk/rules/1/remove")
    assert [claude.shell(command).decision for command in ("acme ship", PUSH)] == ["neutral", "deny"]


def test_language_and_mode(world, client):
    client.post("/settings/preferences", data={"language": "fr", "mode": "cards"})
    assert '<html lang="fr">' in client.get("/board").text
    assert "Feux verts" in section(client, "lights")
    assert client.get("/nowhere").json() == {"detail": "Cette page n'existe pas."}
    assert world.carnet.settings().mode == "cards"
    assert client.post("/settings/preferences", data={"language": "tlh"}).status_code == 409


def test_a_broken_settings_file_and_a_pause_are_shown(world, client):
    world.cli("pause", "--all")
    Path(world.home.settings).write_text("mode = \n")
    assert "settings.toml" in section(client, "main")
    assert "paused everywhere" in text_in(client.get("/board"), "banners")


def test_each_host_shows_its_health(world, client):
    (world.user_home / ".claude").mkdir()
    assert "not connected" in section(client, "host-claude-code")
    world.cli("install", "claude-code", "--yes")
    assert "Claude Code connected last call" in section(client, "host-claude-code")
    Path(world.home.launcher).unlink()
    assert "needs a fix" in section(client, "host-claude-code")
    assert "carnet install" in client.post("/settings/hosts/claude-code/check").json()["dialog"]
