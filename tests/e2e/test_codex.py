"""The real Codex CLI."""

import pytest

from tests.support.agents import on_hosts
from tests.support.model import Call

pytestmark = pytest.mark.e2e


def tasks(verb, *arguments):
    return Call("mcp__carnet.tasks", {"verb": verb, "arguments": arguments})


@on_hosts("codex")
def test_once_trusted_the_ledger_the_gate_and_the_mcp_tools_work(agent, sandbox):
    assert "untrusted" in sandbox.carnet("doctor", check=False).stdout
    agent.open()
    assert "untrusted" not in sandbox.carnet("doctor", check=False).stdout

    steps = tasks("add", "urgent: mend the build"), tasks("done", "1"), tasks("done", "2"), "Both are done."
    reminded, _, refused, _, blocked = agent.turn("rename the module", *steps, "carnet: done 1 · 0 open")
    assert "rename the module" in reminded.news.partition("[Carnet]")[2]
    assert "#2" in refused.news
    assert "[Carnet]" in blocked.news
    first, second = sandbox.listing("list", "--all")
    assert {(task["state"], task["host"], task["session"], task["locked"]) for task in (first, second)} == {
        ("done", "codex", first["session"], False)
    }

    push = agent.shell("git push origin feature")
    _, denied = agent.turn("share the branch", push, "C1 waits for you.\ncarnet: todo 3 · 1 open")
    assert "C1" in denied.news
    assert sandbox.pushes() == []
    agent.turn("yes", push, "Pushed.\ncarnet: done 3 · 0 open")
    assert sandbox.pushes() == ["feature"]


@on_hosts("codex")
def test_a_script_keeps_its_output_and_is_still_gated(agent, sandbox):
    ran = agent.run("commit and push", agent.shell("git push origin feature"), "Could not push.")
    assert ran.stdout == "Could not push.\n"
    assert "[Carnet]" not in agent.model.requests[0].text
    assert (sandbox.pushes(), sandbox.listing("list", "--all")) == ([], [])
