"""What is known at one point of a call: the shell's state, and the command about to run."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal

from carnet.core.actions import Action
from carnet.gate.risk.context import Context
from carnet.gate.risk.places import within
from carnet.gate.risk.shell.syntax import UNKNOWN, Node, TooComplex, program_name

if TYPE_CHECKING:
    from carnet.gate.risk.shell.options import Options

MAX_STEPS = 5000
MAX_SECONDS = 1.5  # Of processor time. A host that tires of waiting for a hook lets the call through.
_FOLDER_VARIABLES = ("_HOME", "_DIR", "TMPDIR")


class Reading:
    """What every shell of one call shares."""

    def __init__(self, context: Context, source: str, *, skimming: bool = False) -> None:
        self.context = context
        self.source = source
        self.skimming = skimming  # The text did not parse, and is being read piece by piece.
        self.real_home = os.path.realpath(context.home.root)
        self.actions: list[Action] = []
        self.opened: set[str] = set()  # Files that the call reads.
        self.written: dict[str, str] = {}  # Files that the call fills, which it may go on to run.
        self.branches: dict[str, str] = {}  # By git folder, after a switch.
        self.left_branches: dict[str, str] = {}  # The same, for the branch before it.
        self.at_exit: list[Callable[[], object]] = []  # Traps, which see the last value of each variable.
        self.commits = False  # The call makes or moves commits, so HEAD on disk is not what it would push.
        self.deadline = time.thread_time() + MAX_SECONDS
        self._steps = 0

    def step(self) -> None:
        self._steps += 1
        if self._steps > MAX_STEPS or time.thread_time() > self.deadline:
            raise TooComplex


class Shell:
    def __init__(self, reading: Reading, cwd: str) -> None:
        self.reading = reading
        self.context = reading.context
        self.cwd = cwd
        self.variables: dict[str, str] = {}  # Only those that the call sets.
        self.exported: set[str] = set()
        self.functions: dict[str, Node] = {}
        self.place: Literal["here", "remote", "container"] = "here"
        self.mounts: dict[str, str] = {}  # In a container: where each of its mounted paths lies on this machine.
        self.elevated = False  # Under sudo.
        self.emptied = False  # Any inherited variable may be gone, as under `env -i`.
        self.depth = 0

    def child(self) -> Shell:
        child = Shell(self.reading, self.cwd)
        vars(child).update(vars(self))
        child.variables, child.functions = dict(self.variables), dict(self.functions)
        child.exported = set(self.exported)
        return child

    def elsewhere(self, place: Literal["remote", "container"]) -> Shell:
        child = self.child()
        child.place, child.cwd, child.mounts = place, UNKNOWN, {}
        return child

    def is_mounted(self, path: str) -> bool:
        return any(within(path, source) for source in self.mounts.values())

    def value(self, name: str) -> str:
        return self.variables[name] if name in self.variables else self.inherited(name)

    def inherited(self, name: str) -> str:
        """The value that a variable has unless the call sets it."""
        home = self.context.user_home
        given = {"HOME": home, "PWD": self.cwd, "USER": os.path.basename(home), "CARNET_HOME": self.context.home.root}
        if name in given:
            return given[name]
        if name.endswith(_FOLDER_VARIABLES) and self.context.environ.get(name):
            return self.context.environ[name]
        usual = {"TMPDIR": "/tmp/", "XDG_DATA_HOME": f"{home}/.local/share", "XDG_CONFIG_HOME": f"{home}/.config"}
        return usual.get(name, UNKNOWN)

    def path(self, word: str) -> str:
        """Absolute and without `..`, unless it starts with an unknown value."""
        path = word if word.startswith(UNKNOWN) else os.path.join(self.cwd, word)
        if UNKNOWN in path and ".." in path.partition(UNKNOWN)[2].split("/"):
            return UNKNOWN
        path = os.path.normpath(path.replace("\0", "")).replace("//", "/")
        mounted = [inner for inner in self.mounts if word.startswith("/") and within(path, inner)]
        if inner := max(mounted, key=len, default=""):
            return os.path.normpath(os.path.join(self.mounts[inner], os.path.relpath(path, inner)))
        return path

    def content(self, word: str) -> str:
        """What the call itself has put in that file."""
        return self.reading.written.get(self.path(word), UNKNOWN)


class Command:
    """One program with its expanded arguments. `stdin` is None where nothing is fed to it."""

    def __init__(self, words: Sequence[str], shell: Shell, stdin: str | None = None) -> None:
        self.words = tuple(words)
        self.args = self.words[1:]
        self.program = program_name(self.words[0])
        self.shell = shell
        self.context = shell.context
        self.stdin = stdin

    def options(self, valued: str = "", *, stop: bool = False) -> Options:
        from carnet.gate.risk.shell.options import Options

        return Options(self.args, valued, stop=stop)
