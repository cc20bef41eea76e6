import pytest

from carnet.core.events import FEEDBACK_MARK, Interrupted, Stopping, ToolFinished


def test_an_ordinary_turn_passes_at_once(world, claude):
    claude.prompt("add a test")
    assert claude.stop("Added.\n\n**carnet: done #1 · 0 open**").decision == "neutral"
    assert world.task(1).resolution == "finished"


def test_a_block_says_exactly_what_is_missing(claude):
    claude.prompt("add a test")
    claude.prompt("rename the module")
    reply = claude.stop("Added.\ncarnet: done 1")
    assert reply.decision == "block"
    assert "#2" in reply.reason and "#1" not in reply.reason and "1 open" in reply.reason
    assert claude.stop("carnet: todo 2 · 1 open").decision == "neutral"


def test_a_wrong_count_is_blocked_and_one_in_prose_accepted(claude):
    claude.prompt("add a test")
    claude.cli("todo", 1)
    assert "says 0 open" in claude.stop("carnet: 0 open").reason
    assert claude.stop("1 task remains open.").decision == "neutral"


def test_the_count_can_be_waived(world, claude):
    world.cli("config", "require_count", "false")
    claude.prompt("add a test")
    assert claude.stop("Done.").decision == "block"
    assert claude.stop("carnet: done 1").decision == "neutral"


def test_the_line_is_a_set_applied_most_urgent_first_and_twice_changes_nothing(world, claude):
    for text in ("fix a", "urgent: fix b", "urgent: fix c", "no, make a blue", "what is d?"):
        claude.prompt(text)
    line = "carnet: done 1, answered 5, done 2, blocked 3 (needs the staging key), merged 4 into 1 · 1 open"
    assert claude.stop(line).decision == "neutral"
    filed = world.listing("list", "--all")
    assert {task["id"]: task["resolution"] or task["why"] for task in filed} == {
        1: "finished",
        2: "finished",
        3: "needs the staging key",
        4: "merged",
        5: "answered",
    }
    claude.prompt("ok")
    assert claude.stop(f"As I said.\n{line}").decision == "neutral"
    assert world.listing("list", "--all") == filed


def test_the_line_is_under_the_same_rules_as_the_commands(world, claude):
    claude.prompt("fix a")
    claude.prompt("urgent: fix b")
    reason = claude.stop("carnet: done 1, later 2 (boring) · 1 open").reason
    assert "more urgent" in reason and "locked or priority 1" in reason
    assert [task["state"] for task in world.listing("list")] == ["new", "new"]


def test_a_follow_up_reopens_its_task_which_the_reminder_names(world, claude):
    claude.prompt("add a button")
    claude.stop("carnet: done 1 · 0 open")
    assert "merged N into 1" in claude.prompt("no, make it blue").context
    assert claude.stop("carnet: merged 2 into 1 · 1 open").decision == "neutral"
    assert world.task(1).state == "todo"
    assert "make it blue" in world.cli("show", 1)


def test_after_two_blocks_the_agent_is_let_go_and_the_task_carries_over(world, claude):
    claude.prompt("add a test")
    decisions = []
    for _ in range(3):
        reply = claude.stop("Done.")
        decisions.append(reply.decision)
        if reply.decision == "block":
            claude.prompt(reply.reason, "machine")  # Some hosts play the block back as a prompt.
            assert reply.reason.startswith(FEEDBACK_MARK)
    assert decisions == ["block", "block", "neutral"]
    assert [task["flag"] for task in world.listing("list", "--forgotten")] == ["let_go"]
    assert claude.stop("Done.").decision == "neutral"
    claude.prompt("continue")
    assert "#1" in claude.stop("carnet: 1 open").reason


def test_a_message_that_the_host_has_yet_to_deliver_blocks_nothing(claude):
    claude.prompt("add a test", may_queue=True)
    claude.prompt("rename the module", may_queue=True)
    assert claude.stop("carnet: done 1 · 0 open").decision == "neutral"
    assert "#2" in claude.stop("Renamed.").reason


def test_a_message_delivered_with_a_tool_result_must_be_filed(claude):
    claude.prompt("add a test", may_queue=True)
    claude.prompt("rename the module", may_queue=True)
    claude.send(ToolFinished(claude.call("ls")))
    assert "#2" in claude.stop("carnet: done 1 · 0 open").reason


@pytest.mark.parametrize(
    ("change", "count"), [(("done", 2), 1), (("assign", 3, "session-1"), 1), (("assign", 3, "session-1"), 2)]
)
def test_a_count_right_by_what_the_agent_was_told_is_accepted(world, claude, change, count):
    claude.prompt("fix a")
    claude.prompt("fix b")
    world.cli("add", "fix c")
    world.cli(*change)
    assert claude.stop(f"carnet: done 1, todo 2 · {count} open").decision == "neutral"


@pytest.mark.parametrize("error", [None, "overloaded"])
def test_an_interrupt_blocks_nothing_and_the_task_carries_over(world, claude, error):
    claude.prompt("add a test")
    assert claude.send(Interrupted(error)).decision == "neutral"
    assert "#1" in claude.prompt("continue").context
    assert world.task(1).flag is None


def test_a_subagent_is_never_blocked_and_files_nothing(world, claude):
    claude.prompt("add a test")
    assert claude.send(Stopping("carnet: done 1"), subagent=True).decision == "neutral"
    assert world.task(1).state == "new"


def test_a_tentative_stop_is_answered_and_leaves_no_trace(world, claude):
    claude.prompt("fix a")
    claude.prompt("fix b")
    assert [claude.send(Stopping("carnet: done 1", tentative=True)).decision for _ in range(3)] == ["block"] * 3
    assert world.task(1).state == "new"


@pytest.mark.parametrize("error", [None, "overloaded"])
def test_a_stop_that_trails_an_interrupt_files_but_is_not_blocked(world, claude, error):
    claude.prompt("fix a")
    claude.prompt("fix b")
    claude.send(Interrupted(error))
    assert claude.stop("carnet: done 1").decision == "neutral"
    assert [task["id"] for task in world.listing("list")] == [2]


def test_an_agent_that_was_let_go_is_not_caught_again_in_that_turn(claude):
    claude.prompt("add a test")
    assert [claude.stop(answer).decision for answer in "abcd"] == ["block", "block", "neutral", "neutral"]


@pytest.mark.parametrize("taking", [("delete", 2, "--yes"), ("assign", 2, "other"), ("drop", 2, "--why", "no need")])
def test_changes_that_the_agent_could_not_know_cost_no_model_call(world, claude, taking):
    world.agent(session="other").prompt("ok")
    claude.prompt("fix a")
    claude.prompt("fix b")
    world.cli("add", "fix c")
    world.cli(*taking)
    world.cli("assign", 3, claude.source.session)
    assert claude.stop("carnet: done 1, done 2 · 0 open").decision == "neutral"


def test_a_reminder_tells_the_agent_nothing_until_it_is_read(world, claude):
    claude.prompt("fix a")
    world.cli("add", "fix b")
    world.cli("assign", 2, claude.source.session)
    claude.prompt("ok", may_queue=True)
    assert claude.stop("carnet: done 1 · 0 open").decision == "neutral"
    claude.prompt("ok")
    assert "now has 1 open" in claude.stop("carnet: 0 open").reason


def test_a_blocked_task_named_again_keeps_its_reason(world, claude):
    claude.prompt("fix a")
    claude.stop("carnet: blocked 1 (no key) · 1 open")
    claude.prompt("ok")
    assert claude.stop("carnet: blocked 1 · 1 open").decision == "neutral"
    assert world.task(1).why == "no key"


@pytest.mark.parametrize("line", ["done 1, done 2", "merged 2 into 1"])
def test_a_wrong_number_does_not_reach_another_projects_task(world, claude, line):
    world.cli("add", "renew the domain", cwd=world.user_home)
    claude.prompt("fix a")
    assert "#1 is another project's" in claude.stop(f"carnet: {line} · 0 open").reason
    assert (world.task(1).state, world.task(1).session_id) == ("todo", None)


def test_nothing_is_asked_of_an_answer_that_cannot_be_read(world):
    agent = world.agent("antigravity", transcript=str(world.user_home / "missing.jsonl"))
    agent.prompt("fix a")
    assert "carnet file" in agent.stop(None).reason
    agent.cli("file", "done 1")
    assert agent.stop(None).decision == "neutral"
