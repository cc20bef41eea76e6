import json
import os
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from carnet.app import recovery
from carnet.core.errors import StoreUnavailable
from carnet.store import transfer
from carnet.store.database import open_database

PUSH = "git push origin feature"


def titles(world):
    return {task["id"]: task["title"] for task in world.listing("list", "--all")}


def export(world, **options):
    return world.cli("export", "--format", "ledger", **options)


def test_a_live_ledger_is_backed_up_and_restored(world):
    world.cli("add", "First")
    with open_database(world.home) as cockpit:
        world.cli("add", "Second")  # Only in the write-ahead log, which the open connection keeps.
        with cockpit.transaction(write=True):
            cockpit.execute("UPDATE tasks SET title = 'Never committed'")
            backup = world.cli("backup").strip()
            cockpit.execute("UPDATE tasks SET title = text")
        assert stat.S_IMODE(os.stat(backup).st_mode) == 0o600
        world.cli("add", "Third")

        world.cli("restore", backup, stdin="n\n", status=1)
        assert len(titles(world)) == 3
        kept = world.cli("restore", backup, "--yes").split()[-1].rstrip(".")
        assert cockpit.value("SELECT count(*) FROM tasks") == 2
        assert cockpit.value("PRAGMA journal_mode") == "wal"
    world.cli("add", "Fourth")
    assert titles(world) == {1: "First", 2: "Second", 4: "Fourth"}
    world.cli("restore", kept, "--yes")
    assert titles(world) == {1: "First", 2: "Second", 3: "Third"}


def test_a_backup_restores_on_a_new_machine(world, tmp_path):
    world.cli("add", "First")
    world.cli("backup", tmp_path / "my ledger?.db")
    elsewhere = {"CARNET_HOME": str(tmp_path / "new")}
    new = world.carnet.replace(home=world.home.replace(root=elsewhere["CARNET_HOME"]))
    assert recovery.restore(new, str(tmp_path / "my ledger?.db"), pytest.fail) is None
    with new.reading() as work:
        assert (work.db.value("SELECT title FROM tasks"), work.db.value("PRAGMA journal_mode")) == ("First", "wal")


def test_a_restored_ledger_does_not_bring_a_used_permit_back(world, claude):
    claude.prompt("Ship it.")
    claude.shell(PUSH)
    world.cli("approve", "C1")
    backup = world.cli("backup").strip()
    assert claude.shell(PUSH).decision != "deny"
    world.cli("restore", backup, "--yes")
    assert claude.shell(PUSH).decision == "deny"


def test_doctors_advice_recovers_a_damaged_store(world):
    world.cli("add", "First")
    backup = world.cli("backup").strip()
    world.cli("restore", backup, "--yes")
    with open(world.home.database, "r+b") as file:
        file.seek(20_000)
        file.write(b"\xff" * 60_000)
    world.cli("backup", status=1)
    assert f"carnet restore {backup}" in world.cli("doctor", status=1)
    assert ".damaged" in world.cli("restore", backup)
    assert titles(world) == {1: "First"}


def test_restoring_gives_up_on_a_held_lock(world):
    world.cli("add", "First")
    backup = world.cli("backup").strip()
    with world.as_human(), pytest.raises(StoreUnavailable, match="locked"):
        recovery.restore(world.carnet.replace(patience=0), backup, lambda: None)


def test_a_backup_never_overwrites(world):
    world.cli("add", "First")
    assert "already exists" in world.cli("backup", world.home.database, status=1)
    assert world.cli("backup", world.project) != world.cli("backup", world.project)


@pytest.mark.parametrize(
    ("script", "told"),
    [
        (None, "does not exist"),
        ("", "no backup"),
        ("CREATE TABLE other (x); PRAGMA user_version = 1", "no backup"),
        ("CREATE TABLE tasks (x); PRAGMA user_version = 99", "newer Carnet"),
    ],
)
def test_only_a_backup_is_restored(world, tmp_path, script, told):
    world.cli("add", "First")
    if script is not None:
        with closing(sqlite3.connect(tmp_path / "file.db")) as db:
            db.executescript(script)
    assert told in world.cli("restore", tmp_path / "file.db", "--yes", status=1)
    assert titles(world) == {1: "First"}


def test_export_then_import_gives_the_same_ledger(world, claude, tmp_path):
    claude.prompt("Urgent : répare l'export 😀\r\nligne 2")
    claude.shell(PUSH)
    world.cli("approve", "C1")
    world.cli("add", "Deleted, and its number with it")
    world.cli("delete", 2, "--yes")
    exported = export(world)
    (tmp_path / "ledger.json").write_text("\ufeff" + exported)

    Path(world.home.database).unlink()
    world.cli("import", tmp_path / "ledger.json")
    assert export(world) == exported
    assert "#3" in world.cli("add", "Next")


def test_an_export_of_the_tasks_alone_gives_the_same_tasks(world, claude, tmp_path):
    for request in ("Urgent: mend the export", "Write the changelog", "Deploy"):
        claude.prompt(request)
    claude.stop("carnet: done 1, blocked 3 (no key), todo 2 · 2 open")
    world.cli("add", "Nobody's")
    world.cli("priority", 4, 2)
    (tmp_path / "tasks.json").write_text(exported := world.cli("export"))

    Path(world.home.database).unlink()
    world.cli("import", tmp_path / "tasks.json")
    assert world.cli("export") == exported
    assert "changelog" in claude.prompt("Go on with the docs").context
    assert max(titles(world)) == 5

    (tmp_path / "tasks.json").write_text(exported.replace('"blocked"', '"stuck"'))
    assert "no JSON export" in world.cli("import", tmp_path / "tasks.json", "--yes", status=1)


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda ledger: ledger.pop("carnet_format"), "--format ledger"),
        (lambda ledger: ledger.update(carnet_format=99), "newer Carnet"),
        (lambda ledger: ledger["tables"].update({"tasks; --": []}), "no such table"),
        (lambda ledger: ledger["tables"]["tasks"][0].update(priority=9), "tasks[1]"),
        (lambda ledger: ledger["tables"]["tasks"][0].update({'a") --': 1}), "tasks[1]"),
        (lambda ledger: ledger["tables"].update(sessions=[]), "missing row of sessions"),
    ],
)
def test_a_bad_export_changes_nothing(world, claude, tmp_path, spoil, told):
    claude.prompt("Write the changelog.")
    exported = export(world)
    spoil(ledger := json.loads(exported))
    (tmp_path / "ledger.json").write_text(json.dumps(ledger))
    assert told in world.cli("import", tmp_path / "ledger.json", "--yes", status=1)
    assert export(world) == exported


def test_no_exported_column_looks_like_a_credential(world):
    with world.carnet.reading() as work:
        exported = transfer.dump(work.db)["tables"]
        columns = [f"{table}.{row[1]}" for table in exported for row in work.db.execute(f"PRAGMA table_info({table})")]
    assert [name for name in columns if name.endswith(("token", "secret", "password", "hash", ".value"))] == []
