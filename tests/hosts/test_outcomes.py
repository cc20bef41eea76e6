import pytest

from carnet.core.launching import RunOutcome
from carnet.hosts.outcomes import outcome


@pytest.mark.parametrize(
    ("status", "output", "expected"),
    [
        (0, "I raised the rate limit.", RunOutcome()),
        (1, "Credit balance is too low\n", RunOutcome("Credit balance is too low", out_of_quota=True)),
        (1, "The quota code is fixed.\nAPI Error: 500", RunOutcome("API Error: 500")),
        (1, "The quota code is fixed.\na\nb\nc", RunOutcome("a b c")),
        (1, "> build\nError: Insufficient credits", RunOutcome("Error: Insufficient credits", out_of_quota=True)),
        (1, "\x1b[91mError: \x1b[0mno model\n\n\x1b[0m\n\n", RunOutcome("Error: no model")),
        (137, "", RunOutcome("Exit status 137")),
    ],
)
def test_outcome(status, output, expected):
    assert outcome(status, output) == expected
