import json
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from carnet.hook import answering
from carnet.hook.salvage import salvage


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(answering, "PATIENCE", 0.05)


def payload(world, event, **fields):
    common = {"session_id": "s", "cwd": str(world.project), "transcript_path": "/missing.jsonl"}
    return json.dumps(common | {"hook_event_name": event} | fields).encode()


def hook(world, sent, **environ):
    given = answering.answer(["claude-code"], sent, world.environ | environ, world.carnet)
    assert given.status == 0
    return json.loads(given.stdout or "{}")


def prompt(world, text, **environ):
    return hook(world, payload(world, "UserPromptSubmit", prompt=text), **environ)


def decision(world, command, **environ):
    answer = hook(world, payload(world, "PreToolUse", tool_name="Bash", tool_input={"command": command}), **environ)
    return answer.get("hookSpecificOutput", {}).get("permissionDecision")


def texts(world):
    return [task["text"] for task in world.listing("list", "--all")]


@contextmanager
def locked(world):
    with closing(sqlite3.connect(world.home.database, isolation_level=None)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def damaged(world):
    path = Path(world.home.database)
    whole = path.read_bytes()
    path.write_bytes(b"not a database" * 100)
    yield
    path.write_bytes(whole)


@contextmanager
def newer(world):
    with closing(sqlite3.connect(world.home.database, isolation_level=None)) as connection:
        connection.execute("PRAGMA user_version = 99")
        yield
        connection.execute("PRAGMA user_version = 1")


@pytest.mark.parametrize("outage", [locked, damaged, newer])
def test_in_an_outage_no_request_is_lost_and_no_risky_call_passes(world, outage):
    prompt(world, "fix a")
    with outage(world):
        told = ["systemMessage" in prompt(world, text) for text in ("fix b", "fix c")]
        assert [decision(world, "ls"), decision(world, "git push")] == [None, "deny"]
        assert hook(world, payload(world, "Stop", last_assistant_message="Done.")) == {}
    assert told == [True, False]
    assert "#3" in prompt(world, "ok")["hookSpecificOutput"]["additionalContext"]
    assert texts(world) == ["fix a", "fix b", "fix c"]


def test_a_spooled_file_that_cannot_be_read_holds_up_no_other(world):
    prompt(world, "fix a")
    with locked(world):
        prompt(world, "fix b")
    Path(world.home.spool, "0.json").write_text("{")
    assert texts(world) == ["fix a", "fix b"]
    assert Path(world.home.spool, "0.json.unread").exists()


def test_a_call_tried_again_gets_the_same_answer_and_changes_nothing(world):
    assert prompt(world, "fix a", CARNET_DELIVERY="one") == prompt(world, "fix a", CARNET_DELIVERY="one")
    assert texts(world) == ["fix a"]
    decision(world, "git push")
    world.cli("approve", 1)
    assert [decision(world, "git push", CARNET_DELIVERY=call) for call in ("two", "two", "three")] == [
        "allow",
        "allow",
        "deny",
    ]


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        b"\xff\xfe",
        b"[]",
        b"null",
        b"{",
        b"[" * 100_000,
        b'{"hook_event_name": 7}',
        b'{"hook_event_name": "New", "session_id": "s"}',
    ],
    ids=range(8),
)
def test_a_useless_payload_gets_the_neutral_answer(world, sent):
    assert hook(world, sent) == {}
    assert not Path(world.home.last_failure).exists()


def test_a_request_survives_a_cut_bad_bytes_and_a_deleted_directory(world):
    hook(world, payload(world, "UserPromptSubmit", prompt="fix the login and the rest")[:-15])
    hook(world, payload(world, "UserPromptSubmit", prompt="fix the caf~ menu").replace(b"~", b"\xe9"))
    hook(world, payload(world, "UserPromptSubmit", prompt="fix \ud83d this\0 too", cwd=str(world.project / "gone")))
    assert texts(world) == ["fix the login", "fix the caf\ufffd menu", "fix ? this\ufffd too"]


def test_a_five_megabyte_paste_is_kept_whole(world):
    paste = "look at this log\n" + "2026-06-02 ERROR the worker stopped\n" * 140_000
    assert len(prompt(world, paste)["hookSpecificOutput"]["additionalContext"]) <= 1200
    assert world.task(1).text == paste


def test_every_cut_of_a_payload_keeps_the_fields_before_it():
    whole = json.dumps({"id": "s", "list": [1, {"a": 'é"\\'}], "flag": True, "last": "x"})
    for length in range(whole.index(",") + 1, len(whole)):
        assert salvage(whole[:length])["id"] == "s"


@pytest.mark.parametrize("arguments", [[], ["nope"], ["claude-code", "--what", "ever"]])
def test_wrong_usage_still_exits_with_0(world, arguments):
    done = subprocess.run(
        [sys.executable, "-m", "carnet", "hook", *arguments],
        input=b"{}",
        env=world.environ,
        capture_output=True,
        timeout=60,
    )
    assert (done.returncode, done.stdout) == (0, b"")
