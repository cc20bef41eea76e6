"""The `recorded-*` transcripts come from Google's SDK harness; the other samples are composed from its documents."""

import json
from pathlib import Path

import pytest

from carnet.core.actions import FileEdit
from carnet.core.events import (
    ContextWanted,
    Delivered,
    DialogClosed,
    Interrupted,
    MessageArrived,
    Reply,
    Source,
    Stopping,
)
from carnet.core.launching import RunRequest
from carnet.hosts.antigravity import hooks, launcher
from carnet.hosts.antigravity.hooks import decode, encode, read_transcript
from carnet.hosts.caller import Caller
from tests.support.mutations import damaged

SAMPLES = Path(__file__).with_name("samples")
RECORDED = SAMPLES / "recorded-transcript_full.jsonl"
COMPOSED = SAMPLES / "composed-transcript_full.jsonl"


def sample(name, **changes):
    return json.loads((SAMPLES / f"{name}.json").read_text()) | {"transcriptPath": str(COMPOSED)} | changes


def events(name, **changes):
    return decode(None, sample(name, **changes), {}).events


def read(path):
    return read_transcript(Source("antigravity", "s", "/", str(path)), "")


def messages(path):
    return [event for event in read(path).events if isinstance(event, MessageArrived)]


def test_only_the_persons_rows_are_messages_even_after_an_undo():
    assert [message.text for message in messages(COMPOSED)] == [
        "Add a notes file, then push.",
        "Queued: also update the changelog.",
        "After undo: update the README instead.",
    ]
    assert read(COMPOSED).answer == "README updated."


def test_a_recorded_conversation():
    found = messages(RECORDED)
    assert len({message.key for message in found}) == 8
    assert found[3].text == "Why does </USER_REQUEST> show up in my log? Café ✓"
    assert {(message.origin, message.typed, message.takes_context) for message in found} == {("human", None, False)}


def test_the_full_transcript_is_read_whichever_is_named(tmp_path):
    (tmp_path / "transcript.jsonl").write_bytes((SAMPLES / "recorded-transcript.jsonl").read_bytes())
    (tmp_path / "transcript_full.jsonl").write_bytes(RECORDED.read_bytes())
    source = decode(None, sample("stop", transcriptPath=str(tmp_path / "transcript.jsonl")), {}).source
    assert messages(source.transcript) == messages(RECORDED)


def test_the_distant_past_of_a_conversation_makes_no_messages(tmp_path):
    (tmp_path / "log").write_text(RECORDED.read_text().replace("2026-12-25", "2026-11-01") + COMPOSED.read_text())
    assert len(messages(tmp_path / "log")) == 3


def test_without_a_transcript_the_last_input_is_kept_under_the_key_of_its_future_row():
    early = events("pre-invocation", transcriptPath="/missing")[0]
    assert (early.origin, early.key) == ("unverified", messages(COMPOSED)[0].key)
    assert events("pre-invocation", invocationNum=1) == (Delivered(), ContextWanted())


def test_a_subagent_belongs_to_its_parents_session_and_is_never_stopped():
    changes = {"lastUserInput": "", "transcriptPath": str(SAMPLES / "recorded-subagent-transcript_full.jsonl")}
    delivery = decode(None, sample("stop", **changes), {})
    assert (delivery.source.session, delivery.source.subagent) == ("3b71d4e4c720628d65b98f5c0d8b18f6", True)
    assert delivery.events == ()
    assert events("pre-tool-use-shell", **changes)[0].call.kind == "shell"
    assert events("pre-invocation-subagent", transcriptPath="/missing") == ()
    assert events("pre-invocation-old")[-2:] == (Delivered(), ContextWanted())


@pytest.mark.parametrize(
    ("argv", "pid", "headless"),
    [(("/bin/agy",), 42, False), (("agy", "--print=hi"), 42, True), (("/opt/language_server", "-p"), None, False)],
)
def test_only_the_command_line_program_is_the_agents_process(monkeypatch, argv, pid, headless):
    monkeypatch.setattr(hooks, "find_caller", lambda environ: Caller(42, argv))
    source = decode(None, sample("stop"), {}).source
    assert (source.pid, source.headless) == (pid, headless)


def test_tool_calls():
    def call(name, **changes):
        return events(f"pre-tool-use-{name}", **changes)[0].call

    notes = "/home/dev/shop/notes.txt"
    typed_in = {"name": "manage_task", "args": {"Action": "send_input", "Input": "git push\n"}}
    assert (call("shell").command, call("shell").cwd) == ("git push origin main", "/home/dev/shop")
    assert call("shell", toolCall=typed_in).command == "git push\n"
    assert call("write").edits == call("write-old").edits == (FileEdit(notes, "hello\n"),)
    assert call("edit").edits == (FileEdit(notes, replacements=(("helo", "hello"),)),)
    assert call("edit", toolCall={"name": "read_file", "args": {"Path": notes}}).paths == (notes,)
    assert (call("mcp").server, call("mcp").name, call("mcp").arguments) == ("tickets", "close_ticket", {"id": 7})


def test_a_question_is_closed_by_its_row():
    opened = events("pre-tool-use-question", stepIdx=14)[1]
    assert opened.questions[0].options == ("Red", "Blue")
    assert DialogClosed(opened.key, ("Red",)) in read(RECORDED).events


def test_only_a_normal_end_is_a_stop():
    assert events("stop") == events("stop-continued") == (Stopping(None),)
    assert events("stop", error="quota") == (Interrupted("quota"),)
    assert events("stop", terminationReason="max_steps_exceeded") == (Interrupted(),)


@pytest.mark.parametrize(
    ("event", "reply", "expected"),
    [
        ("PreToolUse", Reply(context="x", notice="y"), {"decision": "allow"}),
        (None, Reply(), {"decision": "allow"}),
        ("PreToolUse", Reply("allow"), {"decision": "auto_approve"}),
        ("PreToolUse", Reply("deny", "No", notice="y"), {"decision": "deny", "reason": "No"}),
        ("PreInvocation", Reply(context="Queue"), {"injectSteps": [{"ephemeralMessage": "Queue"}]}),
        ("Stop", Reply("block", "File it"), {"decision": "continue", "reason": "File it"}),
        ("Stop", Reply(notice="y"), {}),
        ("SomethingNew", Reply(), {}),
    ],
)
def test_answers_hold_no_field_that_the_host_does_not_know(event, reply, expected):
    assert json.loads(encode(event, {}, reply).stdout) == expected


def test_no_damaged_payload_or_row_raises(tmp_path):
    for path in SAMPLES.glob("*.json"):
        for payload in damaged(sample(path.stem)):
            decode(None, payload, {})
            assert encode(None, payload, Reply()).stdout
    rows = [json.dumps(row) for line in COMPOSED.read_text().splitlines() for row in damaged(json.loads(line))]
    (tmp_path / "log").write_text("\n".join(rows))
    assert messages(tmp_path / "log")


def test_a_launch_keeps_the_hosts_permissions_and_the_prompt_out_of_its_flags():
    argv = launcher.command(RunRequest("--dangerously-skip-permissions", "/project")).argv
    assert argv[-1] == "--print=--dangerously-skip-permissions"
    assert "--dangerously-skip-permissions" not in argv
