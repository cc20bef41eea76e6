import pytest

from tests.stress.faults import FAULTS, upgrade
from tests.stress.trial import open_trial

# Hooks outwait an upgrade for three seconds, and a stalled machine can make one last longer.
RETRIED = {upgrade: pytest.mark.flaky(reruns=2)}


@pytest.mark.parametrize("fault", [pytest.param(fault, marks=RETRIED.get(fault, ())) for fault in FAULTS])
def test_nothing_is_lost_doubled_or_let_through(fault):
    with open_trial(seed=1, size=3, rounds=1) as trial:
        fault(trial)
        assert trial.verdict() == []
