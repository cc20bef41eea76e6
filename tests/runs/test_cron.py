from datetime import datetime

import pytest

from carnet.core.errors import Refused
from carnet.runs import cron
from tests.support.world import START


@pytest.mark.parametrize("typed", ["", "daily", "* * * *", "* * * * * *", "0 0 30 2 *", "*/0 * * * *", "² * * * *"])
def test_what_names_no_time_is_refused(typed):
    with pytest.raises(Refused, match="five fields"):
        cron.checked_cron(typed, START)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("@daily", "At 00:00, every day"),
        (" */15  *\t* * * ", "Every 15 minutes"),
        ("0 9 * * mon", "At 09:00, only on Monday"),
        ("0 9 * * 7", "At 09:00, only on Sunday"),
        ("0 9 L * *", "At 09:00, on the last day of the month"),
    ],
)
def test_in_words(typed, words):
    assert cron.in_words(cron.checked_cron(typed, START)) == words


def test_the_next_time_is_never_in_the_first_pass_of_a_repeated_hour():
    second_pass = datetime.fromisoformat("2026-10-25T02:10+01:00").timestamp()
    [moment] = cron.next_times("30 2 * * *", "Europe/Paris", second_pass, 1)
    assert cron.in_zone(moment, "Europe/Paris") == "Mon 26 Oct 2026, 02:30"


@pytest.mark.parametrize(
    ("variable", "zone"),
    [("Asia/Tokyo", "Asia/Tokyo"), (":/nowhere/zoneinfo/Europe/Paris", "Europe/Paris"), ("CET-1CEST,M3", "UTC")],
)
def test_the_local_zone(variable, zone):
    assert cron.local_zone({"TZ": variable}) == zone
