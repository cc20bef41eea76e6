"""The queue: its cap, its order and its holds."""

import pytest

from carnet.app.attention import notifying
from carnet.app.runs.dispatching import dispatch
from carnet.core.events import Interrupted
from carnet.core.launching import RunOutcome
from carnet.runs import environment
from carnet.store.runs import Runs


def test_runs_start_in_priority_order_under_the_cap(world, stage):
    for text in ("Tidy up when you're done", "Write the docs", "Urgent: fix the login", "Write the tests"):
        stage.launch(text)
    dispatch(world.carnet)
    assert len(stage.spawned) == 2
    first, second = stage.start(), stage.start()
    assert (first.run.id, second.run.id, stage.claim()) == (3, 2, None)
    assert "2 at most" in world.listing("runs")[0]["cause"]

    world.cli("priority", "1", "2")
    stage.end(first, "carnet: blocked 3 (needs a key) · 1 open")  # A run on hold takes no place.
    assert stage.claim().id == 1


def test_a_task_has_one_run_at_a_time(world, stage):
    stage.launch("Fix the login")
    assert "R1 already has #1" in world.cli("launch", "1", "--host", "opencode", status=1)


def test_a_queued_run_does_not_start_on_a_task_that_was_closed_claimed_or_deleted(world, stage, claude):
    for text in ("Fix the login", "Fix the logout", "Fix the menu"):
        stage.launch(text)
    world.cli("done", "1")
    claude.cli("start", "2")
    world.cli("delete", "3", "--yes")
    assert stage.claim() is None and stage.states() == ["cancelled"] * 3


def test_a_host_out_of_quota_is_held_for_ten_minutes_with_one_notification(world, stage, monkeypatch):
    sent = []
    monkeypatch.setattr(notifying, "deliver", lambda carnet, notification: sent.append(notification))
    for text in ("Fix the login", "Fix the logout", "Fix the menu"):
        stage.launch(text)
    stage.launch("Write the docs", "opencode")
    for agent in (stage.start(), stage.start()):
        stage.end(agent, outcome=RunOutcome(f"Credit balance is too low (call {agent.run.id})", out_of_quota=True))
        notifying.tick(world.carnet)
    [row] = world.listing("inbox")
    assert (row["reason"], row["count"], len(sent)) == ("out_of_quota", 2, 1) and "Credit balance" in row["title"]
    assert stage.claim().host == "opencode"

    world.clock.advance(minutes=9)
    assert stage.claim() is None and "until 10:10" in world.listing("runs")[2]["cause"]
    world.clock.advance(minutes=1)
    assert stage.claim().id == 3


@pytest.mark.parametrize(("error", "starts"), [("You've hit your limit · resets 3pm", False), ("API Error: 500", True)])
def test_a_quota_that_the_person_runs_into_holds_launches_too(stage, claude, error, starts):
    claude.prompt("Fix the login")
    claude.send(Interrupted(error))
    stage.launch("Write the docs")
    assert (stage.claim() is not None) == starts


def test_an_agent_in_a_sandbox_does_not_take_a_run_for_dead(world, stage, claude):
    stage.launch("Fix the login")
    run = stage.claim()
    with world.carnet.writing() as work:
        Runs(work.db).update(run.id, pid_birth="1@another-namespace")
    claude.cli("runs")
    assert stage.states() == ["running"]
    world.cli("runs")  # As after the restart of a container.
    assert stage.states() == ["died"]


def test_nothing_starts_while_carnet_is_paused(world, stage):
    world.cli("pause")
    assert "pause ends" in world.cli("launch", "Ship it", "--host", "claude-code")
    assert stage.claim() is None and not stage.spawned
    world.cli("resume")
    assert stage.spawned


def test_a_run_keeps_its_gate_during_a_pause(world, stage):
    stage.launch("Ship it")
    agent = stage.start()
    world.cli("pause")
    assert agent.shell("git push origin feature").decision == "deny"


def test_a_supervisor_inherits_no_agents_identity_and_finds_the_persons_tools(world, stage):
    world.cli("schedule", "add", "@hourly", "Triage", "--host", "opencode", environ={"PATH": "/opt/node/bin:/bin"})
    stage.launch("Fix the login")
    marks = {"CLAUDECODE": "1", "CLAUDE_PID": "7", "OPENCODE": "1", "CARNET_RUN": "9", "GIT_DIR": ".git"}
    dispatch(world.carnet.replace(environ={"PATH": "/usr/bin:/bin:.", "ANTHROPIC_BASE_URL": "kept", **marks}))
    assert stage.spawned == [
        {"PATH": "/usr/bin:/bin:/opt/node/bin", "ANTHROPIC_BASE_URL": "kept", "CARNET_HOME": world.home.root}
    ]


def test_a_project_keeps_its_own_tools_whatever_was_launched_elsewhere(world, stage):
    for project, path in ((world.project, "/one/venv:/bin"), (world.user_home, "/other/venv:/bin")):
        world.cli("schedule", "add", "@hourly", "Triage", "--host", "opencode", environ={"PATH": path}, cwd=project)
    environ = environment.cleaned(world.home, world.carnet.hosts, {"PATH": "/usr/bin"}, str(world.project))
    assert environ["PATH"] == "/one/venv:/bin:/usr/bin:/other/venv"


def test_the_first_launch_says_how_to_let_runs_edit_files(world, stage):
    world.cli("config", "run_permissions", "host")
    shown = [world.cli("launch", text, "--host", "claude-code") for text in ("Fix the login", "Fix the menu")]
    assert ["run_permissions edits" in one for one in shown] == [True, False]
