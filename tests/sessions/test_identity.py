import os

import pytest


def is_human(world, **environ):
    world.cli("add", "fix a")
    task_id = len(world.listing("list"))
    world.cli("priority", task_id, 2, environ=environ)
    return world.task(task_id).locked


def test_a_plain_terminal_is_the_humans(world):
    assert is_human(world, TERM_PROGRAM="vscode")


@pytest.mark.parametrize(
    "variable", ["CLAUDECODE", "OPENCODE", "ANTIGRAVITY_AGENT", "CODEX_SESSION_ID", "GEMINI_CLI", "CARNET_AGENT"]
)
def test_a_hosts_variable_marks_an_agent(world, variable):
    assert not is_human(world, **{variable: "1"})


def test_a_descendant_of_a_reported_agent_is_that_agent_whatever_its_environment(world):
    agent = world.agent(pid=os.getppid())
    agent.prompt("ok")
    assert not is_human(world)
    assert world.task(1).session_id == agent.session.id
    world.cli("pause", status=1)


def test_the_session_variable_tells_apart_the_sessions_of_one_process(world):
    first, second = (world.agent("opencode", pid=os.getppid()) for _ in range(2))
    first.prompt("ok")
    second.prompt("ok")
    first.cli("add", "fix a")
    assert world.task(1).session_id == first.session.id
