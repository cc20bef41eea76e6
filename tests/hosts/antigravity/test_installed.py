"""Antigravity's program cannot be installed for tests, so these play its part: they run what hooks.json holds."""

import json
import shutil
from pathlib import Path

import pytest

from carnet.core.home import Home
from tests.support.sandbox import open_sandbox

SAMPLES = Path(__file__).with_name("samples")
HOOKS = ".gemini/config/hooks.json"
ALLOW = {"decision": "allow"}


class Conversation:
    def __init__(self, sandbox):
        self.sandbox = sandbox
        self.transcript = sandbox.write("brain/transcript_full.jsonl", "")
        self.steps = 0

    def hook(self, event, sample, **changes):
        text = (SAMPLES / f"{sample}.json").read_text().replace("/home/dev/shop", str(self.sandbox.project))
        return self.call(event, json.dumps(json.loads(text) | {"transcriptPath": str(self.transcript)} | changes))

    def call(self, event, stdin):
        file = self.sandbox.home / HOOKS
        (entry,) = json.loads(file.read_text())["carnet"][event]
        command = entry.get("hooks", [entry])[0]["command"]
        return json.loads(self.sandbox.run("sh", "-c", command, stdin=stdin, cwd=file.parent).stdout)

    def shell(self, command):
        return self.hook(
            "PreToolUse", "pre-tool-use-shell", toolCall={"name": "run_command", "args": {"CommandLine": command}}
        )

    def starts_turn(self, words):
        """As the host reports it while the transcript still lacks the message."""
        return str(self.hook("PreInvocation", "pre-invocation", lastUserInput=words, initialNumSteps=self.steps + 1))

    def types(self, words, source="USER_EXPLICIT"):
        self._append(source, "USER_INPUT", f"<USER_REQUEST>\n{words}\n</USER_REQUEST>")

    def answers(self, words):
        self._append("MODEL", "PLANNER_RESPONSE", words)
        return self.hook("Stop", "stop")

    def _append(self, source, kind, content):
        with self.transcript.open("a") as file:
            print(json.dumps({"step_index": self.steps, "source": source, "type": kind, "content": content}), file=file)
        self.steps += 1


@pytest.fixture
def sandbox():
    with open_sandbox() as opened:
        yield opened


@pytest.fixture
def host(sandbox):
    sandbox.carnet("install", "antigravity", "--yes")
    return Conversation(sandbox)


def test_requests_are_noted_recalled_and_accounted_for(host, sandbox):
    host.types("Add a notes file")
    assert "Add a notes file" in host.hook("PreInvocation", "pre-invocation")["injectSteps"][0]["ephemeralMessage"]
    host.types("[urgent] fix the login")
    assert host.shell("ls") == ALLOW
    assert "fix the login" in str(host.hook("PreInvocation", "pre-invocation", invocationNum=1))
    assert host.answers("All good.")["decision"] == "continue"
    assert host.answers("carnet: done 1, done 2 · 0 open") == {}
    assert [task["state"] for task in sandbox.listing("list", "--all")] == ["done", "done"]


def test_a_recorded_transcript_gives_each_request_once(host, sandbox):
    shutil.copy(SAMPLES / "recorded-transcript_full.jsonl", host.transcript)
    host.hook("PreInvocation", "pre-invocation")
    host.hook("PostToolUse", "post-tool-use")
    assert len(sandbox.listing("list")) == 8


def test_a_request_outlives_a_missing_transcript(host, sandbox):
    host.hook("PreInvocation", "pre-invocation")
    assert [task["text"] for task in sandbox.listing("list")] == ["Add a notes file, then push."]
    host.types("Add a notes file, then push.")
    host.hook("PreInvocation", "pre-invocation")
    assert len(sandbox.listing("list")) == 1


def test_a_request_is_recalled_before_its_row_is_written_and_is_noted_once(host, sandbox):
    host.types("Add a notes file")
    host.hook("PreInvocation", "pre-invocation")
    host.answers("carnet: done 1 · 0 open")
    assert "Fix the login" in host.starts_turn("Fix the login")
    host.types("Fix the login")
    assert host.answers("carnet: done 2 · 0 open") == {}

    host.starts_turn("Fix the login")  # A wake-up repeats the last words.
    host.starts_turn("Injected by another hook")
    host.types("Injected by another hook", source="SYSTEM_SDK")
    host.shell("ls")
    assert sandbox.listing("list") == []


def test_each_turn_gets_the_queue_and_the_rules_once_since_injections_last_one_turn(host, sandbox):
    sandbox.carnet("rule", "add", "Write in British English")
    host.types("Add a notes file")
    for _ in range(2):
        injected = host.starts_turn("Add a notes file")
        assert "Add a notes file" in injected and "British English" in injected
        assert host.hook("PreInvocation", "pre-invocation", invocationNum=1) == {}
        host.answers("carnet: todo 1 · 1 open")


def test_a_request_made_while_the_store_is_damaged_waits_once_in_the_spool(host, sandbox):
    store = sandbox.write(sandbox.carnet_home / "carnet.db", "junk" * 2000)
    host.types("Add a notes file")
    assert host.shell("ls") == ALLOW
    assert "Tell the human" in str(host.hook("PreInvocation", "pre-invocation"))
    assert len(list((sandbox.carnet_home / "spool").glob("*.json"))) == 1
    store.unlink()
    assert [task["text"] for task in sandbox.listing("list")] == ["Add a notes file"]


def test_an_old_version_with_no_workspace_loses_no_request(host, sandbox):
    host.types("Add a notes file")
    assert "Add a notes file" in str(host.hook("PreInvocation", "pre-invocation-old"))
    assert [task["text"] for task in sandbox.listing("list", "--all")] == ["Add a notes file"]


def test_a_push_waits_for_a_typed_yes_and_passes_once(host):
    host.types("Finish the feature")
    host.hook("PreInvocation", "pre-invocation")
    assert host.shell("git push origin feature")["decision"] == "deny"
    assert host.answers("Card C1 waits for you.\ncarnet: todo 1 · 1 open") == {}
    host.types("yes")
    host.hook("PreInvocation", "pre-invocation")
    assert [host.shell("git push origin feature")["decision"] for _ in range(2)] == ["auto_approve", "deny"]


@pytest.mark.parametrize("stdin", ["", '{"toolCall": {"na', "[]"])
def test_a_bad_payload_gets_an_explicit_allow(host, stdin):
    assert host.call("PreToolUse", stdin) == ALLOW


def test_a_broken_launcher_never_locks_the_agent_out_of_its_tools(host, sandbox):
    launcher = Path(Home(str(sandbox.carnet_home)).launcher)
    whole = launcher.read_text()
    half_written, silent, cut_off = whole[: len(whole) // 2], "#!/bin/sh\n", "#!/bin/sh\nprintf '{\"decision\":'"
    for content in (half_written, silent, cut_off, ""):
        launcher.write_text(content)
        assert (host.shell("ls"), host.hook("Stop", "stop")) == (ALLOW, {})
    assert sandbox.carnet("doctor", check=False).returncode == 1
    shutil.rmtree(sandbox.carnet_home)
    assert host.shell("ls") == ALLOW


def test_other_groups_are_kept_and_doctor_names_their_faults(sandbox):
    script = sandbox.write("guard.py", "def main(:\n")
    handler = {"type": "command", "command": f"{shutil.which('python3')} {script}", "timeout": 1.5}
    file = sandbox.write(HOOKS, {"guard": {"PreToolUse": [{"matcher": "*", "hooks": [handler]}]}})
    before = file.read_bytes()
    sandbox.carnet("install", "antigravity", "--yes", check=False)
    assert list(json.loads(file.read_text())) == ["guard", "carnet"]
    report = " ".join(sandbox.carnet("doctor", check=False).stdout.split())
    assert "half-written" in report and "whole seconds" in report
    sandbox.carnet("uninstall", "--yes")
    assert file.read_bytes() == before


def test_doctor_tries_the_persons_other_hooks_before_a_tool_and_no_others(sandbox):
    def group(command, matcher="*", **fields):
        return {"PreToolUse": [{"matcher": matcher, "hooks": [{"type": "command", "command": command}]}], **fields}

    sandbox.write(".gemini/config/fine.sh", f"grep -q run_command && echo '{json.dumps(ALLOW)}'")
    broken = {"true": "answers nothing", "echo {}": "no valid decision", "./gone.sh": "status 127"}
    sound = {"fine": group("sh fine.sh"), "off": group("false", enabled=False), "edits": group("false", "edit_file")}
    sandbox.write(HOOKS, {command: group(command) for command in broken} | sound)
    sandbox.write(sandbox.project / ".agents/hooks.json", {"theirs": group("false")})
    sandbox.carnet("install", "antigravity", "--yes")
    rows = json.loads(sandbox.carnet("doctor", "--json", check=False).stdout)
    problems = {row["fix"].rpartition(": ")[2]: row["text"] for row in rows if row["status"] == "problem"}
    assert problems.keys() == broken.keys()
    assert all(cause in problems[command] for command, cause in broken.items())
