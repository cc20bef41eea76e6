import pytest


@pytest.fixture
def two(claude):
    """#1 is ordinary, #2 urgent."""
    claude.prompt("tidy the readme")
    claude.prompt("urgent: fix the login")
    return claude


def test_finishing_out_of_order_names_the_urgent_task_and_both_ways_out(world, two):
    refusal = two.cli("done", 1, status=1)
    assert "#2" in refusal and "Finish" in refusal and "carnet block 2" in refusal
    assert world.task(1).state == "new"


@pytest.mark.parametrize("way_out", [("done", 2), ("block", "#2", "--why", "needs the key")])
def test_either_way_out_clears_the_way(world, two, way_out):
    two.cli(*way_out)
    two.cli("done", "#1")
    assert world.task(1).resolution == "finished"


def test_several_are_finished_as_a_set(world, two):
    two.cli("done", 1, 2)
    assert world.listing("list") == []


def test_unowned_tasks_and_other_sessions_hold_nothing_up(world, claude):
    claude.prompt("tidy the readme")
    world.cli("add", "urgent: renew the certificate")
    world.agent("opencode").prompt("urgent: fix the login")
    claude.cli("done", 1)
    assert world.task(1).state == "done"


def test_the_human_is_not_bound_by_the_order(world, two):
    world.cli("done", 1)
    assert world.task(1).state == "done"


SIDE_DOORS = [
    ("later", "--why", "busy"),
    ("drop", "--why", "useless"),
    ("answered",),
    ("priority", 5, "--why", "minor"),
]


@pytest.mark.parametrize("door", SIDE_DOORS)
@pytest.mark.parametrize("task_id", [1, 2])
def test_a_locked_or_urgent_task_has_no_side_door(world, two, door, task_id):
    world.cli("priority", 1, 3)
    before = world.task(task_id)
    two.cli(door[0], task_id, *door[1:], status=1)
    assert world.task(task_id) == before


def test_a_protected_task_is_dropped_by_citing_the_humans_cancellation(world, two):
    two.cli("drop", 2, "--quote", "forget the login fix", status=1)
    two.prompt("forget the login fix, we no longer need it", "machine")
    two.cli("drop", 2, "--quote", "forget the login fix", status=1)
    two.prompt("forget the login fix, we no longer need it")
    two.cli("drop", 2, "--quote", "forget the login fix")
    assert world.task(2).resolution == "dropped"


def test_a_closing_line_can_cite_the_cancellation(world, claude):
    claude.prompt("urgent: build the export")
    claude.prompt("actually, never mind")
    assert claude.stop('carnet: dropped 1 (you said "never mind"), answered 2 · 0 open').decision == "neutral"


@pytest.mark.parametrize("cancellation", ["forget the export", "cancel #1"])
def test_the_cancellation_of_one_task_drops_no_other(claude, cancellation):
    claude.prompt("urgent: build the export")
    claude.prompt("urgent: fix the login")
    claude.prompt(cancellation)
    claude.cli("drop", 2, "--quote", cancellation, status=1)
    claude.cli("drop", 1, "--quote", cancellation)
    claude.cli("drop", 2, "--quote", cancellation, status=1)


def test_lowering_needs_a_reason_that_the_human_sees(world, two):
    two.cli("priority", 1, 4, status=1)
    two.cli("later", 1, "--why", " ", status=1)
    two.cli("priority", 1, 4, "--why", "only cosmetic")
    assert "only cosmetic" in world.cli("list")
    assert not world.task(1).locked


def test_raising_its_own_task_does_not_get_an_agent_past_a_locked_one(world, claude):
    claude.prompt("tidy the readme")
    claude.prompt("fix the login")
    world.cli("priority", 2, 2)
    claude.cli("priority", 1, 1)
    assert "#2" in claude.cli("done", 1, status=1)
    claude.cli("done", 1, 2)
    assert world.listing("list") == []


def test_answered_is_only_for_a_task_not_yet_filed(world, two):
    two.cli("todo", 1)
    two.cli("answered", 1, status=1)
    two.prompt("what time is it in Lima?")
    two.cli("answered", 3)
    assert world.task(3).resolution == "answered"


def test_a_merge_keeps_the_higher_priority_and_the_lock(world, two):
    world.cli("priority", 2, 2)
    two.cli("later", 1, "--why", "busy")
    two.cli("merge", 2, "into", 1)
    merged, kept = world.task(2), world.task(1)
    assert (merged.resolution, merged.merged_into) == ("merged", 1)
    assert (kept.priority, kept.locked, kept.state) == (2, True, "todo")


def test_a_merge_cannot_carry_an_agents_priority_into_a_lock(world, claude):
    claude.prompt("tidy the readme")
    world.cli("priority", 1, 3)
    claude.cli("add", "decoy", "--priority", 1)
    claude.cli("merge", 2, 1)
    assert world.task(1).priority == 3


def test_merges_make_no_loop(world, two):
    two.cli("merge", 1, 2)
    two.cli("merge", 2, 1, status=1)
    assert world.task(2).state != "done"


def test_of_two_sessions_one_wins_a_claim(world, claude):
    rival = world.agent("opencode")
    rival.prompt("ok")
    world.cli("add", "renew the certificate")
    claude.cli("start", 1)
    for verb in ("start", "done"):
        assert "another session" in rival.cli(verb, 1, status=1)
    assert world.listing("list")[0]["session"] == claude.source.session


def test_finishing_with_no_tool_call_and_no_evidence_is_marked(world, claude):
    for text in ("fix a", "fix b", "fix c"):
        claude.prompt(text)
    claude.cli("done", 1)
    claude.cli("done", 2, "--evidence", "commit 1a2b3c")
    claude.shell("pytest")
    claude.cli("done", 3)
    assert [world.task(number).flag for number in (1, 2, 3)] == ["unproven", None, None]


def test_undo_restores_the_state_and_its_reason(world, two):
    two.cli("block", 1, "--why", "needs the key")
    world.cli("done", 1)
    world.cli("undo", 1)
    task = world.task(1)
    assert (task.state, task.resolution, task.why) == ("blocked", None, "needs the key")


def test_merging_a_filed_task_into_a_new_one_is_no_way_to_answered(claude):
    claude.prompt("fix a")
    claude.cli("todo", 1)
    claude.prompt("what is b?")
    claude.cli("merge", 1, "into", 2)
    assert "has been filed" in claude.cli("answered", 2, status=1)


def test_deleting_a_follow_up_erases_its_message_and_leaves_its_task(world, claude):
    claude.prompt("add a button")
    claude.prompt("make it zebra-striped")
    claude.cli("merge", 2, "into", 1)
    world.cli("delete", 2, "--yes")
    shown = world.cli("show", 1)
    assert "add a button" in shown and "zebra" not in shown
