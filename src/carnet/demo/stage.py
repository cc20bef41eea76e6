"""Where the day is played: a throwaway home, a clock set in the past, and agents that only send payloads."""

from __future__ import annotations

import uuid
from contextlib import AbstractContextManager
from pathlib import Path

from carnet.app.carnet import Carnet
from carnet.core.launching import RUN_VARIABLE
from carnet.core.times import MINUTE, iso
from carnet.hook.answering import answer
from carnet.hosts import rehearsal
from carnet.sessions.work import Actor, Work
from carnet.store.messages import Messages
from carnet.store.runs import Run
from carnet.store.sessions import Session, Sessions
from carnet.store.tasks import Tasks

# Each reading of the clock moves it on by this many seconds, so that events have an order.
_BEAT = 2


class Stage:
    def __init__(self, carnet: Carnet) -> None:
        self._today = self._now = carnet.clock()
        self.carnet = carnet.replace(clock=self._tick)
        self.folder = Path(carnet.environ["HOME"])

    def minutes_ago(self, minutes: float) -> None:
        self._now = self._today - minutes * MINUTE

    def project(self, name: str, branch: str) -> str:
        """As much of a repository as the gate reads."""
        git = self.folder / name / ".git"
        git.mkdir(parents=True)
        (git / "HEAD").write_text(f"ref: refs/heads/{branch}\n")
        (git / "config").write_text(f'[remote "origin"]\n\turl = https://example.com/{name}.git\n')
        return str(git.parent.resolve())

    def human(self) -> AbstractContextManager[Work]:
        return self.carnet.writing(Actor("human", "cockpit"))

    def _tick(self) -> float:
        self._now += _BEAT
        return self._now


class Agent:
    """One session. Its commands are judged, and never run."""

    def __init__(self, stage: Stage, host: str, project: str, *, run: Run | None = None) -> None:
        self._stage = stage
        self._host = host
        self._project = project
        self._name = str(uuid.uuid4())
        self._environ = dict(stage.carnet.environ)
        if run:
            self._environ |= {RUN_VARIABLE: str(run.id), **rehearsal.unattended_marks(host)}

    def hears(self, text: str) -> int:
        """The number of the task that the message made, or 0."""
        self._play("prompt", text)
        with self._stage.carnet.reading() as work:
            return Messages(work.db).recent(self.session(work).id, 1)[0].task_id or 0

    def runs(self, *commands: str) -> None:
        for command in commands:
            self._play("shell", command)

    def answers(self, text: str, filings: str = "", *, closes: int = 0) -> None:
        """Ends with the closing line. `closes` is how many tasks its filings close."""
        with self._stage.carnet.reading() as work:
            still_open = len(Tasks(work.db).queue(self.session(work).id)) - closes
        self._play("stop", f"{text}\n\ncarnet: {filings} · {still_open} open")

    def leaves(self) -> None:
        self._play("end")

    def acting(self) -> AbstractContextManager[Work]:
        """For what it would do with the `carnet` command."""
        with self._stage.carnet.reading() as work:
            return self._stage.carnet.writing(Actor("agent", "terminal", self.session(work).id))

    def session(self, work: Work) -> Session:
        return Sessions(work.db).starting_with(self._name)[0]

    def _play(self, step: rehearsal.Step, text: str = "") -> None:
        carnet, transcript = self._stage.carnet, self._stage.folder / f"{self._name}.jsonl"
        values = {"session": self._name, "cwd": self._project, "transcript": str(transcript), "text": text}
        cue = rehearsal.cue(self._host, step, key=uuid.uuid4().hex, time=iso(carnet.clock()), **values)
        answer([self._host, cue.event], cue.payload, self._environ, carnet)
        with transcript.open("a", encoding="utf-8") as file:
            file.write(cue.transcript_row)
