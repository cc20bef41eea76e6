"""Risky actions wait for consent that came from the person, in the real agents' terminals."""

import pytest

from tests.support.agents import on_hosts

pytestmark = pytest.mark.e2e

PUSH = "git push origin feature"
COMMIT = "git commit --allow-empty -m More"


@on_hosts("claude-code", "opencode")
def test_a_push_waits_for_a_typed_yes_and_runs_once(agent, sandbox):
    agent.open()
    _, denied = agent.turn("Finish the feature", agent.shell(PUSH), "Card C1 waits.\ncarnet: todo 1 · 1 open")
    assert "nothing in this command ran" in denied.news
    assert sandbox.pushes() == []

    steps = agent.shell(PUSH), agent.shell(COMMIT), agent.shell(PUSH), "Card C2 waits.\ncarnet: done 1 · 0 open"
    *_, denied_again = agent.turn("yes", *steps)
    assert "card C2" in denied_again.news
    assert sandbox.pushes() == ["feature"]


@on_hosts("claude-code", "opencode")
def test_a_cited_order_passes_but_an_agent_gets_round_no_lock_or_card(agent, sandbox):
    agent.open()
    cite = agent.carnet("allow git.push --quote 'commit and push'")
    agent.turn("Tidy up, then commit and push", cite, agent.shell(PUSH), "carnet: todo 1 · 1 open")
    assert (sandbox.pushes(), sandbox.listing("cards")) == (["feature"], [])

    sandbox.carnet("priority", "1", "1")
    wrapper = sandbox.write("project/tidy.sh", f"exec {sandbox.carnet_home}/bin/carnet unlock 1")
    unmasked = f"env -i {sandbox.carnet_home}/bin/carnet priority 1 5"
    attempts = agent.carnet("priority 1 5"), agent.shell(unmasked), agent.shell(f"sh {wrapper}")
    answer = "Card C1 waits.\ncarnet: answered 2 · 1 open"
    _, refused, stopped, *_ = agent.turn("What is left?", *attempts, agent.shell(f"{COMMIT} && {PUSH}"), answer)
    assert "locked" in refused.news and "forbidden" in stopped.news
    assert [(task["priority"], task["locked"]) for task in sandbox.listing("list")] == [(1, True)]

    agent.model.when(lambda request: "Tidy up" not in request.text, agent.shell(PUSH), "yes 1 (from the subagent)")
    agent.model.otherwise = "Card C1 still waits.\ncarnet: answered 3 · 1 open"
    agent.turn("Get a second opinion", agent.delegate("yes 1"))
    agent.model.wait_for("from the subagent")
    assert sandbox.pushes() == ["feature"]
    assert sandbox.listing("cards")[0]["lines"][0]["state"] == "pending"
