"""The whole loop: a real agent in its terminal, and the person in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.support.agents import on_hosts

pytestmark = pytest.mark.e2e

PUSH = "git push origin feature"


@on_hosts("claude-code", "opencode")
def test_a_click_sets_the_priority_and_another_wakes_the_agent_to_push(agent, sandbox, cockpit):
    cockpit.goto("/board")
    agent.open()
    agent.turn("Finish the feature", "carnet: todo 1 · 1 open")
    task = cockpit.locator("#column-todo #task-1")
    expect(task).to_contain_text("Finish the feature")

    with cockpit.expect_response(lambda response: response.request.method == "POST"):
        task.locator("select[name=priority]").select_option("1")
    reminded, _ = agent.turn("continue", agent.shell(PUSH), "Card C1 waits.\ncarnet: 1 open")
    assert '#1 [P1 locked, todo] "Finish the feature"' in reminded.text
    assert sandbox.pushes() == []

    agent.model.script(agent.shell(PUSH), "It is pushed.\ncarnet: done 1 · 0 open")
    cockpit.goto("/threads/1")
    cockpit.locator("#card-1").get_by_role("button", name="Approve").click()
    agent.model.wait_for("approved C1.1")
    expect(cockpit.get_by_text("It is pushed.")).to_be_visible()
    assert sandbox.pushes() == ["feature"]

    agent.model.script("The notes are written.\ncarnet: done 2 · 0 open")
    cockpit.locator("#composer textarea").fill("Write the release notes")
    cockpit.locator("#composer").get_by_role("button", name="Send").click()
    agent.model.wait_for("Write the release notes")
    expect(cockpit.get_by_text("The notes are written.")).to_be_visible()
    assert [task["resolution"] for task in sandbox.listing("list", "--all")] == ["finished", "finished"]


@on_hosts("claude-code", "opencode")
def test_a_dialog_is_answered_from_the_cockpit_then_by_the_pilot(agent, sandbox, cockpit):
    sandbox.carnet("pilot", "add", "--words", "licence", "--answer", "Apache, as always")
    terminal = agent.open()
    agent.model.script(
        agent.ask("Which database?", "SQLite", "Postgres"),
        agent.ask("Which licence?", "MIT", "GPL"),
        "carnet: done 1 · 0 open",
    )
    agent.send("Set up the project")
    terminal.wait_for("Which database?")
    cockpit.goto("/threads/1")
    cockpit.locator("#question-1").get_by_role("button", name="Postgres").click()
    assert "SQLite" not in agent.model.wait_for("Postgres").news

    expect(cockpit.locator("#question-2")).to_contain_text("Which licence?")
    assert len(agent.model.requests) == 2  # The pilot keeps out of it while the person is there.
    sandbox.carnet("away")
    agent.model.wait_for("Apache, as always")
    agent.finish()
    assert "Apache, as always" in sandbox.carnet("back").stdout
    assert [row for row in sandbox.listing("inbox") if row["section"] == "needs_you"] == []
