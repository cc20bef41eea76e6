"""What is particular to the real opencode. The scenarios that it shares with Claude Code are in the other files."""

from pathlib import Path

import pytest

from tests.support.agents import on_hosts
from tests.support.model import Fail, Hold
from tests.support.waiting import wait_until

pytestmark = pytest.mark.e2e

LEDGER_ON = {"CARNET_LEDGER": "on"}


def states(sandbox):
    return {task["text"]: task["state"] for task in sandbox.listing("list", "--all")}


@on_hosts("opencode", "opencode-2")
def test_a_run_is_reminded_gated_and_checked(agent, sandbox):
    steps = agent.shell("git push origin feature"), agent.shell("carnet start 1"), "Fixed."
    agent.run('fix the "login" bug', *steps, "C1 waits for you.\ncarnet: done 1 · 0 open", environ=LEDGER_ON)

    reminded, denied, started, blocked = agent.model.requests
    assert "#1" in reminded.news
    assert "C1" in denied.news
    assert "#1" in started.news
    assert "[Carnet]" in blocked.news
    # The text before each tool call was not taken for a stop.
    assert started.text.count("[Carnet]") == blocked.text.count("[Carnet]") - 1
    assert sandbox.pushes() == []
    assert states(sandbox) == {'fix the "login" bug': "done"}


@on_hosts("opencode-2")
def test_a_script_keeps_its_output_through_the_shared_service(agent, sandbox):
    agent.model.script(agent.shell("git push origin feature"), "Could not push.")
    ran = sandbox.run("opencode", "run", "commit and push")
    assert ran.stdout == "One moment.\nCould not push.\n"
    assert "[Carnet]" not in agent.model.requests[0].text
    assert (sandbox.pushes(), states(sandbox)) == ([], {})


@on_hosts("opencode")
def test_opencode_drops_a_module_that_exports_more_than_a_plugin_and_loads_ours(agent, sandbox):
    plugin = """
        export const limit = 3
        export const Mine = async () => ({ "tool.execute.before": async () => { throw new Error("mine was loaded") } })
    """
    sandbox.write(".config/opencode/plugins/a-stray-export.js", plugin)
    ran = agent.run("push it when I say so", agent.shell("git push origin feature"), "Waiting.")

    assert "[Carnet]" in agent.model.requests[1].news
    assert "mine was loaded" not in agent.model.log()
    assert ran.stdout == "One moment.\nWaiting.\n"
    assert "a-stray-export.js" in sandbox.carnet("doctor", check=False).stdout.replace("\n", "")


@on_hosts("opencode")
def test_with_carnet_gone_opencode_works_as_before(agent, sandbox):
    (launcher,) = Path(sandbox.carnet_home).glob("*/hook")
    launcher.unlink()
    agent.run("say hello", agent.shell("echo hello-$((1 + 1))"), "Said.")
    assert "hello-2" in agent.model.requests[1].news


@on_hosts("opencode")
def test_commands_prompts_and_broken_turns_in_the_terminal(agent, sandbox):
    template = "Release $ARGUMENTS, then commit and push."
    agent.configure(permission={"bash": "ask"}, command={"ship": {"template": template}})
    terminal = agent.open()

    # A command's template is not the person's words, and agent verbs pass opencode's own permission prompt.
    cite = agent.shell('carnet allow git.push --quote "commit and push"')
    agent.turn("/ship version two", cite, "carnet: done 1 · 0 open")
    assert states(sandbox) == {"/ship version two\n\nRelease version two, then commit and push.": "done"}
    assert sandbox.listing("lights") == []

    # Any other command gets the prompt, which waits in the inbox until the person answers it.
    agent.model.script(agent.shell("touch notes.txt"), "carnet: done 2 · 0 open")
    agent.send("create the notes file")
    wait_until(lambda: any("touch notes.txt" in row["title"] for row in sandbox.listing("inbox")))
    terminal.wait_for("Allow once")
    terminal.press("Enter")
    agent.finish()
    assert not [row for row in sandbox.listing("inbox") if row["section"] == "needs_you"]

    # Neither an abort nor an API error is checked as a stop; what is unfiled carries into the next turn.
    held = Hold("Too late.")
    agent.model.script(held)
    agent.send("rewrite the parser")
    held.wait()
    wait_until(lambda: terminal.press("Escape") or agent.is_idle(terminal.screen()))
    held.release()
    assert len(agent.turn("translate the manual", Fail("The model is away."))) == 1
    (reminded,) = agent.turn("continue", "carnet: todo 3, todo 4 · 2 open")
    assert "rewrite the parser" in reminded.news

    # A message typed during the final answer keeps opencode from going idle; that answer's filing still counts.
    held = Hold("carnet: done 3, done 5 · 1 open")
    agent.model.script(held, "carnet: todo 6 · 2 open")
    agent.send("add a licence")
    held.wait()
    agent.send_midturn("add a logo")
    held.release()
    agent.finish()
    assert [task["id"] for task in sandbox.listing("list")] == [4, 6]

    # The listener ends with opencode, even when that is killed.
    def listeners():
        return agent.running_hooks("listen")

    wait_until(listeners)
    next(process for process in sandbox.processes() if process.name().startswith("opencode")).kill()
    wait_until(lambda: not listeners())
