"""The real Gemini CLI."""

import pytest

from tests.support.agents import on_hosts

pytestmark = pytest.mark.e2e


@on_hosts("gemini-cli")
def test_the_ledger_and_the_gate_in_the_terminal(agent, sandbox):
    agent.open()

    # The agent's command passes with no prompt, and finds its session although no variable names it.
    add = agent.shell(f"{sandbox.carnet_home}/bin/carnet add 'update the changelog'")
    reminded, _, blocked = agent.turn("rename the module", add, "Renamed.", "carnet: done 1 · 1 open")
    assert "rename the module" in reminded.news.partition("[Carnet]")[2]
    assert "[Carnet]" in blocked.news
    # The block came back as a prompt, which made no task.
    added, asked = sorted(sandbox.listing("list", "--all"), key=lambda task: -task["id"])
    assert (asked["state"], added["host"], added["session"]) == ("done", "gemini-cli", asked["session"])

    push = agent.shell("git push origin feature")
    _, denied = agent.turn("share the branch", push, "C1 waits for you.\ncarnet: todo 3 · 2 open")
    assert "C1" in denied.news
    assert sandbox.pushes() == []
    agent.turn("yes", push, "Pushed.\ncarnet: done 3 · 1 open")
    assert sandbox.pushes() == ["feature"]


@on_hosts("gemini-cli")
def test_a_script_keeps_its_output_and_is_still_gated(agent, sandbox):
    agent.model.script(agent.shell("git push origin feature"), "Could not push.")
    ran = sandbox.run("gemini", stdin="commit and push")
    assert ran.stdout.strip() == "Could not push."
    assert "[Carnet]" not in agent.model.requests[0].text
    assert (sandbox.pushes(), sandbox.listing("list", "--all")) == ([], [])
