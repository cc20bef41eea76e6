import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from carnet.store import database, migrating


@pytest.fixture
def next_format(monkeypatch, tmp_path):
    def release(sql):
        folder = shutil.copytree(migrating.MIGRATIONS, tmp_path / "migrations")
        (folder / "0002_next").mkdir()
        (folder / "0002_next/next.sql").write_text(sql)
        monkeypatch.setattr(migrating, "MIGRATIONS", str(folder))
        monkeypatch.setattr(database, "FORMAT", 2)

    return release


def value(path, sql):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(sql).fetchone()[0]


def test_many_first_calls_at_once_make_one_private_store(world):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda agent: agent.prompt("fix a"), [world.agent() for _ in range(8)]))
    assert len(world.listing("list")) == 8
    assert [os.stat(path).st_mode & 0o077 for path in (world.home.root, world.home.database)] == [0, 0]


def test_a_migration_backs_up_first(world, next_format):
    world.cli("add", "fix a")
    next_format("ALTER TABLE tasks ADD COLUMN colour TEXT;\n")
    assert len(world.listing("list")) == 1
    backup = world.home.path("backups", "before-migration-from-format-1.db")
    assert (value(backup, "PRAGMA user_version"), value(backup, "SELECT text FROM tasks")) == (1, "fix a")
    assert value(world.home.database, "PRAGMA user_version") == 2


def test_a_failed_migration_changes_nothing(world, next_format):
    world.cli("add", "fix a")
    next_format("DELETE FROM tasks;\nALTER TABLE nothing ADD COLUMN colour TEXT;\n")
    world.cli("list", status=1)
    assert (
        value(world.home.database, "PRAGMA user_version"),
        value(world.home.database, "SELECT count(*) FROM tasks"),
    ) == (1, 1)
