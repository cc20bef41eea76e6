import pytest

from carnet.core.events import Interrupted


@pytest.fixture
def two_days(world, claude):
    claude.prompt("fix the login")
    claude.shell("git push origin feature")
    claude.shell("gh issue comment 7 -b fixed")
    claude.stop("Card C1 waits.\ncarnet: todo 1 · 1 open")
    world.clock.advance(minutes=4)
    world.cli("approve", 1)
    world.cli("priority", 1, 2)
    claude.cli("ask", "Which database?", "--option", "SQLite", "--option", "Postgres")
    claude.stop("carnet: 1 open")
    world.clock.advance(minutes=20)
    claude.prompt("Postgres")
    claude.stop("carnet: done 1 · 0 open")
    world.clock.advance(days=2)
    claude.prompt("commit and push the docs branch")
    claude.cli("allow", "git.push", "--quote", "commit and push the docs branch")
    claude.shell("git push origin docs")
    claude.shell("npm publish")
    claude.send(Interrupted())
    world.clock.advance(hours=1)


def test_the_figures_count_what_happened(world, two_days):
    figures = world.listing("stats")
    assert figures["days"] == [
        {"date": "2026-06-02", "cards": 1, "rows": 1, "gestures": 3, "messages": 2},
        {"date": "2026-06-04", "cards": 1, "rows": 1, "gestures": 0, "messages": 1},
    ]
    assert (figures["shown_per_active_day"], figures["gestures_per_active_day"]) == (2, 1.5)
    assert figures["questions_closed"] == {"chat": 1}
    assert figures["median_seconds_to_answer"] == {"question": 1200, "card": 240}
    assert figures["open_row_ages_seconds"] == [3600]
    assert (figures["spared"], figures["never_filed"]) == ({"green_lights": 1, "pilot": 0}, 1)
    assert "answered in chat  1" in world.cli("stats")


def test_a_request_for_a_secret_counts_as_shown_once(world, busy):
    for _ in range(2):
        busy.cli("secret", "ask", "TOKEN")
    assert world.listing("stats")["shown_per_active_day"] == 1


def test_any_period_can_be_chosen(world, two_days):
    assert world.listing("stats", "--days", 1)["active_days"] == 1
    assert world.listing("stats", "--since", "2026-06-01", "--until", "2026-06-03")["never_filed"] == 0
    assert world.listing("stats", "--until", "2026-06-01")["days"] == []
    world.cli("stats", "--since", "2027-01-01", status=1)
    world.cli("stats", "--since", "0001-01-01", status=1)
