"""Fixtures for the tests that drive real agents."""

import re
from pathlib import Path

import pytest

from carnet.core.home import Home
from tests.support.agents import make_agent
from tests.support.cockpit import chromium, signed_in_page
from tests.support.sandbox import CARNET, open_sandbox
from tests.support.waiting import wait_until


@pytest.fixture
def sandbox():
    with open_sandbox() as opened:
        yield opened


@pytest.fixture
def agents(sandbox):
    """`agents("opencode")` sets that host up in the sandbox, with Carnet installed."""
    made = []

    def set_up(name):
        made.append(make_agent(name, sandbox))
        made[-1].install()
        return made[-1]

    yield set_up
    for agent in made:
        print(agent.model.log(), agent.terminal.screen() if agent.terminal else "")  # Shown when the test fails.
        agent.model.close()
    failure = Path(Home(str(sandbox.carnet_home)).last_failure)
    assert not failure.exists(), f"A hook failed and gave the neutral answer:\n{failure.read_text()}"


@pytest.fixture
def agent(request, agents):
    """The host that `on_hosts` names."""
    return agents(request.param)


@pytest.fixture
def cockpit(sandbox):
    """A page of the real `carnet serve`, signed in. The browser starts here, inside the sandbox's network."""
    server = sandbox.start(CARNET, "serve", "--port", "0")
    link = wait_until(lambda: re.search(r"(http://[^/\s]+)\S*\n", server.stdout), lambda: f"no link from {server}")
    with chromium() as browser, signed_in_page(browser, link[0].strip(), link[1]) as page:
        yield page
