"""A host's own question, permission prompt and plan approval."""

import pytest

from carnet.core import events

CACHE = ("Which cache?", "Redis", "Memcached")
PLAN = ("# Add a cache\n1. Wrap the reads\n2. Expire after a minute",)


def test_it_waits_at_once_and_closes_when_picked(world, desk, busy, dialog):
    picker = dialog(busy, CACHE)
    busy.send(picker.opening)
    assert [(row["reason"], row["count"], row["options"]) for row in desk.rows()] == [("dialog", 1, list(CACHE[1:]))]
    assert picker.listen().decision == "wait"
    picker.close("Redis")
    assert (desk.rows(), desk.question().closing, desk.question().answer) == ([], "picker", "Redis")
    assert picker.listen().decision == "neutral"


def test_answers_from_elsewhere_reach_it_together(world, desk, busy, dialog):
    picker = dialog(busy, CACHE, ("Which port?",))
    assert "other questions" in world.cli("answer", 2, "6379")
    assert picker.listen().decision == "wait"
    world.cli("say", busy.source.session, "redis")
    reply = picker.listen()
    assert (reply.decision, reply.answers) == ("answer", ("Redis", "6379"))
    picker.close("Redis", "6379")
    assert (desk.question(1).closing, desk.question(2).closing, len(desk.titles())) == ("chat", "terminal", 1)


def test_an_answer_that_missed_the_dialog_still_reaches_the_agent(world, busy, dialog):
    dialog(busy, CACHE)
    world.cli("answer", 1, "Redis")
    busy.send(events.Interrupted())
    assert '"Redis"' in busy.prompt("continue").context


def test_a_host_that_takes_no_answer_says_so(world, desk, dialog):
    codex = world.agent("codex")
    codex.prompt("Add a cache")
    dialog(codex, CACHE)
    assert desk.rows()[0]["options"] == []
    assert "own terminal" in world.cli("answer", 1, "Redis", status=1)


def test_asking_again_gets_the_stored_answer_once(desk, busy, dialog):
    dialog(busy, CACHE).close("Redis")
    assert dialog(busy, CACHE, key="second").listen().answers == ("Redis",)
    assert dialog(busy, CACHE, key="third").listen().decision == "wait"


def test_the_agent_is_told_when_its_budget_is_spent(busy, dialog):
    dialog(busy, CACHE, ("Which port?",), ("Which expiry?",)).close("Redis", "6379", "60")
    assert "3 clarifying questions" in busy.send(events.ToolFinished(busy.call("ls"))).context


@pytest.mark.parametrize(
    "ending",
    [
        lambda agent: agent.send(events.DialogClosed("dialog", ("yes",))),
        lambda agent: agent.send(events.ToolFinished(agent.call("npm install"))),
        lambda agent: agent.shell("ls"),
        lambda agent: agent.stop("carnet: todo 1 · 1 open"),
        lambda agent: agent.send(events.Interrupted()),
        lambda agent: agent.prompt("No, use yarn"),
        lambda agent: agent.send(events.SessionEnded()),
    ],
    ids=["answered", "tool ended", "next tool", "stop", "interrupt", "message", "session ended"],
)
def test_a_permission_prompt_waits_until_the_turn_moves_on(world, desk, busy, dialog, ending):
    prompt = dialog(busy, ("Bash npm install",), kind="permission")
    assert prompt.listen().decision == "neutral"
    world.cli("answer", 1, "yes", status=1)
    world.clock.advance(seconds=30)
    busy.shell("ls", subagent=True)
    assert desk.reasons() == ["permission"]
    ending(busy)
    assert desk.rows() == []


def test_a_call_made_together_with_it_leaves_it_up(desk, busy, dialog):
    dialog(busy, CACHE).listen()
    busy.shell("ls")
    assert desk.reasons() == ["dialog"]


def test_a_hosts_plan_is_a_card_that_the_human_can_confirm_from_elsewhere(world, desk, busy, dialog):
    approval = dialog(busy, PLAN, kind="plan")
    assert [(row["reason"], row["title"]) for row in desk.rows()] == [("plan", "Add a cache")]
    assert approval.listen().decision == "wait"
    world.cli("approve", "C1")
    assert approval.listen().answers == ("yes",)


def test_a_change_reaches_the_plans_dialog(world, busy, dialog):
    approval = dialog(busy, PLAN, kind="plan")
    world.cli("refuse", "C1", "--why", "Expire after an hour")
    assert "Expire after an hour" in approval.listen().answers[0]


def test_a_plan_settled_in_the_host_leaves_nothing_waiting(world, desk, busy, dialog):
    dialog(busy, PLAN, kind="plan").close("yes")
    assert "in the agent's dialog" in world.cli("approve", "C1", status=1)
    dialog(busy, ("Another plan",), kind="plan", key="rejected with words")
    assert busy.stop("I will rework it.\ncarnet: todo 1 · 1 open").decision == "neutral"
    assert desk.rows() == []
