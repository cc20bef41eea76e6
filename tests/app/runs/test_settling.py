"""A run's life: its task, its holds, and how it ends."""

import pytest

from carnet.app.runs.dispatching import dispatch
from carnet.core.events import SessionEnded, SessionStarted
from carnet.core.launching import RunOutcome

PUSH = "git push origin feature"


def held_on_a_card(stage):
    stage.launch("Ship the feature")
    agent = stage.start()
    assert agent.shell(PUSH).decision == "deny"
    assert stage.end(agent, "Card C1 waits.\ncarnet: todo 1 · 1 open").state == "on_hold"
    return agent


def test_a_launch_reuses_its_task_and_the_stop_check_applies(world, stage):
    world.cli("add", "Fix the login page")
    world.cli("launch", "#1", "--host", "opencode")
    agent = stage.start()
    assert "To file: #1" in agent.reminder
    assert "Not filed yet: #1" in agent.stop("All good.").reason
    assert stage.end(agent, "carnet: done 1 · 0 open").state == "done"
    assert [(task["id"], task["state"], task["host"]) for task in world.listing("list", "--all")] == [
        (1, "done", "opencode")
    ]
    assert agent.session.ended_at is not None


def test_a_card_holds_the_run_and_its_approval_resumes_the_same_session(world, stage):
    first = held_on_a_card(stage)
    first.send(SessionEnded())
    world.clock.advance(days=2)
    [run] = world.listing("runs")
    assert (run["state"], run["cause"]) == ("on_hold", "Card C1 waits for you.")
    assert world.listing("list")[0]["session"] == "run-1"

    stage.spawned.clear()
    world.cli("approve", "C1")
    assert stage.states() == ["queued"] and stage.spawned
    agent = stage.start()
    assert agent.run.session_id == first.session.id
    assert "approved C1.1" in agent.reminder
    assert [agent.shell(PUSH).decision, agent.shell(PUSH).decision] == ["allow", "deny"]


@pytest.mark.parametrize("origin", ["human", "unverified", "headless"])
def test_a_prompt_in_a_run_never_consents(world, stage, origin):
    stage.launch("Commit and push")
    agent = stage.start()
    agent.cli("allow", "git.push", "--quote", "Commit and push", status=1)
    agent.shell(PUSH)
    agent.stop("Card C1 waits.\ncarnet: todo 1 · 1 open")
    agent.prompt("yes 1", origin)
    assert agent.shell(PUSH).decision == "deny"
    assert len(world.listing("list", "--all")) == 1


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("carnet: blocked 1 (needs the staging key) · 1 open", "#1 is blocked: needs the staging key"),
        ("Should I use Postgres or SQLite?\ncarnet: todo 1 · 1 open", "It asks: Should I use Postgres or SQLite?"),
    ],
)
def test_a_blocked_task_or_a_question_holds_the_run_until_a_reply(world, stage, answer, cause):
    stage.launch("Set up the database")
    stage.end(stage.start(), answer)
    assert [(run["state"], run["cause"]) for run in world.listing("runs")] == [("on_hold", cause)]
    assert [row["section"] for row in world.listing("inbox")] == ["needs_you"]
    world.cli("say", "run-1", "Use SQLite")
    assert "Use SQLite" in stage.start().reminder


def test_a_request_for_a_secret_holds_the_run_until_it_is_given(world, stage):
    stage.launch("Call the billing API")
    agent = stage.start()
    agent.cli("secret", "ask", "BILLING_KEY")
    assert stage.end(agent, "I need the key.\ncarnet: todo 1 · 1 open").state == "on_hold"
    world.cli("secret", "set", "BILLING_KEY", stdin="a-dummy-value\n")
    assert "BILLING_KEY" in stage.start().reminder


def test_a_run_is_reminded_of_the_memories_that_bear_on_its_task(world, stage):
    world.cli("remember", "The staging database listens on port 5433")
    stage.launch("Migrate the staging database")
    assert "port 5433" in stage.start().reminder


def test_a_decision_that_comes_as_the_agent_leaves_is_not_lost(world, stage):
    stage.launch("Ship the feature")
    agent = stage.start()
    agent.shell(PUSH)
    agent.stop("Card C1 waits.\ncarnet: todo 1 · 1 open")
    world.cli("approve", "1")
    assert stage.claim() is None  # One process at a time for a session.
    stage.end(agent)
    assert "approved C1.1" in stage.start().reminder


def test_a_hold_ends_when_its_card_expires(world, stage):
    held_on_a_card(stage)
    world.clock.advance(days=8)
    dispatch(world.carnet)
    [run] = world.listing("runs")
    assert run["state"] == "done" and "expired" in run["cause"]
    assert world.listing("list")[0]["session"] is None


def test_a_host_that_fails_before_reading_its_news_is_not_resumed_for_ever(world, stage):
    agent = held_on_a_card(stage)
    world.cli("approve", "1")
    agent.run = stage.claim()
    stage.end(agent, outcome=RunOutcome("No conversation found"))
    assert stage.claim() is None and stage.states() == ["failed"]


def test_only_the_humans_reply_brings_back_a_run_that_is_over(world, stage, claude):
    stage.launch("Write the changelog")
    stage.end(stage.start(), "carnet: done 1 · 0 open")
    claude.prompt("Look after the others")
    claude.cli("tell", "run-1", "Do more")
    world.cli("reopen", "1")
    assert stage.claim() is None
    world.cli("say", "run-1", "Add the dates too")
    assert "Add the dates too" in stage.start().reminder


def test_cancelling_a_held_run_withdraws_its_card_and_frees_its_task(world, stage):
    held_on_a_card(stage)
    world.cli("cancel", "R1")
    assert (stage.states(), world.listing("cards"), world.listing("inbox")) == (["cancelled"], [], [])
    assert [(task["state"], task["session"]) for task in world.listing("list")] == [("todo", None)]
    assert "already over" in world.cli("cancel", "1", status=1)


@pytest.mark.parametrize("answer", ["carnet: blocked 1 (no key) · 1 open", "Which one?\ncarnet: todo 1 · 1 open"])
def test_a_cancelled_run_leaves_nothing_waiting(world, stage, answer):
    stage.launch("Set up the database")
    stage.end(stage.start(), answer)
    world.cli("cancel", "1")
    world.clock.advance(hours=1)
    assert (world.listing("inbox"), world.listing("list")[0]["state"]) == ([], "todo")


def test_a_task_that_waits_for_its_run_is_no_longer_blocked_or_forgotten(world, stage, claude):
    claude.prompt("Set up the database")
    claude.stop("carnet: blocked 1 (no key) · 1 open")
    claude.send(SessionEnded())
    stage.launch(1)
    assert (world.listing("inbox"), world.listing("list")[0]["state"]) == ([], "todo")


def test_a_failure_is_an_error_with_its_cause_and_gives_the_task_back(world, stage):
    stage.launch("Fix the build")
    stage.end(stage.start(), outcome=RunOutcome("API Error: 500"))
    [error] = world.listing("inbox")
    assert error["section"] == "errors" and "Fix the build" in error["title"] and "API Error: 500" in error["title"]
    assert [(task["state"], task["session"]) for task in world.listing("list")] == [("todo", None)]


def test_a_host_that_called_no_hook_has_failed(world, stage):
    stage.launch("Fix the build")
    silent = world.agent()
    silent.run = stage.claim()
    assert "none of Carnet's hooks" in stage.end(silent).cause


@pytest.mark.parametrize("closing", ["answered 1 · 0 open", "done 1 · 0 open", "todo 1 · 1 open"])
def test_a_run_with_nothing_to_do_raises_nothing(world, stage, closing):
    world.cli("schedule", "add", "0 * * * *", "Triage the new issues", "--host", "claude-code")
    world.clock.advance(hours=1)
    world.cli("tick")
    assert stage.end(stage.start(), f"Nothing to do.\ncarnet: {closing}").state == "nothing_to_do"
    assert world.listing("inbox") == world.listing("list") == []


@pytest.mark.parametrize(("closing", "state"), [("", "done"), ("carnet: todo 1 · 1 open", "todo")])
def test_the_persons_own_task_stays_open_after_nothing_to_do_only_if_the_agent_says_so(world, stage, closing, state):
    stage.launch("Check the links")
    agent = stage.start()
    for _ in range(3):
        agent.stop(f"Nothing to do.\n{closing}")
    assert stage.end(agent).state == "nothing_to_do"
    assert (world.listing("inbox"), world.task(1).state) == ([], state)


def test_a_nested_host_does_not_take_the_run_over(world, stage):
    stage.launch("Fix the build")
    agent = stage.start()
    for host in ("claude-code", "opencode"):
        nested = world.agent(host, headless=True)
        nested.environ = agent.environ
        assert nested.prompt("Review this", "headless").context == ""
        assert nested.session.run_id is None
    assert world.listing("runs")[0]["session"] == world.listing("list")[0]["session"] == "run-1"


@pytest.mark.parametrize("value", ["", "x", "-1", "²", "9" * 5000, "7"])
def test_a_variable_that_names_no_run_is_ignored(claude, value):
    claude.environ["CARNET_RUN"] = value
    assert "#1" in claude.prompt("Fix the build").context


def test_a_session_that_the_person_takes_over_ends_its_run_and_keeps_its_card(world, stage):
    held_on_a_card(stage)
    world.agent("claude-code", "run-1").send(SessionStarted("resume"))
    dispatch(world.carnet)
    assert stage.states() == ["done"]
    assert world.listing("list")[0]["session"] == world.listing("cards")[0]["session"] == "run-1"


def test_deleting_the_task_erases_the_runs_words(world, stage):
    stage.launch("Rename the zebra module")
    stage.end(stage.start(), "The zebra is renamed.\ncarnet: blocked 1 (zebra is locked) · 1 open")
    log = world.user_home / "carnet/runs/1.log"
    log.parent.mkdir(exist_ok=True)
    log.write_text("The zebra is renamed.")
    world.cli("delete", "1", "--yes")
    assert "zebra" not in world.cli("export", "--format", "ledger") and not log.exists()
