import os

import pytest

from carnet.app.attention.inbox import waiting
from carnet.cockpit.sessions import is_shown
from carnet.demo.ledger import replayed
from carnet.store.cards import Lines
from carnet.store.history import History
from carnet.store.lights import Uses
from carnet.store.messages import Messages
from carnet.store.questions import Questions
from carnet.store.tasks import STATES, TaskFilter, Tasks


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_day_plays_out_as_written(language):
    with replayed(language) as carnet, carnet.reading() as work:
        tasks = Tasks(work.db).matching(TaskFilter()) + Tasks(work.db).matching(TaskFilter(done=True))

        assert not os.path.exists(carnet.home.last_failure), "a hook failed"
        assert History(work.db).of_kind("stop.blocked", 0, work.now) == []
        assert {task.state for task in tasks} == set(STATES)
        assert {task.priority for task in tasks} == {1, 2, 3, 4, 5}
        assert [row.subject for row in waiting(work)] == ["blocked", "question", "card"]
        assert [line.state for card in (1, 2) for line in Lines(work.db).of_card(card)] == ["refused", "used"]
        assert [line.level for line in Lines(work.db).of_card(3)] == ["moderate", "moderate", "critical"]
        assert not any(map(is_shown, Messages(work.db).since(1, 0))), "the run's thread shows its request twice"
        assert Uses(work.db).get(1).light_id is not None
        assert Questions(work.db).get(1).closing == "pilot"
