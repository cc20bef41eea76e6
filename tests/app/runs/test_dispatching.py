"""The queue: its cap, its order and its holds."""

from carnet.app.runs.dispatching import dispatch
from carnet.core.launching import RunOutcome

NO_CREDIT = RunOutcome("Credit balance is too low", out_of_quota=True)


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


def test_a_host_out_of_quota_is_held_for_ten_minutes_with_one_alert(world, stage):
    for text in ("Fix the login", "Fix the logout", "Fix the menu"):
        stage.launch(text)
    stage.launch("Write the docs", "opencode")
    for agent in (stage.start(), stage.start()):
        stage.end(agent, outcome=NO_CREDIT)
    [(reason, text)] = stage.alerts()
    assert reason == "out_of_quota" and "Credit balance" in text
    assert stage.claim().host == "opencode"

    world.clock.advance(minutes=9)
    assert stage.claim() is None and "until 10:10" in world.listing("runs")[2]["cause"]
    world.clock.advance(minutes=1)
    assert stage.claim().id == 3


def test_nothing_starts_while_the_gate_is_paused(world, stage):
    world.cli("pause")
    assert "pause ends" in world.cli("launch", "Ship it", "--host", "claude-code")
    assert stage.claim() is None and not stage.spawned
    world.cli("resume")
    assert stage.spawned


def test_a_supervisor_inherits_no_agents_identity_and_finds_the_persons_tools(world, stage):
    world.cli("schedule", "add", "@hourly", "Triage", "--host", "opencode", environ={"PATH": "/opt/node/bin:/bin"})
    stage.launch("Fix the login")
    marks = {"CLAUDECODE": "1", "CLAUDE_PID": "7", "OPENCODE": "1", "CARNET_RUN": "9", "CARNET_HOOK_PARENT": "7"}
    dispatch(world.carnet.replace(environ={"PATH": "/usr/bin:/bin:.", "ANTHROPIC_BASE_URL": "kept", **marks}))
    assert stage.spawned == [
        {"PATH": "/opt/node/bin:/bin:/usr/bin", "ANTHROPIC_BASE_URL": "kept", "CARNET_HOME": world.home.root}
    ]
