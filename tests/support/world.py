"""Carnet in this process, on a throwaway home, with a clock that the test moves."""

import itertools
import json
import os
import subprocess
from contextlib import chdir

from click.testing import CliRunner

from carnet import hosts
from carnet.app.carnet import Carnet
from carnet.app.events import engine
from carnet.cli.main import carnet as cli
from carnet.core import events
from carnet.core.actions import ToolCall
from carnet.core.home import Home
from carnet.sessions.work import Actor
from carnet.store.sessions import Sessions
from carnet.store.tasks import Tasks

HUMAN = Actor("human", "cockpit")
# Tuesday 2026-06-02, 10:00 UTC.
START = 1_780_394_400.0


class Clock:
    """Each reading is a millisecond later, so that events have an order."""

    def __init__(self):
        self.now = START

    def __call__(self):
        self.now += 0.001
        return self.now

    def advance(self, seconds=0, *, minutes=0, hours=0, days=0):
        self.now += seconds + 60 * minutes + 3600 * hours + 86400 * days


class World:
    def __init__(self, root):
        self.user_home = root / "home"
        self.project = self.user_home / "project"
        self.project.mkdir(parents=True)
        self.home = Home(str(self.user_home / "carnet"))
        self.environ = {
            "HOME": str(self.user_home),
            "CARNET_HOME": self.home.root,
            "PATH": os.defpath,
            "LANG": "C.UTF-8",
        }
        self.clock = Clock()
        self.carnet = Carnet(self.home, hosts, self.environ, self.clock)
        self._names = itertools.count(1)
        # Enough of a repository for the gate, which reads it without running git.
        (self.project / ".git/refs/heads").mkdir(parents=True)
        (self.project / ".git/objects").mkdir()
        (self.project / ".git/HEAD").write_text("ref: refs/heads/feature\n")
        (self.project / ".git/config").write_text('[remote "origin"]\n\turl = ../remote.git\n')

    def git(self, *arguments):
        command = ["git", "-c", "user.name=dev", "-c", "user.email=dev@example.com", *arguments]
        environ = self.environ | {"PATH": os.environ["PATH"]}
        done = subprocess.run(
            command, cwd=self.project, env=environ, input="", capture_output=True, text=True, timeout=60, check=True
        )
        return done.stdout.strip()

    def agent(self, host="claude-code", session=None, **source):
        name = session or f"session-{next(self._names)}"
        return Agent(self, events.Source(host, name, **{"cwd": str(self.project)} | source))

    def cli(self, *arguments, status=0, environ=None, stdin=None, cwd=None):
        """Runs a command as the human and returns all that it printed."""
        carnet = self.carnet.replace(environ=self.environ | (environ or {}))
        with chdir(cwd or self.project):
            result = CliRunner().invoke(cli, list(map(str, arguments)), obj=carnet, input=stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    def listing(self, *arguments):
        return json.loads(self.cli(*arguments, "--json"))

    def as_human(self):
        """A write transaction, as a click in the cockpit."""
        return self.carnet.writing(HUMAN)

    def task(self, task_id):
        with self.carnet.reading() as work:
            return Tasks(work.db).get(task_id)


class Agent:
    """One session, driven by host-neutral events. Each method returns Carnet's Reply."""

    def __init__(self, world, source):
        self.world = world
        self.source = source
        self.environ = dict(world.environ)
        self._keys = itertools.count(1)

    def send(self, *sent, **source):
        return engine.handle(self.world.carnet, events.Delivery(self.source.replace(**source), sent), self.environ)

    def prompt(self, text, origin="human", **fields):
        return self.send(events.MessageArrived(text, origin, **{"typed": text} | fields))

    def call(self, command):
        return ToolCall("Bash", "shell", self.source.cwd, key=f"call-{next(self._keys)}", command=command)

    def shell(self, command, **source):
        """Only asks whether the command may run."""
        return self.send(events.ToolStarting(self.call(command)), **source)

    def stop(self, answer):
        return self.send(events.Stopping(answer))

    def cli(self, *arguments, **options):
        """Runs a command in this agent's shell."""
        profile = hosts.profile(self.source.host)
        marks = {profile.identity_variables[0]: "1"}
        if profile.session_variable:
            marks[profile.session_variable] = self.source.session
        return self.world.cli(*arguments, environ=marks, **options)

    @property
    def session(self):
        with self.world.carnet.reading() as work:
            return Sessions(work.db).by_external_id(self.source.host, self.source.session)
