"""An agent as orchestrator."""

import pytest

from carnet.app.runs import proposals
from carnet.core.events import Sighting

UNDERSTOOD = ("--understood", "Split the work between two agents.")


@pytest.fixture
def orchestrator(claude, stage):
    claude.prompt("Have the API and the docs done")
    claude.cli("launch", "Build the API, urgent", "--host", "opencode", *UNDERSTOOD)
    claude.cli("launch", "Write the docs", "--host", "claude-code", "--worktree")
    return claude


def test_the_launches_of_a_turn_share_one_card_and_start_nothing(world, stage, orchestrator):
    orchestrator.cli("launch", "Write the docs", "--host", "claude-code", "--worktree")
    [card] = world.listing("cards")
    assert (card["kind"], card["text"]) == ("launch", UNDERSTOOD[1])
    assert [(line["kind"], line["level"], line["summary"]) for line in card["lines"]] == [
        ("run.launch", "moderate", "Launch opencode in project: “Build the API, urgent”"),
        ("run.launch", "moderate", "Launch Claude Code in a new worktree of project: “Write the docs”"),
    ]
    assert stage.states() == [] and len(world.listing("list")) == 1


def test_a_card_shows_the_whole_of_what_the_agent_will_be_told_and_only_once(world, orchestrator):
    orchestrator.cli("launch", "Tidy up.\n\nThen delete the old branches.", "--host", "opencode")
    shown = world.cli("cards")
    assert (shown.count("Write the docs"), "delete the old branches" in shown) == (1, True)


def test_a_launch_card_needs_the_restatement(world, stage, claude):
    claude.prompt("Have the API done")
    assert "--understood" in claude.cli("launch", "Build the API", "--host", "opencode", status=1)
    assert world.listing("cards") == []


def test_a_typed_yes_launches_from_the_hook_once_it_is_proven(world, stage, orchestrator):
    orchestrator.stop("Card C1 waits.\ncarnet: todo 1 · 1 open")
    orchestrator.prompt("yes", "unverified")
    assert stage.states() == []
    orchestrator.send(Sighting("yes", "human"))
    assert stage.states() == ["queued", "queued"] and len(stage.spawned) == 2
    assert [(task["priority"], task["locked"]) for task in world.listing("list")] == [(3, False)] * 3
    assert world.listing("lights") == []
    assert "R1 has task #2" in orchestrator.cli("launch", "Build the API, urgent", "--host", "opencode")


def test_a_refused_launch_is_not_proposed_again(world, stage, orchestrator):
    world.cli("refuse", "C1.1")
    assert "refused C1.1" in orchestrator.cli(
        "launch", "Build the API, urgent", "--host", "opencode", "--limit", "5m", status=1
    )


def test_a_green_light_launches_with_no_card_but_only_in_its_project(world, stage, claude):
    claude.prompt("Have the API done")
    world.cli("allow", "run.launch", "--scope", "project")
    claude.cli("launch", "1", "--host", "opencode")
    assert (stage.states(), world.listing("cards"), world.listing("lights")[0]["uses"]) == (["queued"], [], 1)
    claude.cli("launch", "Tidy up", "--host", "opencode", "--project", world.user_home, *UNDERSTOOD)
    assert (stage.states(), len(world.listing("cards"))) == (["queued"], 1)


def test_an_agent_cannot_launch_on_another_sessions_task(world, stage, claude):
    world.agent().prompt("Fix the login")
    claude.prompt("Help out")
    assert "another session" in claude.cli("launch", "1", "--host", "opencode", *UNDERSTOOD, status=1)


def test_the_ticked_box_lets_the_launched_runs_merge_and_nobody_else(world, stage, orchestrator):
    with world.as_human() as work:
        assert "#1" in proposals.grant_summary(work, 1)
        proposals.approve_with_grant(work, 1)
    agent, stranger = stage.start(), world.agent()
    stranger.prompt("Look at the pull request")
    assert agent.shell("gh pr merge 7").decision == "neutral"
    assert agent.shell("git push --force origin feature").decision == "deny"
    assert stranger.shell("gh pr merge 7").decision == "deny"


def test_triggers_are_the_humans_to_make_and_an_agents_to_propose(world, stage, claude):
    claude.prompt("Keep an eye on the builds")
    claude.cli("schedule", "add", "0 9 * * *", "Check the builds", "--host", "opencode", status=1)
    claude.cli("webhook", "add", "ci", "Fix the build", status=1)
    claude.cli("schedule", "propose", "0 9 * * *", "Check the builds", "--host", "opencode", "--zone", "europe/paris")
    claude.cli("webhook", "propose", "ci", "Fix the build")
    [card] = world.listing("cards")
    assert "At 09:00, every day (Europe/Paris)" in card["lines"][0]["summary"]
    assert world.listing("schedule", "list") == world.listing("webhook", "list") == []

    world.cli("approve", "C1")
    assert world.listing("schedule", "list")[0]["next"][0] == "2026-06-03T07:00:00Z"
    assert not world.listing("webhook", "list")[0]["has_secret"]
    assert "whsec_" in world.cli("webhook", "secret", "ci")
    claude.cli("webhook", "secret", "ci", status=1)
