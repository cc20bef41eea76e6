"""On hook arguments recorded from opencode 1.19.5 and 2.2.5, wrapped as the plugin wraps them."""

import json
from pathlib import Path

import pytest

from carnet.core.actions import FileEdit
from carnet.core.events import (
    Asked,
    DialogClosed,
    DialogOpened,
    Interrupted,
    Listening,
    Reply,
    SessionStarted,
    Source,
    Stopping,
)
from carnet.core.text import FOREIGN
from carnet.hosts.opencode.hooks import decode, encode
from tests.support.mutations import damaged

SAMPLES = Path(__file__).with_name("samples")
HOST = {"directory": "/p", "pid": 42, "argv": [], "session": {"id": "ses_root"}, "subagent": False}


def sample(name):
    return json.loads((SAMPLES / f"{name}.json").read_text())


def deliver(event, payload, **host):
    return decode(event, payload | {"host": HOST | host}, {})


def message(name, extra=None, **host):
    return deliver("chat.message", sample(f"chat-message-{name}") | (extra or {}), **host).events[-1]


def call(name, **host):
    return deliver("tool.execute.before", sample(f"tool-before-{name}"), **host).events[0].call


def test_a_typed_message_is_human_and_keyed_by_its_id():
    typed = message("typed")
    assert (typed.text, typed.origin, typed.key) == ("hello there", "human", "msg_2abc63142001AEaTxjW9GifIFe")
    assert not typed.may_queue
    assert message("typed", {"open": True}).may_queue


@pytest.mark.parametrize("start", ["<div>", "[1, 2]", "{", "/usr/bin", "# Title", "- item", "\n", "[Carnet]"])
def test_a_paste_is_a_request_whatever_it_starts_with(start):
    payload = {"output": {"parts": [{"type": "text", "text": f"{start} fix this"}]}}
    arrived = deliver("chat.message", payload).events[0]
    assert (arrived.text, arrived.origin, arrived.typed) == (f"{start} fix this", "human", None)


def test_attached_files_are_not_the_persons_words():
    assert message("paste-and-mention").text == "see line one\nline two\nline three\nline four  and @a.txt "
    image = {"output": {"parts": [{"type": "file", "filename": "bug.png"}]}}
    assert deliver("chat.message", image).events[0].text == "[bug.png]"


def test_of_a_slash_command_only_short_arguments_are_typed():
    command = sample("command-execute-before")["input"]
    arrived = message("slash-command", {"command": command})
    assert (arrived.text, arrived.typed) == ("/ship v2\n\nShip v2 now", f"/ship v2\n\n{FOREIGN}")
    assert "push" not in message("slash-command", {"command": command | {"arguments": "a\npush it"}}).typed
    assert message("slash-subtask", {"command": command}).text.endswith("Review v2")


def test_subagents_and_plugins_are_machines():
    delivery = deliver("chat.message", sample("chat-message-subagent") | {"first": True}, subagent=True)
    assert delivery.source == Source("opencode", "ses_root", "/p", pid=42, subagent=True)
    assert [event.origin for event in delivery.events] == ["machine"]
    assert message("from-plugin").origin == "machine"
    wake = {"output": {"parts": [{"type": "text", "text": "yes", "metadata": {"carnet": True}}]}}
    assert deliver("chat.message", wake).events[0].origin == "machine"
    assert deliver("prompt", sample("v2-prompt") | {"wakes": True}).events[0].origin == "machine"


def test_a_run_is_headless_and_loses_its_quotes():
    arrived = message("run-quoted", argv=["run", "fix the bug"])
    assert (arrived.text, arrived.origin) == ("fix the bug", "headless")
    assert message("attachment", argv=["run", "-f", "a.txt", "patch it"]).text == "patch it"
    assert message("run-quoted", argv=["run"]).text == '"fix the bug"'  # From stdin, where the quotes are real.
    assert deliver("prompt", sample("v2-prompt"), argv=["run", "STOPME please"]).events[0].text == "STOPME please"


@pytest.mark.parametrize(
    ("argv", "made_by_run", "headless"),
    [
        (["--log-level", "DEBUG", "run", "x"], False, True),
        (["run", "--interactive"], False, False),
        (["--prompt", "run"], False, False),
        (["serve"], False, False),
        (["serve"], True, True),
        (["--continue"], True, False),
    ],
)
def test_who_is_headless(argv, made_by_run, headless):
    session = sample("event-session-created")["properties"]["info"] if made_by_run else HOST["session"]
    first = sample("chat-message-typed") | {"first": True, "created": True}
    first["host"] = HOST | {"argv": argv, "session": session}
    told = json.loads(encode("chat.message", first, Reply()).stdout)
    listening = deliver("listen", {"listener": "a"}, **told)
    assert (listening.source.headless, listening.waits) == (headless, not headless)
    assert listening.events == (() if headless else (Listening("a"),))


def test_the_first_message_starts_or_resumes_the_session():
    first = sample("chat-message-typed") | {"first": True}
    assert deliver("chat.message", first).events[0] == SessionStarted("resume", takes_context=False)
    assert deliver("chat.message", first | {"created": True}).events[0] == SessionStarted(
        "startup", takes_context=False
    )


@pytest.mark.parametrize("event", ["chat.message", "step"])
def test_a_compaction_is_reported_with_whatever_comes_next(event):
    compacted = deliver(event, sample("chat-message-typed") | {"compacted": True})
    assert compacted.events[0] == SessionStarted("compact", takes_context=False)


def test_tools():
    assert (call("bash").kind, call("bash").command, call("bash").key) == ("shell", "rm b.txt", "call_17_0")
    assert call("edit").edits == (FileEdit("/p/a.txt", replacements=(("hello", "bye"),)),)
    assert call("write").edits == (FileEdit("/home/dev/project/b.txt", content="new\n"),)
    assert call("apply-patch").edits == (FileEdit("/p/c.txt", content="hi\n"),)
    assert call("task").kind == "other"
    assert (call("mcp").server, call("mcp").name, call("mcp").arguments) == ("demo", "send", {"to": "sam"})


def test_a_shell_runs_in_its_workdir_and_a_server_may_have_any_name():
    shell = {"input": {"tool": "shell"}, "output": {"args": {"command": "ls", "workdir": "sub"}}}
    assert deliver("tool.execute.before", shell).events[0].call.cwd == "/p/sub"
    mcp = deliver("tool.execute.before", {"input": {"tool": "my_mail_send_email"}}, servers=["my", "my.mail"])
    assert (mcp.events[0].call.server, mcp.events[0].call.name) == ("my_mail", "send_email")


def test_a_command_fails_by_its_exit_status():
    payload = sample("tool-after-bash")
    assert not deliver("tool.execute.after", payload).events[0].failed
    assert deliver("tool.execute.after", payload | {"output": {"metadata": {"exit": 1}}}).events[0].failed


@pytest.mark.parametrize(
    ("payload", "event"),
    [
        ({"message": {"finish": "stop"}, "answer": "Done."}, Stopping("Done.")),
        ({"error": sample("event-session-error-aborted")["properties"]["error"]}, Interrupted()),
        ({"error": {"name": "APIError", "data": {"message": "Quota"}}}, Interrupted("Quota")),
        ({"message": {"finish": "tool-calls"}, "answer": "One moment."}, Interrupted()),
        ({"message": {"finish": "stop", "summary": True}, "answer": "A summary."}, Interrupted()),
    ],
)
def test_only_a_finished_answer_is_a_stop(payload, event):
    assert deliver("stop", payload).events == (event,)


def test_dialogs():
    def event(name, **extra):
        payload = sample(f"event-{name}")
        return deliver(payload["type"], payload | extra).events[0]

    opened = event("question-asked")
    assert opened == DialogOpened("question", opened.key, (Asked("Which database?", ("SQLite", "Postgres")),))
    assert event("question-replied") == DialogClosed(opened.key, ("SQLite",))
    assert event("question-rejected").answers is None
    assert event("question-asked", tool="plan_exit").kind == "plan"
    assert event("permission-asked").questions == (Asked("bash: rm a.txt"),)
    assert event("permission-replied") == DialogClosed(event("permission-asked").key, ("no",))


@pytest.mark.parametrize(("answer", "chosen"), [("yes", "Yes"), ("use SQLite instead", "No")])
def test_a_change_to_a_plan_never_approves_it(answer, chosen):
    encoded = encode("listen", {"tool": "plan_exit"}, Reply("answer", answers=(answer,)))
    assert json.loads(encoded.stdout)["answers"] == [[chosen]]


def test_damaged_payloads_decode_and_get_a_neutral_answer():
    for path in SAMPLES.iterdir():
        payload = sample(path.stem)
        event = payload.get("type") or ("chat.message" if "chat" in path.stem else "tool.execute.before")
        for broken in damaged(payload | {"host": HOST}):
            decode(event, broken, {})
            assert encode(event, broken, Reply()).stdout == "{}"
