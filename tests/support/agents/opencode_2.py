"""Drives the real opencode 2.x, which reads the same settings as 1.x."""

from tests.support.agents import opencode
from tests.support.model import Call


class Driver(opencode.Driver):
    package = "opencode-2"

    def headless_command(self, prompt):
        return ["opencode", "run", "--standalone", prompt]

    def shell(self, command):
        return Call("shell", {"command": command})
