"""No request is lost, in the real agents' terminals."""

import pytest

from tests.support.agents import on_hosts
from tests.support.model import Hold

pytestmark = pytest.mark.e2e


@on_hosts("claude-code", "opencode")
def test_three_requests_are_noted_kept_in_order_and_accounted_for(agent, sandbox):
    agent.open()
    working = Hold(agent.shell("true"))
    agent.model.script(working, agent.carnet("done 1"), "That is all.", "carnet: done 1, done 2, todo 3 · 1 open")
    agent.send("Add a notes file")
    working.wait()
    agent.send_midturn("Urgent: fix the login")
    agent.send_midturn("Update the changelog when you're done")
    working.release()
    agent.finish()

    first, after_tool, after_done, after_stop = agent.model.requests
    assert '#1 [P3, new] "Add a notes file"' in first.text
    assert "#2 [P1, new]" in after_tool.text and "#3 [P5, new]" in after_tool.text
    assert "#2" in after_done.news and "block" in after_done.news
    assert "Not filed yet" in after_stop.news
    states = {task["id"]: task["state"] for task in sandbox.listing("list", "--all")}
    assert states == {1: "done", 2: "done", 3: "todo"}

    paste = "<div class='error'>\n  [500] the page is blank\n</div>"
    agent.terminal.paste(paste)
    (only,) = agent.turn(" Why?", "A missing key.\n\n**carnet: answered #4 · 1 open**")
    assert '#3 [P5, todo] "Update the changelog' in only.text
    pasted = next(task for task in sandbox.listing("list", "--all") if task["id"] == 4)
    assert paste in pasted["text"] and pasted["resolution"] == "answered"
