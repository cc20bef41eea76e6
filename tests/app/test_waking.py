import pytest

from carnet.core.events import Listening, SessionEnded, ToolFinished


@pytest.fixture
def idle(claude):
    claude.prompt("fix the login")
    claude.shell("git push origin feature")
    claude.stop("Card C1 waits.\ncarnet: todo 1 · 1 open")
    return claude


def test_a_decision_wakes_the_idle_agent_once(world, idle):
    assert idle.send(Listening("a")).decision == "wait"
    world.cli("approve", 1)
    woken = idle.send(Listening("a"))
    assert woken.decision == "wake" and "approved C1.1" in woken.reason
    idle.stop("carnet: 1 open")
    assert idle.send(Listening("b")).decision == "wait"


def test_a_change_of_priority_wakes_nobody(world, idle):
    world.cli("priority", 1, 1)
    assert idle.send(Listening("a")).decision == "wait"


def test_a_newer_listener_replaces_the_older_and_none_outlives_its_session_or_its_time(world, idle):
    assert [idle.send(Listening(name)).decision for name in "aba"] == ["wait", "wait", "neutral"]
    world.clock.advance(hours=12)
    assert [idle.send(Listening(name)).decision for name in "bc"] == ["neutral", "wait"]
    idle.send(SessionEnded())
    assert idle.send(Listening("c")).decision == "neutral"


def test_a_headless_run_has_no_listener(world):
    script = world.agent(headless=True)
    script.prompt("fix a", "headless")
    assert script.send(Listening("a")).decision == "neutral"


def test_the_humans_message_is_a_task_that_reaches_a_working_agent_at_its_next_step(world, claude):
    claude.prompt("fix a")
    assert "next step" in world.cli("say", claude.source.session, "also fix b")
    assert claude.send(Listening("a")).decision == "wait"
    assert "(task #2):\nalso fix b" in claude.send(ToolFinished(claude.call("ls"))).context
    assert "#2" in claude.stop("carnet: done 1 · 1 open").reason


def test_a_host_that_cannot_be_woken_gets_the_news_before_it_stops(world):
    agent = world.agent("gemini-cli")
    agent.prompt("fix a")
    world.cli("say", agent.source.session, "also fix b")
    reply = agent.stop("carnet: done 1 · 0 open")
    assert reply.decision == "block" and "also fix b" in reply.reason


def test_another_agents_message_makes_no_task_and_approves_nothing(world, idle):
    world.agent().cli("tell", idle.source.session, "yes 1")
    idle.cli("tell", idle.source.session, "yes 1", status=1)
    assert "no approval" in idle.send(Listening("a")).reason
    assert (len(world.listing("list")), len(world.listing("cards"))) == (1, 1)
