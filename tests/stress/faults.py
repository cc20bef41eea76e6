"""Each function installs Carnet, lets sessions work under one fault, and ends the fault."""

import ctypes
import os
import random
import shutil
import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial

import psutil

from tests.support.hooked import decision, kill_group, start_cockpit
from tests.support.waiting import DEADLINE, wait_until

CROWD = 32
CLONE_NEWNS = 0x20000
WRITE_VERSION = 18  # The byte of SQLite's header that makes a file read-only, even for root.


def crowd(trial):
    """The store does not exist yet, so they also race to create it."""
    trial.install()
    trial.work(trial.sessions(CROWD))
    [session] = trial.sessions(1)
    trial.permit(session)
    assert trial.race_for_permit(session) == 1


def killed_hooks(trial):
    trial.install()
    *sessions, permitted = trial.sessions(trial.size + 1)
    trial.permit(permitted)
    for session in (*sessions, permitted):
        session.on_start = _killer(random.Random(trial.random.random()), span=0.05 * trial.size)
    trial.work(sessions, rounds=2 * trial.rounds)
    trial.race_for_permit(permitted)


def killed_cockpit(trial):
    trial.install()
    sessions = trial.sessions()
    for _ in range(trial.rounds):
        [permitted] = trial.sessions(1)
        cockpit = start_cockpit(trial.sandbox, trial.carnet)
        trial.permit(permitted)
        with _meanwhile(trial.work, sessions, 3), _meanwhile(trial.race_for_permit, permitted):
            time.sleep(trial.random.uniform(0, 0.02 * trial.size))
            kill_group(cockpit.pid)
        cockpit.wait(DEADLINE)


def held_lock(trial):
    sessions = _under_way(trial)
    with closing(sqlite3.connect(trial.database, isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        _outage(trial, sessions)


def failing_writes(trial):
    """No file may grow past 2 KB: too little for one page of the store, and enough for a spooled message."""
    sessions = _under_way(trial)
    for session in sessions:
        session.prelude = "ulimit -f 4; "
    _outage(trial, sessions)


def full_disk(trial):
    """A small disk of its own, filled to the last byte. Needs `own_mounts`."""
    home = trial.sandbox.carnet_home
    home.mkdir()
    trial.sandbox.run("mount", "-t", "tmpfs", "-o", "size=8m,mode=700", "none", home)
    trial.cleanup.callback(trial.sandbox.run, "umount", "--lazy", home)
    sessions = _under_way(trial)
    trial.sandbox.run("cp", "/dev/zero", home / "filler", check=False)
    # The room that spooling frees can let the store take the messages in, so the spool may be empty again.
    os.utime(home / "spool", (0, 0))
    _work_through(trial, sessions)
    assert (home / "spool").stat().st_mtime > 0, "the fault had no effect"
    (home / "filler").unlink()


def own_mounts():
    """Whether this process could leave the machine's mounts for a private copy, which it then keeps."""
    if sys.platform != "linux" or ctypes.CDLL(None).unshare(CLONE_NEWNS) != 0:
        return False
    return subprocess.run(["mount", "--make-rprivate", "/"], timeout=DEADLINE).returncode == 0


def read_only_store(trial):
    sessions = _under_way(trial)
    _overwrite(trial.database, WRITE_VERSION, b"\3")
    _outage(trial, sessions)
    _overwrite(trial.database, WRITE_VERSION, b"\2")


def damaged_store(trial):
    sessions = _under_way(trial)
    backup = trial.sandbox.root / "backup.db"
    trial.human("backup", backup)
    start = trial.random.choice([0, 4096])  # With its header, or with every table.
    _overwrite(trial.database, start, trial.random.randbytes(trial.database.stat().st_size - start))
    _outage(trial, sessions)
    trial.human("restore", backup, "--yes")


def upgrade(trial):
    """As pip does it: the old files go, then the new ones come one by one. A cockpit of the old release runs."""
    package = trial.use_own_copy()
    trial.install()
    start_cockpit(trial.sandbox, trial.carnet)
    sessions = trial.sessions()
    for number in range(trial.rounds):
        with _meanwhile(trial.work, sessions, 2):
            time.sleep(trial.random.uniform(0, 0.01 * trial.size))
            old = package.rename(package.with_name(f"old-{number}"))
            shutil.copytree(old, package, ignore=shutil.ignore_patterns("__pycache__"), copy_function=_copy_slowly)
            trial.install()


def paused_upgrade(trial):
    """An upgrade held at each stage until the hooks have met it. They sleep until it ends, so no clock matters."""
    package = trial.use_own_copy()
    trial.install()
    talking, pushing = trial.sessions(2)
    trial.say(pushing)
    for number, part in enumerate((package, package / "gate", package / "store")):
        gap = trial.sandbox.root / f"gap-{number}"
        talking.prelude = pushing.prelude = _sleep_until_over(gap)
        old = part.rename(gap / "old")
        os.utime(package.parent, (time.time() + 3600,) * 2)  # The launcher only waits for a recent change.
        with ThreadPoolExecutor() as pool:
            calls = [pool.submit(trial.say, talking), pool.submit(pushing.shell, "npm publish")]
            try:
                wait_until(partial(_asleep_or_done, gap, calls), "a hook neither slept nor answered")
            finally:
                old.rename(part)
                (gap / "over").touch()
        assert calls[0].result() is not None
        assert decision(calls[1].result()) == "deny"


STEADY_FAULTS = (
    crowd,
    killed_hooks,
    killed_cockpit,
    held_lock,
    failing_writes,
    read_only_store,
    damaged_store,
    paused_upgrade,
)
# Hooks outwait a real upgrade for three seconds, and a stalled machine can make one last longer.
FAULTS = (*STEADY_FAULTS, upgrade)


def _sleep_until_over(gap):
    """Returns a prelude after which `sleep` reports itself in `gap`, and lasts until `gap/over` exists."""
    gap.mkdir()
    (gap / "sleep").write_text(
        f'#!/bin/sh\ncd "{gap}" && : >"asleep-$$"\n'
        f"while [ -e sleep ] && [ ! -e over ]; do {shutil.which('sleep')} 0.05; done\n"
    )
    (gap / "sleep").chmod(0o700)
    return f'PATH="{gap}:$PATH"; '


def _asleep_or_done(gap, calls):
    return len(list(gap.glob("asleep-*"))) + sum(call.done() for call in calls) >= len(calls)


def _under_way(trial):
    trial.install()
    sessions = trial.sessions()
    trial.say(sessions[0])
    return sessions


def _outage(trial, sessions):
    _work_through(trial, sessions)
    assert any((trial.sandbox.carnet_home / "spool").glob("*.json")), "the fault had no effect"


def _work_through(trial, sessions):
    """Free calls and stops pass while the store cannot be used."""
    with ThreadPoolExecutor() as pool:
        passing = [pool.submit(sessions[0].shell, "ls"), pool.submit(sessions[0].stop, "Done.")]
        trial.work(sessions)
    assert [decision(call.result()) for call in passing] == [None, None]


def _overwrite(database, start, content):
    with closing(sqlite3.connect(database)) as db:
        db.execute("PRAGMA schema_version")  # The last connection to close empties the log into the file.
    with database.open("r+b") as file:
        file.seek(start)
        file.write(content)


def _copy_slowly(source, target):
    with open(source, "rb") as old, open(target, "wb") as new:
        time.sleep(0.002)  # Meanwhile the file is empty.
        new.write(old.read())


def _killer(chance, span):
    """Kills, at a random moment, either the whole hook or only its Python."""

    def kill(hook, whole):
        with suppress(psutil.Error):
            if whole and hook.is_running():
                kill_group(hook.pid)
            for process in hook.children(recursive=True):
                if process.name().startswith("python"):
                    process.kill()

    def on_start(hook):
        timer = threading.Timer(chance.uniform(0, span), kill, (psutil.Process(hook.pid), chance.random() < 0.4))
        timer.daemon = True
        timer.start()

    return on_start


@contextmanager
def _meanwhile(function, *arguments):
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(function, *arguments)
        yield
        running.result(2 * DEADLINE)
