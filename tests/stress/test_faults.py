import pytest

from tests.stress.faults import STEADY_FAULTS
from tests.stress.trial import open_trial


@pytest.mark.parametrize("fault", STEADY_FAULTS)
def test_nothing_is_lost_doubled_or_let_through(fault):
    with open_trial(seed=1, size=3, rounds=1) as trial:
        fault(trial)
        assert trial.verdict() == []
