"""A fortnight with the measured counts, drawn from a seed and played through the real engine on a controlled clock."""

import math
import random
from collections import Counter
from dataclasses import dataclass

from carnet.app import consenting, deciding
from carnet.app.attention import answering, asking, inbox, plans
from carnet.app.runs.proposals import propose_launch
from carnet.core import events
from carnet.core.times import DAY, MINUTE
from carnet.gate.cards import pending_lines
from carnet.ledger import filing
from carnet.runs.launch import Launch
from carnet.sessions.work import Actor
from carnet.store.cards import Cards
from carnet.store.database import open_database
from carnet.store.questions import Questions
from carnet.store.runs import Runs
from carnet.store.tasks import Tasks
from tests.support.world import START, World

ACTIVE_DAYS = (0, 1, 2, 3, 4, 6, 7, 8, 9, 10, 13)
MESSAGES, DUPLICATES, UNDERSTANDINGS, LAUNCHES, ACTIONS, MERGES, MERGES_LEFT = 158, 9, 55, 54, 31, 23, 5
# Measured: 94 went on, 27 others settled alone, 19 were answered in the terminal and 9 elsewhere. The rest is assumed.
SETTLED_ALONE = {"asks, goes on": 47, "ends by asking": 47, "task ends": 15, "session closes": 12}
NEEDED = {"picker": 10, "chat": 9, "cockpit": 9}
QUESTIONS = sum(SETTLED_ALONE.values()) + sum(NEEDED.values())
SPREAD = 1.2  # Of the logarithm of every wait.
NOTIFICATION = "<task-notification>The build has finished.</task-notification>"


@dataclass(frozen=True)
class Assumptions:
    mode: str = "terminal"
    idle_minutes: float = 2  # Median wait before a question settles alone.
    reply_minutes: float = 5  # Median wait before the person answers or decides.
    complex_share: float = 0.25  # Understandings that deserve a plan card.
    ordered_share: float = 0.5  # Actions that the request already orders in words.
    launches_per_turn: int = 2
    sidetracked_share: float = 0  # Needed questions after which the person first asks that agent for something else.


@dataclass
class Request:
    number: int
    question: str = ""
    repeats: bool = False
    plan: bool = False
    launches: int = 0
    action: str = ""
    merge: str = ""


def draw(rng, assumed):
    """Spreads the counts over the requests."""
    requests = [Request(number) for number in range(MESSAGES)]

    def deal(field, values, among=requests):
        for request, value in zip(rng.sample(among, len(values)), values, strict=True):
            setattr(request, field, value)

    deal("question", list(Counter(SETTLED_ALONE | NEEDED).elements()))
    deal("repeats", [True] * DUPLICATES, [one for one in requests if one.question in ("asks, goes on", "task ends")])
    deal("plan", [True] * round(UNDERSTANDINGS * assumed.complex_share))
    size = assumed.launches_per_turn
    deal("launches", [min(size, LAUNCHES - first) for first in range(0, LAUNCHES, size)])
    ordered = round(ACTIONS * assumed.ordered_share)
    deal("action", ["ordered"] * ordered + ["asked"] * (ACTIONS - ordered))
    deal("merge", ["left"] * MERGES_LEFT + ["decided"] * (MERGES - MERGES_LEFT))
    return requests


class Fortnight:
    """One person and one agent at a time. The inbox is read whenever time has passed."""

    def __init__(self, folder, seed, assumed):
        self.world, self.rng, self.assumed = World(folder), random.Random(seed), assumed
        self.world.cli("config", "mode", assumed.mode)
        self.agent = self.world.agent()
        self.shown, self.calling = {}, set()
        self.gestures = self.unshown = 0

    def play(self):
        # An idle connection spares each transaction the checkpoint that SQLite makes when the last one closes.
        with open_database(self.world.home):
            self.live(draw(self.rng, self.assumed))
        with self.world.carnet.reading() as work:
            self.questions = [one for one in Questions(work.db).alive_between(0, work.now) if one.is_answerable]
            self.left_open = len(inbox.waiting(work))
        return self

    def live(self, requests):
        for place, day in enumerate(ACTIVE_DAYS):
            self.world.clock.now = max(self.world.clock.now, START + day * DAY)
            for request in requests[place * MESSAGES // len(ACTIVE_DAYS) : (place + 1) * MESSAGES // len(ACTIVE_DAYS)]:
                self.handle(request)
            self.close_session()

    def handle(self, request):
        number = request.number
        self.agent.prompt(
            f"Refactor module m{number}" + (", then commit and push" if request.action == "ordered" else "")
        )
        with self.acting() as work:
            self.task = Tasks(work.db).queue(work.actor.session_id)[-1].id
        self.agent.shell("ls")
        if request.plan:
            with self.acting() as work:
                plans.propose(work, work.actor.session_id, f"Split m{number} in three")
            self.decide()
        if request.question in NEEDED:
            self.ask_needed(request.question, f"Should m{number} use Redis or Memcached?")
        self.do_the_work(request)
        self.finish(request, f"Which name suits m{number} best?")

    def do_the_work(self, request):
        self.world.clock.advance(minutes=self.rng.uniform(1, 5))
        for index in range(request.launches):
            with self.acting() as work:
                how = Launch(str(self.world.project), "claude-code")
                propose_launch(work, f"Check part {index} of m{request.number}", how, "One agent per part")
        if request.action:
            self.agent.shell(push := f"git push origin m{request.number}")
        if request.action == "ordered":
            with self.acting() as work:
                consenting.cite(work, "git.push", "commit and push", "once", None)
            assert self.agent.shell(push).decision != "deny"
        if request.merge == "decided":
            self.agent.shell(f"gh pr merge {request.number}")
        self.decide()
        if request.merge == "left":
            self.agent.shell(f"gh pr merge {request.number}")
            self.stop("It can be merged.")
            self.wait(self.assumed.reply_minutes)
            self.agent.prompt(NOTIFICATION, "machine")

    def finish(self, request, question):
        asks_last = request.question in ("ends by asking", "session closes")
        if request.question in ("asks, goes on", "task ends"):
            for _ in range(1 + request.repeats):
                self.ask(question)
            self.wait(self.assumed.idle_minutes)
        if request.question == "asks, goes on":
            self.agent.shell("ls")
        self.stop(question if asks_last else "It is done.", filed="done")
        self.wait(self.assumed.idle_minutes)
        if request.question == "session closes":
            self.close_session()

    def ask_needed(self, place, text):
        """While it waits, a notification wakes the agent, which uses a tool."""
        if place == "picker":
            self.agent.send(events.DialogOpened("question", text, (events.Asked(text, ("Redis", "Memcached")),)))
        else:
            if place == "cockpit":
                self.ask(text, escalate=self.rng.random() < 0.5)
            self.stop(text)
            self.agent.prompt(NOTIFICATION, "machine")
            self.agent.shell("ls")
            self.stop("The build passed.")
        with self.acting() as work:
            [question] = Questions(work.db).twins(work.actor.session_id, self.task, text.lower().rstrip("?"))
        if place != "picker" and self.rng.random() < self.assumed.sidetracked_share:
            self.sidetrack()
        waited = self.wait(self.assumed.reply_minutes, at_least=10 if place == "cockpit" else 0)
        self.answer(place, question, must_be_listed=waited >= 10 or place == "picker")

    def answer(self, place, question, *, must_be_listed):
        with self.acting() as work:
            listed = any(row.anchor == f"question-{question.id}" for row in inbox.waiting(work))
            lost = not Questions(work.db).get(question.id).is_open or (must_be_listed and not listed)
        self.unshown += lost
        self.gestures += not lost
        if place == "picker":
            self.agent.send(events.DialogClosed(question.text, ("Redis",)))
        elif place == "chat" and not lost:
            self.agent.prompt("Redis")
        elif not lost:
            with self.world.as_human() as work:
                answering.answer(work, question.id, "Redis")
        self.agent.send(events.ToolStarting(self.agent.call("ls")))

    def sidetrack(self):
        self.wait(self.assumed.reply_minutes)
        self.agent.prompt("Fix the typo in the changelog")
        self.agent.shell("ls")
        with self.acting() as work:
            filing.move(work, Tasks(work.db).queue(work.actor.session_id)[-1].id, "done")
        self.stop("Fixed.")

    def decide(self):
        """One gesture for the moderate lines of a card, and one for each critical line. Launches end at once."""
        with self.acting() as work:
            cards = [card for card in Cards(work.db).open(work.now, work.actor.session_id) if card.task_id == self.task]
        if not cards:
            return
        self.stop("It waits for you.")
        self.wait(self.assumed.reply_minutes)
        with self.world.as_human() as work:
            for card in cards:
                lines = pending_lines(work, card)
                deciding.approve(work, [line.id for line in lines], confirmed=True)
                critical = sum(line.level == "critical" for line in lines)
                self.gestures += critical + (critical < len(lines))
            for run in Runs(work.db).active():
                Runs(work.db).update(run.id, state="done")
                filing.move(work, run.task_id, "done")
        self.agent.shell("ls")

    def ask(self, text, *, escalate=False):
        with self.acting() as work:
            asking.ask(work, text, (), escalate=escalate)

    def stop(self, text, filed="todo"):
        with self.acting() as work:
            named = "".join(f"See card C{card.id}.\n" for card in Cards(work.db).open(work.now, work.actor.session_id))
        reply = self.agent.stop(f"{named}{text}\ncarnet: {filed} {self.task} · {int(filed == 'todo')} open")
        assert reply.decision == "neutral", reply.reason

    def wait(self, median_minutes, at_least=0):
        minutes = at_least + min(self.rng.lognormvariate(math.log(median_minutes), SPREAD), 120)
        self.world.clock.advance(minutes * MINUTE)
        with self.world.carnet.reading() as work:
            rows = [row for row in inbox.inbox(work) if row.section != "done"]
        self.shown |= {row.key: row for row in rows}
        self.calling |= {row.key for row in rows if row.section == "needs_you" and not row.quiet}
        return minutes

    def close_session(self):
        self.agent.send(events.SessionEnded())
        self.agent = self.world.agent()

    def acting(self):
        return self.world.carnet.writing(Actor("agent", "terminal", self.agent.session.id))
