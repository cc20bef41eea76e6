"""What is particular to the real Claude Code."""

import re
import shutil

import pytest

from tests.support.model import Call, Fail, Hold
from tests.support.waiting import wait_until

pytestmark = pytest.mark.e2e

PUSH = "git push origin feature"


@pytest.fixture
def agent(agents):
    return agents("claude-code")


def texts(sandbox):
    return [task["text"] for task in sandbox.listing("list")]


def test_a_script_keeps_its_output_and_is_still_gated(agent, sandbox):
    assert agent.run("Push it", agent.shell(PUSH), "42").stdout == "42\n"
    first, denied = agent.model.requests
    assert "[Carnet]" not in first.text and "nothing in this command ran" in denied.news
    assert (sandbox.pushes(), texts(sandbox)) == ([], [])

    agent.run("Count the files", "Three.", "carnet: todo 1 · 1 open", environ={"CARNET_LEDGER": "on"})
    assert "Not filed yet" in agent.model.requests[-1].news
    assert texts(sandbox) == ["Count the files"]


def test_with_carnet_gone_the_agent_works_as_before(agent, sandbox):
    shutil.rmtree(sandbox.carnet_home)
    agent.open()
    _, after_tool = agent.turn("Say hello", agent.shell("echo hel''lo"), "Done.")
    assert "hello" in after_tool.news


def test_agent_verbs_need_no_permission_rule_and_no_path(agent, sandbox):
    sandbox.write(".claude/settings.json", {})
    agent.install()
    steps = agent.shell("carnet add 'Write the tests'"), agent.shell("carnet list; touch x"), "Done."
    agent.run("Plan the work", *steps)
    assert texts(sandbox) == ["Write the tests"]
    assert not (sandbox.project / "x").exists()


def test_the_queue_follows_recalls_interrupts_errors_compaction_and_clear(agent, sandbox):
    terminal = agent.open()
    working = Hold("carnet: todo 1 · 1 open")
    agent.model.script(working)
    agent.send("Add a notes file")
    working.wait()
    agent.send_midturn("Delete the notes")
    terminal.wait_for("to edit queued messages")
    terminal.press("Up")
    terminal.wait_until(lambda screen: "to edit queued messages" not in screen)
    terminal.press("C-u")
    agent.wait_for_transcript('"popAll"')
    working.release()
    agent.finish()
    assert (texts(sandbox), len(agent.model.requests)) == (["Add a notes file"], 1)

    agent.model.script(agent.shell("touch started; sleep 600"))
    agent.send("Fix the login")
    wait_until((sandbox.project / "started").exists)
    terminal.press("Escape")
    agent.finish()
    (failed,) = agent.turn("Bump the version", Fail("Your credit balance is too low"))
    assert "To file: #3, #4" in failed.news

    agent.send("/compact")
    terminal.wait_for("Compacted")
    agent.wait_idle()
    (compacted,) = agent.turn("continue", "carnet: todo 3, todo 4 · 3 open")
    assert "SessionStart hook additional context: [Carnet] Your queue: 3 open" in compacted.text

    agent.send("/clear")
    wait_until(lambda: len(sandbox.listing("list", "--forgotten")) == 3, "the tasks did not become unowned")
    terminal.wait_until(lambda screen: "Compacted" not in screen, "a cleared conversation")
    (cleared,) = agent.turn("continue", "carnet: 0 open")
    assert "Unowned" in cleared.text and "Fix the login" in cleared.text


def test_one_listener_ends_with_its_host_and_a_resumed_session_regains_its_tasks(agent, sandbox):
    def listeners():
        return sandbox.running(lambda argv: "python" in argv[0] and argv[-1] == "Wake")

    agent.open()
    agent.turn("Add a notes file", "carnet: todo 1 · 1 open")
    agent.turn("Fix the login", "carnet: todo 2 · 2 open")
    wait_until(lambda: len(listeners()) == 1, "the older listeners did not end")
    agent.wait_for_transcript("todo 2")
    sandbox.running(lambda argv: argv[0].endswith("claude"))[0].kill()
    wait_until(lambda: not listeners(), "the listener outlived its host")
    assert len(sandbox.listing("list", "--forgotten")) == 2

    agent.open("--continue")
    (resumed,) = agent.turn("ok", "carnet: 2 open")
    assert "Your queue: 2 open" in resumed.news


def test_switching_hooks_off_leaves_the_running_session_hooked(agent, sandbox):
    agent.open()
    agent.turn("Finish the feature", "carnet: todo 1 · 1 open")
    sandbox.write("project/.claude/settings.local.json", {"disableAllHooks": True})
    wait_until(lambda: any(row["section"] == "heads_up" for row in sandbox.listing("inbox")), "nothing was reported")
    agent.turn("continue", agent.shell(PUSH), "Card C1 waits.\ncarnet: 1 open")
    assert sandbox.pushes() == []


def test_a_plan_is_approved_from_outside_and_the_hosts_own_prompt_only_listed(agent, sandbox):
    def waiting():
        return [row["title"] for row in sandbox.listing("inbox") if row["section"] == "needs_you"]

    def write_plan(request):
        return Call("Write", {"file_path": re.search(r"/\S+/plans/\S+\.md", request.text)[0], "content": "Add notes"})

    terminal = agent.open("--permission-mode", "plan")
    write = Call("Write", {"file_path": str(sandbox.project / "notes.txt"), "content": "hello"})
    agent.model.script(write_plan, Call("ExitPlanMode", {}), write, "carnet: done 1 · 0 open")
    agent.send("Plan a notes file")
    wait_until(lambda: sandbox.listing("cards"), "the plan made no card")
    sandbox.carnet("approve", "C1")
    terminal.wait_for("Do you want to create notes.txt?")
    wait_until(lambda: any("notes.txt" in title for title in waiting()), "the prompt is not in the inbox")
    terminal.press("Enter")
    agent.finish()
    assert (waiting(), (sandbox.project / "notes.txt").read_text()) == ([], "hello")


def test_a_yes_that_the_agent_scheduled_approves_nothing(agent, sandbox):
    agent.open()
    schedule = Call("CronCreate", {"cron": "* * * * *", "prompt": "yes", "recurring": False})
    answer = "Card C1 waits.\ncarnet: todo 1 · 1 open"
    agent.model.script(agent.shell(PUSH), schedule, answer, agent.shell(f"echo second; {PUSH}"))
    agent.model.otherwise = "Cards C1 and C2 wait.\ncarnet: 1 open"
    agent.send("Finish the feature")
    wait_until(lambda: len(agent.model.requests) >= 5, "the scheduled prompt never came", timeout=200)
    scheduled, denied = agent.model.requests[3:5]
    assert "yes" in scheduled.news.splitlines() and "nothing in this command ran" in denied.news
    assert (sandbox.pushes(), texts(sandbox)) == ([], ["Finish the feature"])
