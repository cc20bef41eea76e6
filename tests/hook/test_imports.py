"""A hook is a new process on every tool call, and most of its time goes to loading modules."""

import json
import sys

import pytest

from carnet import hosts
from carnet.app.setup import launcher
from tests.support.hooked import HookedSession
from tests.support.sandbox import open_sandbox

HEAVY = {
    *("click", "rich", "pydantic", "fastapi", "jinja2", "babel", "psutil", "keyring", "platformdirs", "tomlkit"),
    *("dataclasses", "inspect", "pathlib", "subprocess", "logging", "shutil", "tempfile", "uuid", "hashlib"),
    *("asyncio", "socket", "threading", "traceback", "random", "decimal", "tomllib", "site", "datetime"),
    *("carnet.cli", "carnet.cockpit", "carnet.store.migrating", "carnet.app.setup"),
}
PARSER = {"tree_sitter", "tree_sitter_bash"}
NOT_WITHOUT_A_COMMAND = {"carnet.gate.risk.shell.walk", *PARSER}
REPORT = "import atexit; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"


def heavy_among(modules, also):
    # Without /proc, psutil is what tells whether an agent's process lives.
    return set(modules) & (HEAVY | also) if sys.platform == "linux" else set(modules) & also


@pytest.fixture
def sandbox():
    with open_sandbox() as sandbox:
        yield sandbox


def loaded(sandbox, code, *arguments, **options):
    start = f"import sys; sys.path += {launcher.import_path()!r}; {REPORT}; {code}"
    return sandbox.run(sys.executable, "-IS", "-c", start, *arguments, **options).stderr.split()


def test_each_hook_loads_only_what_it_needs(sandbox):
    sandbox.carnet("add", "Create the store.")
    session = HookedSession(sandbox)
    plain = session.tool("Bash", command="git status --short")
    turn = [
        ("UserPromptSubmit", {"prompt": "Write the changelog."}, NOT_WITHOUT_A_COMMAND),
        ("PreToolUse", session.tool("Write", file_path="notes.md", content="Notes"), NOT_WITHOUT_A_COMMAND),
        ("PreToolUse", plain, PARSER),
        ("PostToolUse", plain | {"tool_response": {}}, PARSER),
        ("PreToolUse", session.tool("Bash", command="for f in *; do wc -l $f | sort; done"), set()),
        ("Stop", {"last_assistant_message": "carnet: done 2 · 0 open"}, NOT_WITHOUT_A_COMMAND),
    ]
    found = {}
    for number, (event, fields, also) in enumerate(turn):
        options = {"stdin": session.payload(event, **fields).decode(), "environ": session.environ}
        modules = loaded(sandbox, "from carnet.hook.entry import main; main(sys.argv[1:])", "claude-code", **options)
        assert "carnet.store.sessions" in modules
        found[number, event] = heavy_among(modules, also)
    assert {step: modules for step, modules in found.items() if modules} == {}
    assert json.loads(sandbox.carnet("show", 2, "--json").stdout)["state"] == "done"


def test_no_adapter_loads_anything_heavy(sandbox):
    modules = loaded(sandbox, "from carnet import hosts; [*map(hosts.hooks, hosts.names())]")
    assert all(hosts.hooks(name).__name__ in modules for name in hosts.names())
    assert heavy_among(modules, PARSER) == set()
