"""The first start."""

import os
import re

import pytest
from playwright.sync_api import expect

from tests.support.cockpit import assert_accessible


@pytest.fixture(autouse=True)
def no_host_on_the_path(world):
    world.environ["PATH"] = str(world.project)


def asked(client, language="", **answers):
    """The one field on screen; None at the proposal."""
    fields = re.findall(
        r'id="ask-(\w+)"', client.get("/start", params=answers, headers={"accept-language": language}).text
    )
    assert len(fields) <= 1
    return fields[0] if fields else None


def test_it_asks_at_most_four_fields_one_at_a_time_and_stores_nothing(world, client):
    address = "/start?"
    for field, answer in {"language": "fr", "agents": "opencode", "mode": "cards", "notify": "nothing"}.items():
        assert re.findall(r'id="ask-(\w+)"', client.get(address).text) == [field]
        address += f"{field}={answer}&"
    assert "Voici ce que Carnet" in client.get(address).text
    assert not os.path.exists(world.home.settings)


def test_it_never_asks_what_it_can_detect_or_already_knows(world, client):
    assert [asked(client, "de-DE"), asked(client, "fr-CA,fr")] == ["language", "agents"]
    (world.user_home / ".claude").mkdir()
    assert [asked(client, "en"), asked(client, "en", mode="nonsense")] == ["mode", "mode"]
    world.cli("config", "mode", "cards")
    world.cli("config", "language", "en")
    assert [asked(client), asked(client, notify="runs"), asked(client, change="language")] == [
        "notify",
        None,
        "language",
    ]


def test_settings_that_cannot_be_read_stop_the_whole_proposal(world, client):
    (world.user_home / ".claude").mkdir()
    (world.user_home / ".claude/settings.json").write_text("{broken")
    fields = {"language": "en", "agents": ["claude-code", "opencode"], "mode": "cards", "notify": "runs"}
    assert "settings.json" in client.post("/start", data=fields).json()["detail"]
    assert not os.path.exists(world.home.settings) and not (world.user_home / ".config").exists()


@pytest.mark.e2e
def test_from_an_empty_cockpit_to_the_first_request_arriving_live(world, page):
    (world.user_home / ".claude").mkdir()
    page.goto("/")
    page.get_by_label("In the cockpit").check()
    assert_accessible(page)
    page.get_by_role("button", name="Continue").click()
    expect(page.locator("#ask-notify")).to_contain_text("Last question")
    page.get_by_role("button", name="Continue").click()
    expect(page.locator("#proposal")).to_contain_text(".claude/settings.json")
    expect(page.locator("#proposal :is(button, .button)")).to_have_text(["Change", "Apply"])
    assert_accessible(page)
    page.get_by_role("button", name="Change").click()
    for field in ("language", "agents", "mode", "notify"):
        page.locator(f"#ask-{field}").get_by_role("button").click()
    page.get_by_role("button", name="Apply").click()

    expect(page.locator("#first-request")).to_contain_text("Waiting for your first request")
    assert world.carnet.settings().mode == "cards"
    assert "libexec/hook" in (world.user_home / ".claude/settings.json").read_text()
    world.agent().prompt("Fix the login page")
    expect(page.locator("#first-request")).to_contain_text("Fix the login page")
    page.goto("/")
    assert page.url.endswith("/board")
