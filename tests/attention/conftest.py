import pytest

from carnet.core.events import Asked, DialogClosed, DialogOpened, Listening
from carnet.store.questions import Questions


class Desk:
    """What the person would see of the world."""

    def __init__(self, world):
        self.world = world

    def rows(self, section="needs_you"):
        return [row for row in self.world.listing("inbox") if row["section"] == section]

    def reasons(self, section="needs_you"):
        return [row["reason"] for row in self.rows(section)]

    def filed(self):
        return [(row["reason"], row["filed"]) for row in self.world.listing("inbox", "--filed")]

    def question(self, number=1):
        with self.world.carnet.reading() as work:
            return Questions(work.db).find(number)

    def titles(self):
        return [task["title"] for task in self.world.listing("list", "--all")]


class Dialog:
    """A dialog that an agent has just opened."""

    def __init__(self, agent, *questions, kind="question", key="dialog"):
        self.agent, self.key = agent, key
        self.opening = DialogOpened(kind, key, tuple(Asked(text, tuple(options)) for text, *options in questions))
        agent.send(self.opening)

    def listen(self):
        return self.agent.send(Listening(f"listener-{self.key}", self.key))

    def close(self, *answers):
        return self.agent.send(DialogClosed(self.key, answers or None))


@pytest.fixture
def desk(world):
    return Desk(world)


@pytest.fixture
def dialog():
    return Dialog


@pytest.fixture
def busy(claude):
    """An agent in the middle of task 1."""
    claude.prompt("Add a cache to the API")
    return claude


@pytest.fixture
def asked(busy):
    """An agent that has just ended its turn on question 1."""
    busy.stop("I read the code. Should the cache use Redis or Memcached?\n\ncarnet: todo 1 · 1 open")
    return busy
