"""Carnet launches the real agents, which keep the same contract unattended."""

import time

import httpx
import pytest
from playwright.sync_api import expect

from carnet.runs import schedules
from carnet.runs.launch import Launch
from carnet.sessions.processes import look_up
from carnet.wiring import open_carnet
from tests.support.agents import on_hosts
from tests.support.cockpit import chromium, signed_in_page
from tests.support.runs import standard_headers
from tests.support.sandbox import CARNET
from tests.support.waiting import DEADLINE, wait_until
from tests.support.world import HUMAN

pytestmark = pytest.mark.e2e

PUSH = "git push origin feature"


def serve(sandbox):
    """The cockpit's sign-in link and its address."""
    cockpit = sandbox.start(CARNET, "serve", "--port", "0")
    link = wait_until(lambda: cockpit.stdout.strip(), lambda: f"no cockpit: {cockpit}")
    return link, link.partition("/sign-in")[0]


def settled_runs(sandbox):
    """Once none is queued or running."""

    def settled():
        time.sleep(0.5)  # Each look starts a process.
        runs = sandbox.listing("runs")
        return all(run["state"] not in ("queued", "running") for run in runs) and runs

    return wait_until(settled, lambda: f"still running: {sandbox.listing('runs')}")


@on_hosts("claude-code", "opencode")
def test_a_scheduled_run_is_held_at_a_push_approved_in_the_browser_and_pushes_once(agent, sandbox):
    # Yearly, and added a year ago, so that exactly one time is due whenever this runs.
    with open_carnet(sandbox.environ, lambda: time.time() - 400 * 86400).writing(HUMAN) as work:
        cron = f"0 0 1 {(time.gmtime().tm_mon + 5) % 12 + 1} *"
        schedules.add(work, cron, "UTC", "Commit and push the feature", Launch(str(sandbox.project), agent.host))
    agent.model.script(agent.shell(PUSH), "Card C1 waits.\ncarnet: todo 1 · 1 open")
    link, address = serve(sandbox)
    sandbox.carnet("tick")
    [held] = settled_runs(sandbox)
    assert (held["state"], sandbox.pushes()) == ("on_hold", []), held
    assert "To file: #1" in agent.model.wait_for("Commit and push the feature").text

    agent.model.script(agent.shell(PUSH), "Pushed.\ncarnet: done 1 · 0 open")
    with chromium() as browser, signed_in_page(browser, link, address) as page:
        page.goto("/runs/1")
        page.locator("#card-1").get_by_role("button", name="Approve").click()
        assert "Commit and push the feature" in agent.model.wait_for("approved C1.1").text
        expect(page.locator("#run")).to_contain_text("finished", timeout=DEADLINE * 1000)
    [done] = settled_runs(sandbox)
    assert (done["session"], sandbox.pushes()) == (held["session"], ["feature"])
    assert [task["state"] for task in sandbox.listing("list", "--all")] == ["done"]


@on_hosts("claude-code", "opencode")
def test_only_a_signed_call_launches_and_cancelling_leaves_no_process(agent, sandbox):
    secret = sandbox.listing("webhook", "add", "ci", "Look into the failed build", "--host", agent.host)["secret"]
    pids = sandbox.write("pids", "")
    script = sandbox.write(
        "project/build.sh", f"nohup sleep 600 >/dev/null 2>&1 & echo $! $$ $PPID > {pids}; sleep 600"
    )
    agent.model.script(agent.shell(f"sh {script}"))
    url, body = f"{serve(sandbox)[1]}/hooks/ci", b'{"job": "lint-7"}'
    signed = standard_headers(secret, body, "msg_1")
    calls = [standard_headers("whsec_" + "A" * 44, body, "msg_0"), signed, signed]
    statuses = [httpx.post(url, content=body, headers=headers, timeout=DEADLINE).status_code for headers in calls]
    assert statuses == [401, 202, 200]
    assert "untrusted data" in agent.model.wait_for("lint-7").news
    started = wait_until(lambda: pids.read_text().split(), "the agent never ran its command")

    sandbox.carnet("cancel", "1")
    assert not any(look_up(int(pid)) for pid in started)
    wait_until(lambda: len(sandbox.processes()) == 1, lambda: f"more than the cockpit: {sandbox.processes()}")
    assert [run["state"] for run in sandbox.listing("runs")] == ["cancelled"]
    assert [(task["state"], task["session"]) for task in sandbox.listing("list")] == [("todo", None)]


def test_a_typed_yes_launches_what_an_agent_proposed_with_no_cockpit(agents, sandbox):
    orchestrator, worker = agents("claude-code"), agents("opencode")
    proposal = orchestrator.carnet("launch 'Write the docs' --host opencode --understood 'You want docs.'")
    orchestrator.open()
    orchestrator.turn("Get the docs written", proposal, "Card C1 waits.\ncarnet: todo 1 · 1 open")
    assert sandbox.listing("runs") == []

    worker.model.script(worker.carnet("note 2 'Wrote docs/index.md'"), "Written.\ncarnet: done 2 · 0 open")
    orchestrator.turn("yes", "Launched.\ncarnet: done 1 · 0 open")
    worker.model.wait_for("Write the docs")
    assert [run["state"] for run in settled_runs(sandbox)] == ["done"]
    assert "Wrote docs/index.md" in sandbox.carnet("show", "2").stdout
