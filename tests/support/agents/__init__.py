"""One driver per real agent, so that a scenario is written once and runs on each host."""

import importlib
from abc import ABC, abstractmethod

import pytest

from tests.support import programs
from tests.support.model import ScriptedModel
from tests.support.terminal import Terminal
from tests.support.waiting import wait_until


class Agent(ABC):
    """A real agent in a sandbox, wired to a scripted model. Each module here has a subclass named Driver."""

    host: str  # As Carnet calls it.
    package: str  # A key of programs.PACKAGES.
    dialect: object

    def __init__(self, sandbox):
        self.sandbox = sandbox
        self.model = ScriptedModel(self.dialect)
        self.terminal = None
        sandbox.add_to_path(programs.commands(self.package))
        self.configure()

    @abstractmethod
    def configure(self):
        """Writes the host's settings and adds to `sandbox.environ`, so that even a launch by Carnet finds the model."""

    @abstractmethod
    def headless_command(self, prompt): ...

    @abstractmethod
    def terminal_command(self): ...

    @abstractmethod
    def is_idle(self, screen):
        """Whether the terminal waits for a prompt, with no turn or hook running."""

    @abstractmethod
    def shell(self, command):
        """The step that runs a shell command, which the host's own permissions let through."""

    def carnet(self, arguments):
        """The step in which the agent runs Carnet, by the path that its reminder gives."""
        return self.shell(f"{self.sandbox.carnet_home}/bin/carnet {arguments}")

    def ask(self, question, *options):
        """The step that opens the host's question dialog."""
        raise NotImplementedError

    def delegate(self, prompt):
        """The step that starts a subagent."""
        raise NotImplementedError

    def install(self):
        self.sandbox.carnet("install", self.host, "--yes")

    def run(self, prompt, *steps, **options):
        """One headless run."""
        self.model.script(*steps)
        return self.sandbox.run(*self.headless_command(prompt), **options)

    def open(self, *arguments):
        self.terminal = Terminal(self.sandbox, *self.terminal_command(), *arguments)
        self.wait_idle()
        return self.terminal

    def send(self, prompt):
        self.terminal.submit(prompt)

    def send_midturn(self, prompt):
        """Returns once the request is in the ledger, which must not wait for the model to read it."""
        self.send(prompt)
        wait_until(lambda: prompt in [task["text"] for task in self.sandbox.listing("list")], "no task was made")

    def turn(self, prompt, *steps):
        """Types a prompt, lets the model play `steps` and the turn end; returns the requests that it took."""
        first = len(self.model.requests)
        self.model.script(*steps)
        self.send(prompt)
        self.finish()
        return self.model.requests[first:]

    def finish(self):
        """Waits for the end of the script and of the turn."""
        self.model.wait_for_script()
        self.wait_idle()

    def wait_idle(self):
        self.terminal.wait_until(self.is_idle, "an idle agent")


def make_agent(name, sandbox):
    return importlib.import_module(f"{__name__}.{name.replace('-', '_')}").Driver(sandbox)


def on_hosts(*names):
    """Runs a test that takes the `agent` fixture once for each of these drivers."""
    return pytest.mark.parametrize("agent", names, indirect=True)
