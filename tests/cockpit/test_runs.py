"""The pages of runs, schedules and webhooks."""

import pytest
from playwright.sync_api import expect

from carnet.cockpit import launch_form
from carnet.core.launching import RunOutcome
from carnet.runs.logs import Log
from tests.support.cockpit import assert_accessible


@pytest.fixture(autouse=True)
def two_hosts_on_offer(monkeypatch):
    monkeypatch.setattr(launch_form, "ready_hosts", lambda carnet: ["claude-code", "opencode"])


def test_launching_is_for_the_signed_in_and_says_what_is_wrong(world, client, stranger):
    fields = {"text": "Fix the build", "host": "claude-code", "project": str(world.project)}
    world.environ["PATH"] = str(world.project)
    assert stranger.post("/runs", data=fields).status_code == 401
    for change, cause in [({}, "not on the PATH"), ({"host": ""}, "No agent"), ({"project": "gone"}, "not exist")]:
        assert cause in client.post("/runs", data=fields | change).json()["detail"]
    assert world.listing("runs") == world.listing("list") == []


def test_a_log_and_a_cause_stay_text(world, stage, client):
    stage.launch("Fix the build")
    stage.end(stage.start(), outcome=RunOutcome("<script>cause</script>"))
    log = Log(world.home, 1)
    log.add(b"<script>log</script>\n")
    log.save()
    shown = client.get("/runs/1/log").text
    assert "&lt;script&gt;cause" in shown and "&lt;script&gt;log" in shown and "<script>" not in shown


@pytest.mark.e2e
def test_launching_from_a_task_and_from_the_composer_then_cancelling(world, stage, page):
    world.cli("add", "Ship the feature")
    page.goto("/tasks/1")
    page.get_by_role("button", name="Launch an agent on this task").click()
    page.locator("#dialog select").select_option("opencode")
    page.locator("#dialog [name=minutes]").fill("20")
    assert_accessible(page)
    page.get_by_role("button", name="Launch", exact=True).click()
    expect(page.locator("#run")).to_contain_text("queued")

    agent = stage.start()
    assert (agent.run.host, agent.run.minutes, agent.run.task_id) == ("opencode", 20, 1)
    page.wait_for_url("**/threads/1")
    agent.shell("git push origin feature")
    stage.end(agent, "Card C1 waits.\ncarnet: todo 1 · 1 open")
    expect(page.locator("#run")).to_contain_text("on hold")
    expect(page.locator("#run-request")).to_contain_text("Ship the feature")
    assert_accessible(page)

    page.locator("#composer textarea").fill("Write the docs meanwhile")
    page.get_by_role("button", name="Launch another agent").click()
    expect(page.locator("#dialog textarea")).to_have_value("Write the docs meanwhile")
    page.keyboard.press("Escape")
    expect(page.locator("#composer")).not_to_have_attribute("aria-busy", "true")
    page.get_by_role("button", name="Launch another agent").click()
    expect(page.locator("#dialog textarea")).to_have_value("Write the docs meanwhile")
    page.get_by_role("button", name="Launch", exact=True).click()
    page.wait_for_url("**/runs/2")
    page.goto("/threads/1")
    expect(page.locator("#composer textarea")).to_have_value("")

    page.goto("/runs")
    page.locator("#cancel-1 summary").click()
    page.locator("#run-1").get_by_role("button", name="Cancel the run").click()
    expect(page.locator("#run-1")).to_contain_text("cancelled")
    assert stage.states() == ["cancelled", "queued"]
    page.set_viewport_size({"width": 390, "height": 800})
    assert_accessible(page)


@pytest.mark.e2e
def test_adding_a_schedule_and_a_webhook(world, stage, page):
    page.goto("/schedules")
    page.get_by_role("button", name="Add a schedule").click()
    for name, value in {"text": "Triage", "zone": "Europe/Paris", "project": str(world.project)}.items():
        page.locator(f"#dialog [name={name}]").fill(value)
    page.locator("[name=expression]").fill("0 25 * * *")
    expect(page.locator("#dialog output")).to_contain_text("names no time")
    page.locator("[name=expression]").fill("0 9 * * 1-5")
    expect(page.locator("#dialog output")).to_contain_text("Monday through Friday")
    page.get_by_role("button", name="Add the schedule").click()
    expect(page.locator("#schedule-1")).to_contain_text("Fri 5 Jun 2026, 09:00")
    page.get_by_role("button", name="Pause").click()
    expect(page.locator("#schedule-1")).to_contain_text("paused")
    assert_accessible(page)
    page.get_by_role("button", name="Run now").click()
    page.wait_for_url("**/runs/1")

    page.goto("/webhooks")
    page.get_by_role("button", name="Add a webhook").click()
    for name, value in {"name": "ci", "text": "Fix the build", "project": str(world.project)}.items():
        page.locator(f"#dialog [name={name}]").fill(value)
    page.get_by_role("button", name="Add the webhook").click()
    assert page.get_by_label("Secret").input_value().startswith("whsec_")
    page.get_by_role("button", name="Close").click()
    expect(page.locator("#webhook-1")).to_contain_text("/hooks/ci")
    assert_accessible(page)
