import json
import os

import pytest

from carnet.core.home import Home
from carnet.core.installing import Site
from carnet.hosts import hook_lines, other_hooks
from carnet.hosts.settings_files import SettingsFile

SCRIPTS = {
    "empty.sh": "",
    "half.py": "def f(",
    "half.sh": "if true; then",
    "half": "#!/usr/bin/env bash\nif true; then",
    "fine.sh": "true",
    "zsh.sh": "#!/bin/zsh\nfor f (*) print $f",
}


@pytest.fixture
def site(tmp_path):
    for name, text in SCRIPTS.items():
        (tmp_path / name).write_text(text)
    return Site(Home("/c"), str(tmp_path), {"PATH": os.defpath}, str(tmp_path / "project"))


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("~/gone.sh --flag", "does not exist"),
        ('sh "$HOME/gone.py"', "does not exist"),
        ("sh ~/empty.sh", "is empty"),
        ("sh ~/half.py", "half-written"),
        ("sh ~/half.sh", "half-written"),
        ("~/fine.sh", "not executable"),
        ("no-such-program run", "not on the PATH"),
        ("echo 'open", "never closed"),
        ("sh ~/fine.sh", None),
        ("~/gone.sh || true", None),
        ("$PROJECT_DIR/check.sh", None),
        ("cd /tmp && ./check.sh", None),
        ("sh ~/half", "half-written"),
        ("sh ~/zsh.sh", None),
        ("LEVEL=1 ~/gone.sh", "does not exist"),
        ("PATH=/opt/bin check", None),
        ('"$CLAUDE_PROJECT_DIR"/gone.sh', "project/gone.sh does not exist"),
    ],
)
def test_other_peoples_broken_hooks_are_named(site, command, cause):
    findings = other_hooks.broken_hooks(site, f"{site.cwd}/.claude/settings.json", [("Stop", command)])
    assert [cause in finding.text and command in finding.fix for finding in findings] == [True] * bool(cause)


def test_a_hook_with_arguments_is_read_as_no_shell_would(site, tmp_path):
    handler = {"command": "sh", "args": [f"{tmp_path}/my guard.sh"]}
    (tmp_path / "settings.json").write_text(json.dumps({"hooks": {"Stop": [{"hooks": [handler]}]}}))
    settings = SettingsFile(str(tmp_path / "settings.json"))
    (finding,) = other_hooks.broken_hooks(site, settings.path, hook_lines.commands(settings))
    assert "my guard.sh does not exist" in finding.text
