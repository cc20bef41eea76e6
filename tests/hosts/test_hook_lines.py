import json
import os
import subprocess
from pathlib import Path

import pytest

from carnet.core.home import Home
from carnet.hosts import hook_lines
from carnet.hosts.settings_files import SettingsFile

NEUTRAL = '{"decision":"allow"}'
BROKEN = {
    "gone": None,
    "empty": "",
    "syntax error": "#!/bin/sh\nif true; then (",
    "half an answer": "#!/bin/sh\nprintf '{\"deci'",
    "answer, then failure": "#!/bin/sh\necho '{}'; exit 1",
    "exit 2": "#!/bin/sh\necho oops >&2; exit 2",
    "no interpreter": "#!/no/such/shell\n",
}


@pytest.fixture
def spaced(tmp_path):
    return Home(str(tmp_path / "it's my $home"))


def run(home, script, line):
    if script is not None:
        Path(home.launcher).parent.mkdir(parents=True, exist_ok=True)
        Path(home.launcher).write_text(script)
        os.chmod(home.launcher, 0o700)
    ran = subprocess.run(["sh", "-c", line], input="{}", capture_output=True, text=True, timeout=60)
    return ran.returncode, ran.stdout, ran.stderr


def test_the_text_of_a_hook_never_changes():
    assert hook_lines.hook_line(Home("/c"), "host", "Stop", "{}") == (
        "carnet_says=$(CARNET_HOOK_PARENT=$PPID /c/libexec/hook host Stop 2>/dev/null) || carnet_says=; "
        """case $carnet_says in '{'*'}') printf %s "$carnet_says";; *) printf %s '{}';; esac"""
    )


@pytest.mark.parametrize("wrap", [str, hook_lines.in_any_shell])
def test_an_answer_passes_through(spaced, wrap):
    script = '#!/bin/sh\necho noise >&2; echo "{$1 $2 $CARNET_HOOK_PARENT %s $(cat)}"'
    line = wrap(hook_lines.hook_line(spaced, "host", "Stop", NEUTRAL))
    assert run(spaced, script, line) == (0, f"{{host Stop {os.getpid()} %s {{}}}}", "")


@pytest.mark.parametrize("script", BROKEN.values(), ids=BROKEN)
def test_a_broken_launcher_gives_the_neutral_answer_and_wakes_nobody(spaced, script):
    assert run(spaced, script, hook_lines.hook_line(spaced, "host", "Tool", NEUTRAL)) == (0, NEUTRAL, "")
    assert run(spaced, script, hook_lines.hook_line(spaced, "host", "Tool")) == (0, "", "")
    assert run(spaced, script, hook_lines.waking_line(spaced, "host", "Listen")) == (0, "", "")


def test_our_groups_are_updated_in_place_and_removed_alone(tmp_path):
    def group(*commands):
        return {"hooks": [{"type": "command", "command": command} for command in commands]}

    old, new = (hook_lines.hook_line(Home(root), "host", "Stop") for root in ("/old", "/new"))
    path = tmp_path / "settings.json"
    events = {"Stop": [group(old), group("mine", old), "junk"], "Gone": [group(old)], "Odd": 1, "Empty": []}
    path.write_text(json.dumps({"hooks": events}))
    file = SettingsFile(str(path))

    hook_lines.set_hooks(file, {"Stop": [group(new)], "Start": [group(new)]})
    stop = [group(new), group("mine"), "junk"]
    assert file.data["hooks"] == {"Stop": stop, "Start": [group(new)], "Odd": 1, "Empty": []}
    assert [probe.event for probe in hook_lines.probes(hook_lines.commands(file))] == ["Stop", "Start"]

    hook_lines.set_hooks(file, {})
    assert file.data["hooks"] == {"Stop": stop[1:], "Odd": 1, "Empty": []}
