"""The launcher, on a small stand-in for the package, so that each way of failing can be staged."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from carnet.app.setup import bundle, launcher
from carnet.app.setup.bundling import write_bundle
from carnet.core.home import Home
from carnet.hosts.hook_lines import hook_line, waking_line

NEUTRAL = '{"decision":"allow"}'
ECHO = """
import json, os, sys
def run(arguments):
    names = ("CARNET_HOME", "CARNET_HOOK_PARENT", "CARNET_DELIVERY")
    payload = sys.stdin.buffer.read().removesuffix(b"\\n")
    seen = {"arguments": arguments, "payload": payload.hex(), "site": "site" in sys.modules}
    print(json.dumps(seen | {name: os.environ[name] for name in names}))
"""


class Stage:
    def __init__(self, folder):
        self.home = Home(str(folder / "it's my $home"))
        self.package = folder / "library" / "carnet"
        self.entry = self.package / "hook" / "entry.py"
        self.entry.parent.mkdir(parents=True)
        (self.package / "__init__.py").touch()
        self.entry.write_text(ECHO)
        (self.package / "app/setup").mkdir(parents=True)
        shutil.copy(bundle.__file__, self.package / "app/setup")

    def age(self):
        """As if it had been installed long ago, so that the launcher does not wait for an upgrade to end."""
        os.utime(self.package.parent, (0, 0))

    def run(self, line=None, payload=b"{}", **environ):
        line = line or hook_line(self.home, "host", "Tool", NEUTRAL)
        environ = {"PATH": os.defpath} | environ
        ran = subprocess.run(["sh", "-c", line], input=payload, env=environ, capture_output=True, timeout=60)
        return ran.returncode, ran.stdout.decode(), ran.stderr.decode()


@pytest.fixture
def stage(tmp_path, monkeypatch):
    stage = Stage(tmp_path)
    (tmp_path / "python").symlink_to(os.path.realpath(sys.executable))
    with monkeypatch.context() as patch:
        patch.setattr(launcher, "PACKAGE", stage.package)
        patch.setattr(sys, "executable", str(tmp_path / "python"))
        patch.setattr(sys, "path", [])
        launcher.write_launcher(stage.home)
    write_bundle(launcher.bundle_path(stage.home), stage.package)
    stage.age()
    return stage


@pytest.mark.parametrize("length", [1, 1333, 70_000])
@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
def test_python_gets_the_payload_and_its_variables(stage, length, locale):
    payload = b' {"text": "\xff\xc3\x7f\x01 \\n %s $HOME `id` *\nEND\n' + "€".encode() * length + b'"} \\'
    first, second = (json.loads(stage.run(payload=payload, LANG=locale)[1]) for _ in range(2))
    assert first.pop("CARNET_DELIVERY") != second["CARNET_DELIVERY"]
    assert first == {
        "arguments": ["host", "Tool"],
        "payload": payload.hex(),
        "site": False,
        "CARNET_HOME": stage.home.root,
        "CARNET_HOOK_PARENT": str(os.getpid()),
    }


def test_modules_come_from_the_bundle_unless_their_source_has_changed(stage):
    report = "import json\nby = [type(spec.loader).__name__ for spec in (__spec__, json.__spec__)]\n"
    report += "def run(_): print(json.dumps({'by': by}))"
    stage.entry.write_text(report)
    assert json.loads(stage.run()[1])["by"] == ["SourceFileLoader", "_Bundle"]
    write_bundle(launcher.bundle_path(stage.home), stage.package)
    assert json.loads(stage.run()[1])["by"] == ["_Bundle", "_Bundle"]


@pytest.mark.parametrize("length", [0, 2, 100, 100_000])
def test_a_half_written_bundle_changes_no_answer(stage, length):
    os.truncate(launcher.bundle_path(stage.home), length)
    assert json.loads(stage.run()[1])["payload"] == b"{}".hex()


def test_the_callers_environment_cannot_break_it(stage, tmp_path):
    (tmp_path / "noise").write_text("echo noise; exit 2")
    hostile = {
        "short": "",
        "payload": "old",
        "PATH": "/nowhere",
        "BASH_ENV": str(tmp_path / "noise"),
        "PYTHONHOME": "/nowhere",
    }
    line = hook_line(stage.home, "host", "Tool", NEUTRAL)
    ran = subprocess.run(["/bin/sh", "-c", line], input=b"{}", env=hostile, capture_output=True, timeout=60)
    assert json.loads(ran.stdout)["payload"] == b"{}".hex()


def test_it_runs_in_a_deleted_directory(stage, tmp_path):
    line = f"mkdir {tmp_path}/gone; cd {tmp_path}/gone; rmdir ../gone; {hook_line(stage.home, 'host', 'Tool')}"
    assert json.loads(stage.run(line)[1])["arguments"] == ["host", "Tool"]


def test_it_runs_without_bash(stage):
    assert json.loads(stage.run('sh "$HOOK" host Tool', HOOK=stage.home.launcher)[1])["payload"] == b"{}".hex()


def test_a_killed_python_is_asked_again_for_the_same_delivery(stage, tmp_path):
    first = tmp_path / "first"
    stage.entry.write_text(
        f"{ECHO}\nif not os.path.exists({str(first)!r}):\n"
        f"    with open({str(first)!r}, 'w') as file: file.write(os.environ['CARNET_DELIVERY'])\n"
        "    sys.stdin.read(); print('{\"half', flush=True); os.kill(os.getpid(), 9)"
    )
    seen = json.loads(stage.run()[1])
    assert (seen["payload"], seen["CARNET_DELIVERY"]) == (b"{}".hex(), first.read_text())


def test_it_outwaits_an_upgrade(stage):
    """The files come back while the launcher pauses."""
    stage.entry.rename(stage.package / "new")
    os.utime(stage.package.parent)
    sleep = stage.package.parent / "sleep"
    sleep.write_text(f"#!/bin/sh\nmv {stage.package}/new {stage.entry}")
    sleep.chmod(0o700)
    assert "arguments" in stage.run(PATH=f"{sleep.parent}:{os.defpath}")[1]


@pytest.mark.parametrize("entry", [None, "", "def run(", "def run(arguments): pass", "print('{'); 1 / 0"])
def test_a_broken_package_gives_the_neutral_answer(stage, entry):
    if entry is None:
        shutil.rmtree(stage.package)
    else:
        stage.entry.write_text(entry)
    stage.age()
    assert stage.run() == (0, NEUTRAL, "")
    assert stage.run(waking_line(stage.home, "host", "Listen")) == (0, "", "")


def test_a_missing_python_gives_the_neutral_answer(stage, tmp_path):
    (tmp_path / "python").unlink()
    assert stage.run() == (0, NEUTRAL, "")


def test_a_launcher_cut_anywhere_gives_the_neutral_answer(stage):
    path = Path(stage.home.launcher)
    whole = path.read_bytes()
    assert launcher.is_whole(str(path))
    last_brace = whole.rindex(b"}")
    for length in [*range(0, last_brace, 97), *range(last_brace, last_brace - 30, -4)]:
        path.write_bytes(whole[:length])
        assert stage.run() == (0, NEUTRAL, ""), length
        assert not launcher.is_whole(str(path))


def test_a_listener_wakes_its_host(stage):
    stage.entry.write_text("import sys\ndef run(arguments):\n    print('Go on.', file=sys.stderr)\n    sys.exit(2)")
    assert stage.run(waking_line(stage.home, "host", "Listen")) == (2, "", "Go on.")
    assert stage.run() == (0, NEUTRAL, "")
