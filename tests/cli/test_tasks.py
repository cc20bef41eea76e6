import csv
import io
import json
import os
import pty
import select
import subprocess
import sys
import time

import pytest

from carnet.cli.main import MODULES
from carnet.core.verbs import ROLES


def test_every_verb_has_a_role_and_a_command(world):
    assert {verb.split()[0] for verb in ROLES} == {*MODULES, "hook"}
    listed = world.cli("--help")
    assert [verb for verb in MODULES if f"  {verb} " not in listed] == []
    for verb in ROLES.keys() - {"hook"}:
        assert "Usage:" in world.cli(*verb.split(), "--help")


@pytest.mark.parametrize(
    "arguments",
    [("done", "x"), ("priority", 1, 9), ("block", 1), ("drop", 1), ("merge", 1), ("approve", "G1"), ("nope",)],
)
def test_wrong_usage_exits_with_2(world, arguments):
    world.cli(*arguments, status=2)


@pytest.mark.parametrize(
    "arguments", [("show", 7), ("done", 10**25), ("add", "  "), ("approve", 3), ("revoke", "G3"), ("assign", 1, "x")]
)
def test_what_cannot_be_done_exits_with_1_and_says_why(world, arguments):
    assert world.cli(*arguments, status=1).strip()


@pytest.mark.parametrize("text", ["- fix the header", "--help prints nothing"])
def test_a_text_may_start_with_a_dash(world, text):
    world.cli("add", text, "--priority=2")
    assert [(task["text"], task["priority"]) for task in json.loads(world.cli("list", "--json"))] == [(text, 2)]


def test_all_adds_done_tasks_and_other_projects(world, tmp_path):
    world.cli("add", "- first")
    world.cli("add", "second", cwd=tmp_path)
    world.cli("add", "third", "--priority", 2)
    world.cli("done", 1)
    assert [(task["id"], task["locked"]) for task in world.listing("list")] == [(3, True)]
    assert [task["id"] for task in world.listing("list", "--all")] == [3, 2, 1]


def test_search_is_blind_to_case_and_accents_and_takes_any_text(world):
    world.cli("add", "Réparer la Fenêtre à 100%")
    world.cli("add", "other")
    assert [task["id"] for task in world.listing("search", "fenetre", "REPARER")] == [1]
    assert [task["id"] for task in world.listing("search", "%")] == [1]


def test_control_characters_never_reach_the_terminal(world):
    world.cli("add", "hello \x1b]0;title\x07 world")
    assert "\x07" not in world.cli("list") + world.cli("show", 1)


def test_exports_hold_every_task_and_csv_runs_no_formula(world):
    texts = ["=1+1", "@SUM(A1)", "-2+3", " +cmd", 'two\nlines, "quoted"']
    for text in texts:
        world.cli("add", "--", text)
    assert [task["text"] for task in json.loads(world.cli("export"))] == texts
    assert world.cli("export", "--format", "markdown").count("- [ ] #") == 5
    rows = list(csv.DictReader(io.StringIO(world.cli("export", "--format", "csv"))))
    assert [row["text"] for row in rows] == [f"'{text}" for text in texts[:4]] + texts[4:]
    assert not any(row["title"].startswith(tuple("=@-+")) for row in rows)


def test_deleting_leaves_the_words_in_no_file(world, claude):
    claude.prompt("write to zanzibar about it, then commit and push")
    claude.cli("allow", "git.push", "--quote", "write to zanzibar about it, then commit and push")
    claude.prompt("no, zanzibar in blue")
    world.cli("priority", 1, 2)
    claude.stop("Which zanzibar do you mean?\ncarnet: merged 2 into 1, blocked 1 (zanzibar is away) · 1 open")
    world.cli("delete", 1, status=1)
    world.cli("delete", 1, "--yes")
    assert world.listing("list", "--all") == []
    for file in world.user_home.glob("carnet/*.db*"):
        assert b"zanzibar" not in file.read_bytes().lower()
    assert "#1 was deleted" in claude.prompt("ok").context


def test_messages_come_in_french(world):
    world.cli("config", "language", "fr")
    assert "tâche" in world.cli("show", 7, status=1)


@pytest.mark.parametrize(("typed", "state"), [("force-push", "approved"), ("y", "pending")])
def test_a_critical_line_takes_its_verb_typed_on_a_real_terminal(world, claude, typed, state):
    world.clock.now = time.time()
    claude.shell("git push --force origin feature")
    claude.shell("git push origin other")
    near, far = pty.openpty()
    try:
        os.write(near, f"{typed}\n".encode())
        command = [sys.executable, "-m", "carnet", "approve", "C1.1"]
        subprocess.run(command, stdin=far, stdout=far, stderr=far, env=world.environ, cwd=world.project, timeout=60)
        shown = os.read(near, 65536).decode() if select.select([near], [], [], 10)[0] else ""
    finally:
        os.close(near)
        os.close(far)
    assert "git push --force origin feature" in shown
    assert world.listing("cards")[0]["lines"][0]["state"] == state
