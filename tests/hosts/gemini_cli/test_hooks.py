"""On payloads recorded from Gemini CLI 0.72.0."""

import json
from pathlib import Path

import pytest

from carnet.core.actions import FileEdit
from carnet.core.events import Asked, DialogClosed, Reply, SessionEnded, SessionStarted, Stopping
from carnet.hosts.caller import Caller
from carnet.hosts.gemini_cli import hooks
from carnet.hosts.gemini_cli.hooks import decode, encode
from tests.support.mutations import damaged

SAMPLES = Path(__file__).with_name("samples")


def sample(name, **changes):
    return json.loads((SAMPLES / f"{name}.json").read_text()) | changes


def events(name, **changes):
    return decode(None, sample(name, **changes), {}).events


def test_what_gemini_adds_to_a_prompt_is_not_the_persons():
    assert events("before-agent-headless")[0].text == "fix the bug"
    assert events("before-agent-mention")[0].text == "look at @a.txt please"
    assert events("before-agent", prompt="<hook_context> what is it?")[0].text == "<hook_context> what is it?"
    assert events("before-agent", prompt="") == ()


def test_one_event_is_one_message_and_the_same_words_later_are_another():
    first, again = events("before-agent")[0], events("before-agent", timestamp="2026-12-25T06:00:00Z")[0]
    assert first == events("before-agent")[0]
    assert first.key != again.key
    assert first.turn_key != again.turn_key


@pytest.mark.parametrize("reason", ["yes", "[Carnet] File task 1."])
def test_a_blocked_stop_comes_back_as_a_machines_prompt_in_the_same_turn(reason):
    answer = json.loads(encode("AfterAgent", {}, Reply("block", reason)).stdout)
    replayed = events("before-agent", prompt=answer["reason"])[0]
    assert (answer["decision"], replayed.origin, replayed.turn_key) == ("deny", "machine", None)
    assert events("before-agent", prompt=f"{answer['reason']}\nWhy do I see this?")[0].origin == "human"


@pytest.mark.parametrize(
    ("command", "is_agent"),
    [
        ("/usr/bin/node --max-old-space-size=4096 /usr/bin/gemini", True),
        ("node /lib/@google/gemini-cli/dist/index.js", True),
        ("/opt/bin/gemini --yolo", True),
        ("python check_gemini.py", False),
        ("node editor.js /home/dev/gemini", False),
    ],
)
def test_only_gemini_cli_is_the_agents_process(monkeypatch, command, is_agent):
    monkeypatch.setattr(hooks, "find_caller", lambda environ: Caller(42, tuple(command.split())))
    assert (decode(None, sample("before-agent"), {}).source.pid == 42) == is_agent


def test_the_answer_leaves_out_those_that_were_refused(tmp_path):
    transcript = tmp_path / "chat.jsonl"
    name, whole = "after-agent-retry-after-tool", "First answer.\nSecond answer.\nThird answer."
    assert events(name, transcript_path=str(transcript)) == (Stopping(whole),)
    transcript.write_text('{"type": "gemini", "content": "Second answer."}\n')  # It lags behind.
    assert events(name, transcript_path=str(transcript)) == (Stopping(whole),)
    transcript.write_text('{"type": "gemini", "content": "Third answer."}\n')
    assert events(name, transcript_path=str(transcript)) == (Stopping("Third answer."),)


def test_tools():
    shell = events("before-tool-shell", tool_input={"command": "ls", "dir_path": "sub"})[0].call
    assert (shell.kind, shell.command, shell.cwd) == ("shell", "ls", "/home/dev/project/sub")
    assert events("before-tool-replace")[0].call.edits == (FileEdit("a.txt", replacements=(("hello", "bye"),)),)
    assert events("before-tool-write-file")[0].call.edits == (FileEdit("b.txt", content="new"),)
    mcp = events("before-tool-mcp")[0].call
    assert (mcp.kind, mcp.server, mcp.name, mcp.arguments) == ("mcp", "demo", "send", {"to": "sam"})


@pytest.mark.parametrize(("status", "failed"), [("", False), ("Exit Code: 1\n", True)])
def test_a_command_fails_by_its_exit_status(status, failed):
    response = {"llmContent": f"<untrusted_context>\nOutput: hi\n{status}Process Group PGID: 7\n</untrusted_context>"}
    assert events("before-tool-shell", hook_event_name="AfterTool", tool_response=response)[0].failed == failed


def test_a_question_opens_once_and_closes_with_its_answer():
    opened = events("before-tool-ask-user")[1]
    assert opened.questions == (Asked("Which database?", ("SQLite", "Postgres")),)
    assert events("notification-ask-user") == ()
    assert events("after-tool-ask-user")[0] == DialogClosed(opened.key, ("SQLite",))
    prompt = events("notification-ask-user", details={"type": "exec", "command": "touch x"})[0]
    assert (prompt.kind, prompt.questions) == ("permission", (Asked("touch x"),))


def test_the_life_of_a_session():
    assert events("session-start", source="clear") + events("session-end") == (
        SessionStarted("clear", takes_context=False),
        SessionEnded(),
    )


def test_damaged_payloads_decode_and_get_a_neutral_answer():
    for path in SAMPLES.iterdir():
        for broken in damaged(sample(path.stem)):
            decode(None, broken, {})
            assert encode(None, broken, Reply()).stdout == ""
