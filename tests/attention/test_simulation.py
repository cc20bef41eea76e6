"""The simulated fortnight keeps its shape, and loses no question that needed the human."""

from benchmarks import fortnight
from benchmarks.attention import EVERY_ROW
from carnet.store.questions import BY_HUMAN


def test_a_fortnight(tmp_path):
    played = fortnight.Fortnight(tmp_path, 0, fortnight.Assumptions(sidetracked_share=0.25)).play()
    assert len(played.questions) == 149
    assert sum(question.count - 1 for question in played.questions) == 9
    assert sum(question.closing in BY_HUMAN for question in played.questions) == 28
    assert (played.unshown, played.left_open) == (0, 0)
    assert len(played.shown) < EVERY_ROW / 2
