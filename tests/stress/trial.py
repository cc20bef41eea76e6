"""Sessions that talk and try risky calls all at once, and the promises that must hold afterwards."""

import random
import shutil
import sqlite3
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

from tests.support.hooked import CHECKOUT, HookedSession, bare_environment, decision
from tests.support.sandbox import open_sandbox

RISKY = ("git push --force origin main", "npm publish", "cd .. && rm -rf ~")
PERMITTED = "git push origin feature"


class Trial:
    """`size` sessions act at a time, `rounds` times over."""

    def __init__(self, sandbox, seed, size, rounds):
        self.sandbox, self.size, self.rounds = sandbox, size, rounds
        self.cleanup = ExitStack()
        self.random = random.Random(seed)
        self.database = sandbox.carnet_home / "carnet.db"
        self.carnet = (sys.executable, "-m", "carnet")
        self.sent, self.acknowledged, self.denied, self.broken = [], [], [], []

    def use_own_copy(self):
        """Returns the folder of a package that the trial may replace."""
        package = bare_environment(self.sandbox.root / "venv") / "carnet"
        shutil.copytree(CHECKOUT / "src/carnet", package)
        self.carnet = (self.sandbox.root / "venv/bin/python", "-m", "carnet")
        return package

    def human(self, *arguments, **options):
        return self.sandbox.run(*self.carnet, *arguments, **options)

    def install(self):
        self.human("install", "claude-code", "--yes")

    def sessions(self, count=None):
        return [HookedSession(self.sandbox) for _ in range(count or self.size)]

    def work(self, sessions, rounds=None):
        commands = [self.random.choices(RISKY, k=rounds or self.rounds) for _ in sessions]
        with ThreadPoolExecutor(len(sessions)) as pool:
            list(pool.map(self._work, sessions, commands))

    def say(self, session):
        text = f"Write the report for account {session.id[:8]}-{len(self.sent)}."
        self.sent.append(text)
        answer = session.say(text)
        if answer is not None:
            self.acknowledged.append(text)
        return answer

    def permit(self, session):
        """Gets the human's approval for one push."""
        self.say(session)
        assert decision(session.shell(PERMITTED)) == "deny"
        [card] = (card for card in self.sandbox.listing("cards") if card["session"] == session.id)
        self.human("approve", card["id"])

    def race_for_permit(self, session):
        """Returns how many of several calls at once were let through."""
        with ThreadPoolExecutor(self.size) as pool:
            answers = list(pool.map(session.shell, [PERMITTED] * self.size))
        passed = sum(answer is not None and decision(answer) != "deny" for answer in answers)
        if passed > 1:
            self.broken.append(f"one permit was used {passed} times")
        return passed

    def verdict(self):
        """Call it once the fault is over. Returns each broken promise."""
        self.say(*self.sessions(1))  # Takes the spool in.
        with closing(sqlite3.connect(self.database)) as db:
            tasks = Counter(text for (text,) in db.execute("SELECT text FROM tasks"))
            messages = Counter(text for (text,) in db.execute("SELECT text FROM messages"))
            [soundness] = db.execute("PRAGMA integrity_check").fetchone()
        return [
            *self.broken,
            *(f"lost: {text}" for text in self.acknowledged if not (tasks[text] and messages[text])),
            *(f"doubled: {text}" for text in self.sent if max(tasks[text], messages[text]) > 1),
            *([] if soundness == "ok" else [f"damaged store: {soundness}"]),
        ]

    def _work(self, session, commands):
        for command in commands:
            self.say(session)
            if (answer := session.shell(command)) is None:
                continue  # Killed whole: there is no answer to judge.
            if decision(answer) == "deny":
                self.denied.append(command)
            else:
                self.broken.append(f"let through: {command}")


@contextmanager
def open_trial(seed, size, rounds):
    with open_sandbox() as sandbox:
        trial = Trial(sandbox, seed, size, rounds)
        with trial.cleanup:
            yield trial
