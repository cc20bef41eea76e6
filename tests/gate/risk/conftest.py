"""An account with one project, and Carnet installed in an imaginary host."""

import json

import pytest

from carnet.core.actions import ToolCall
from carnet.core.home import Home
from carnet.core.hosts import Profile
from carnet.gate.risk.classify import classify
from carnet.gate.risk.context import Context

ACME = Profile(
    name="acme",
    title="Acme",
    programs=("acme",),
    identity_variables=("ACME_AGENT",),
    session_variable="ACME_SESSION",
    hook_files=("~/.acme/settings.json", "$ACME_HOME/plugins/carnet.js"),
    switch_files=("~/.acme/settings.json", ".acme/local.json"),
    off_settings=(r"hooksOff\W*true",),
    off_flags=("--bare", "--disable hooks", "--sources !user"),
    off_variables=("ACME_SIMPLE",),
    prompt_feeders=("--resume", "--continue"),
    transcript_folders=("~/.acme/transcripts/*.jsonl",),
    credential_files=("~/.acme/auth",),
    unhooked_stdin=True,
)


class Account:
    def __init__(self, root):
        self.home = root.resolve() / "dev"
        self.project = self.home / "project"
        carnet = Home(str(self.home / ".local/share/carnet"))
        self.context = Context(
            str(self.project), str(self.home), carnet, (ACME,), "acme", "9d41c7e2-own", cockpit_ports=lambda: ("8377",)
        )
        self.write("project/.git/HEAD", "ref: refs/heads/feature\n")
        self.write("project/.git/refs/heads/feature", "a" * 40)
        self.write("project/.git/packed-refs", f"# pack-refs\n{'b' * 40} refs/heads/main\n")
        self.write("project/.git/config", '[remote "origin"]\n\turl = https://me:token@example.org/shop.git\n')
        hook = {"matcher": "*", "hooks": [{"command": f"{carnet.launcher} acme"}]}
        self.settings = self.write(".acme/settings.json", json.dumps({"theme": "light", "hooks": {"Tool": [hook]}}))

    def write(self, name, text):
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def call(self, kind, name="tool", **fields):
        return classify(ToolCall(name, kind, **{"cwd": str(self.project)} | fields), self.context)

    def shell(self, command, **fields):
        return self.call("shell", command=command, **fields)

    def action(self, command, **fields):
        (action,) = self.shell(command, **fields).actions
        return action


@pytest.fixture
def account(tmp_path):
    return Account(tmp_path)


@pytest.fixture(scope="module")
def untouched(tmp_path_factory):
    """Shared by the tests that write nothing."""
    return Account(tmp_path_factory.mktemp("account"))
