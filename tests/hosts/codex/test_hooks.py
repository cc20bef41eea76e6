"""On payloads recorded from Codex CLI 0.177.3."""

import json
import os
from pathlib import Path

import pytest

from carnet.core.actions import FileEdit
from carnet.core.events import Asked, DialogClosed, Interrupted, Reply, SessionEnded, SessionStarted, Stopping
from carnet.hosts.caller import Caller
from carnet.hosts.codex import hooks
from carnet.hosts.codex.hooks import decode, encode
from tests.support.mutations import damaged

SAMPLES = Path(__file__).with_name("samples")


def sample(name, **changes):
    return json.loads((SAMPLES / f"{name}.json").read_text()) | changes


def events(name, **changes):
    return decode(None, sample(name, **changes), {}).events


def test_a_message_typed_mid_turn_belongs_to_the_running_turn():
    first, second = events("UserPromptSubmit")[0], events("UserPromptSubmit-midturn")[0]
    assert (first.text, first.origin, first.typed) == ("first request", "human", None)
    assert (second.turn_key, second.may_queue) == (first.turn_key, False)


def test_one_event_is_one_message_and_the_same_words_later_are_another(tmp_path):
    def key(**changes):
        return events("UserPromptSubmit", transcript_path=str(tmp_path / "rollout"), **changes)[0].key

    first = key()
    assert first and key() == first != key(turn_id="next")
    (tmp_path / "rollout").write_text("{}\n")
    assert key() != first


def test_a_subagents_yes_is_a_machines():
    delivery = decode(None, sample("UserPromptSubmit-subagent"), {})
    assert delivery.source.subagent
    assert (delivery.events[0].origin, delivery.events[0].turn_key) == ("machine", None)


def test_a_caller_that_is_not_codex_is_not_taken_for_the_agent():
    source = decode(None, sample("Stop"), {"CARNET_HOOK_PARENT": str(os.getpid())}).source
    assert (source.pid, source.headless) == (None, False)


@pytest.mark.parametrize(
    ("arguments", "headless"),
    [("exec fix", True), ("-c a=b --oss e fix", True), ("--profile review", False), ("resume review", False)],
)
def test_only_the_subcommand_makes_a_session_headless(monkeypatch, arguments, headless):
    monkeypatch.setattr(hooks, "find_caller", lambda environ: Caller(42, ("/bin/codex", *arguments.split())))
    assert decode(None, sample("Stop"), {}).source.headless == headless


def test_a_pasted_message_of_carnets_is_a_request():
    assert events("UserPromptSubmit", prompt="[Carnet] Denied.\nWhy?")[0].origin == "human"


def test_tools():
    assert events("PreToolUse-Bash")[0].call.command == "git push origin main"
    assert events("PreToolUse-apply_patch")[0].call.edits == (FileEdit("/home/dev/project/a.txt", content="hi\n"),)
    mcp = events("PreToolUse-mcp")[0].call
    assert (mcp.kind, mcp.server, mcp.name) == ("mcp", "ledger", "who")


def test_the_life_of_a_session():
    assert events("SessionStart-compact") == (SessionStarted("compact"),)
    assert events("Stop") == (Stopping("Should I also update the docs?"),)
    assert events("Interrupt") + events("SessionEnd") == (Interrupted(), SessionEnded())


def test_dialogs_close_when_their_tool_finishes():
    question = events("PreToolUse-request_user_input")[1]
    assert question.questions == (Asked("Which database?", ("SQLite", "Postgres")),)
    assert events("PostToolUse-request_user_input")[0] == DialogClosed(question.key, ("SQLite",))
    request = sample("PermissionRequest-Bash")
    finished = events("PostToolUse-Bash", turn_id=request["turn_id"], tool_input={"command": "touch /home/dev/a"})
    assert finished[0].key == events("PermissionRequest-Bash")[0].key


def test_a_denial_holds_only_keys_that_codex_knows():
    """With any other, Codex runs the call."""
    denial = encode("PreToolUse", {}, Reply("deny", "No.", notice="C1 waits"))
    assert json.loads(denial.stdout) == {
        "hookSpecificOutput": {
            "hookEventName": "PreToolUse",
            "permissionDecision": "deny",
            "permissionDecisionReason": "No.",
        },
        "systemMessage": "C1 waits",
    }
    assert encode("PreToolUse", {}, Reply("allow")).stdout == ""


def test_damaged_payloads_decode_and_get_a_neutral_answer():
    for path in SAMPLES.iterdir():
        for broken in damaged(sample(path.stem)):
            decode(None, broken, {})
            assert encode(None, broken, Reply()).stdout == ""
