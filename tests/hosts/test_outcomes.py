import pytest

from carnet.core.launching import RunOutcome
from carnet.hosts.outcomes import outcome


@pytest.mark.parametrize(
    ("status", "output", "expected"),
    [
        (0, "I raised the rate limit.", RunOutcome()),
        (1, "Credit balance is too low\n", RunOutcome("Credit balance is too low", out_of_quota=True)),
        (1, "The quota code is fixed.\na\nb\nAPI Error: 500", RunOutcome("a b API Error: 500")),
        (137, "", RunOutcome("Exit status 137")),
    ],
)
def test_outcome(status, output, expected):
    assert outcome(status, output) == expected
