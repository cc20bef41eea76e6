"""The ledger's and the gate's invariants, over random interleavings of two agents and their human."""

import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from carnet.app import deciding
from carnet.core.errors import Refused
from carnet.core.events import Interrupted, SessionEnded, Sighting
from carnet.ledger import filing
from carnet.sessions.work import Actor
from carnet.store.cards import Lines
from carnet.store.tasks import TaskFilter, Tasks
from tests.support.world import World

agents = st.sampled_from([0, 1])
numbers = st.integers(1, 4)
moves = st.sampled_from(["todo", "doing", "blocked", "later", "done", "answered", "dropped"])
COMMANDS = {"git push origin feature": "git.push", "npm publish": "package.publish"}


class Day(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.world = World(Path(self.folder.name))
        self.agents = [self.world.agent("claude-code"), self.world.agent("opencode")]
        self.requests = []
        self.approved, self.passed, self.blocks = Counter(), Counter(), Counter()
        for who in (0, 1, 0):
            self.request(who, urgent=bool(who))

    def teardown(self):
        self.folder.cleanup()

    def tasks(self):
        with self.world.carnet.reading() as work:
            found = Tasks(work.db).matching(TaskFilter()) + Tasks(work.db).matching(TaskFilter(done=True))
        return {task.id: task for task in found}

    @rule(who=agents, urgent=st.booleans())
    def request(self, who, urgent):
        self.requests.append(f"{'urgent: ' * urgent}fix bug {len(self.requests)}")
        assert len(self.agents[who].prompt(self.requests[-1], may_queue=True).context) <= 1200

    @rule(who=agents, task_id=numbers, move=moves, priority=st.none() | st.integers(1, 5))
    def agent_files(self, who, task_id, move, priority):
        before, session_id = self.tasks(), self.agents[who].session.id
        with suppress(Refused), self.world.carnet.writing(Actor("agent", "terminal", session_id)) as work:
            filing.set_priority(work, task_id, priority, "why") if priority else filing.move(work, task_id, move, "why")
        after = self.tasks()
        for old, new in ((task, after[task.id]) for task in before.values() if task != after[task.id]):
            assert old.session_id in (None, session_id)
            if old.locked or old.priority == 1:
                assert new.priority == old.priority
                assert new.state in ("todo", "doing", "blocked") or new.resolution == "finished"
            if new.resolution == "finished":
                queue = [task for task in after.values() if task.session_id == session_id]
                assert not any(
                    task.state in ("new", "todo", "doing") and task.priority < new.priority for task in queue
                )

    @rule(who=agents, first=numbers, second=numbers)
    def agent_stops(self, who, first, second):
        reply = self.agents[who].stop(f"carnet: merged {first} into {second}, done {second} · 1 open")
        self.blocks[who] = self.blocks[who] + 1 if reply.decision == "block" else 0
        assert self.blocks[who] <= 2

    @rule(who=agents, event=st.sampled_from([Interrupted(), SessionEnded()]))
    def turn_is_cut(self, who, event):
        self.agents[who].send(event)
        self.blocks[who] = 0

    @rule(task_id=numbers, priority=st.integers(1, 5))
    def human_ranks(self, task_id, priority):
        with suppress(Refused), self.world.as_human() as work:
            filing.set_priority(work, task_id, priority)

    @rule(who=agents, command=st.sampled_from(sorted(COMMANDS)))
    def agent_tries(self, who, command):
        key = (self.agents[who].session.id, COMMANDS[command])
        self.passed[key] += self.agents[who].shell(command).decision != "deny"
        assert self.passed[key] <= self.approved[key]

    @rule(line_id=numbers, confirmed=st.booleans(), approves=st.booleans())
    def human_decides(self, line_id, confirmed, approves):
        with suppress(Refused), self.world.as_human() as work:
            line = Lines(work.db).get(line_id)
            if not approves:
                deciding.refuse(work, [line_id])
                return
            deciding.approve(work, [line_id], confirmed=confirmed)
            assert confirmed or line.level == "moderate"
            self.approved[line.session_id, line.kind] += 1

    @rule(who=agents, card=numbers, proven=st.booleans())
    def machine_says_yes(self, who, card, proven):
        self.agents[who].prompt(f"yes {card}", "unverified")
        if proven:
            self.agents[who].send(Sighting(f"yes {card}", "machine"))

    @invariant()
    def every_request_is_one_task_and_merges_end_somewhere(self):
        tasks = self.tasks()
        assert sorted(task.text for task in tasks.values()) == sorted(self.requests)
        for task in tasks.values():
            assert (task.state == "done") == (task.resolution is not None)
            for _ in tasks:
                task = tasks.get(task.merged_into, task)
            assert task.merged_into is None


TestDay = Day.TestCase
TestDay.settings = settings(max_examples=25, stateful_step_count=40)
