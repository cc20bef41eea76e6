"""Every release must open the ledger of format 1 whole."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from carnet.core.home import Home
from carnet.store import transfer
from carnet.store.database import Database, open_database
from tests.store.sample_ledger import SAMPLES


@pytest.fixture
def sample(world):
    os.makedirs(world.home.root)
    shutil.copy(SAMPLES / "format-1.db", world.home.database)


def schema(home):
    with open_database(home) as db:
        return sorted(db.execute("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL"))


def test_no_row_or_value_is_lost(world, sample):
    with closing(sqlite3.connect(world.home.database)) as connection:
        saved = transfer.dump(Database(connection))["tables"]
    with world.carnet.reading() as work:
        opened = transfer.dump(work.db)["tables"]
    assert all(saved[table] for table in ("tasks", "messages", "history", "card_lines", "green_lights"))
    for table, rows in saved.items():
        assert all(old.items() <= new.items() for old, new in zip(rows, opened[table], strict=True)), table


def test_it_migrates_to_the_schema_of_a_new_store(world, sample, tmp_path):
    """Fails when a released migration is edited, instead of a new one being added."""
    assert schema(world.home) == schema(Home(str(tmp_path / "new")))


def test_the_product_reads_it_and_goes_on(world, sample, claude):
    tasks = {task["id"]: task for task in world.listing("list", "--all")}
    assert [(tasks[number]["state"], tasks[number]["resolution"]) for number in (1, 2, 3)] == [
        ("done", "finished"),
        ("done", "answered"),
        ("blocked", None),
    ]
    assert tasks[2]["text"] == "Quelle version de Python utilise-t-on ?"
    assert (tasks[5]["priority"], tasks[5]["locked"]) == (2, True)
    assert "The login test passes." in world.cli("show", 1)
    assert f"#{max(tasks) + 1}" in claude.prompt("Add a dark theme.").context


def test_its_export_imports_whole(world, sample, tmp_path):
    (tmp_path / "ledger.json").write_text(exported := world.cli("export", "--format", "ledger"))
    os.unlink(world.home.database)
    world.cli("import", tmp_path / "ledger.json")
    assert world.cli("export", "--format", "ledger") == exported
