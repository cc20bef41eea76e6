"""The rows of the inbox, their folding and their ageing."""

from datetime import datetime

import pytest

from carnet.app.attention.shown import shown_between
from carnet.app.runs import launching
from carnet.core import events
from carnet.core.launching import RunOutcome
from carnet.ledger import filing, noting
from carnet.runs.launch import Launch

MERGE = "gh pr merge 12"


def test_an_empty_inbox(world):
    assert world.listing("inbox") == []
    assert world.cli("status") == "0 need you · 0 done\n"


def test_each_section_and_the_status_line(world, desk, busy):
    busy.shell("git push")
    busy.cli("block", 1, "--why", "needs the staging key")
    busy.shell("carnet approve C1")
    busy.send(events.Interrupted("Overloaded"))
    world.cli("add", "Write the changelog")
    world.cli("done", 2)
    rows = world.listing("inbox")
    assert [(row["section"], row["reason"]) for row in rows] == [
        ("needs_you", "card"),
        ("needs_you", "blocked"),
        ("heads_up", "tampering"),
        ("errors", "api_error"),
        ("done", "finished"),
    ]
    assert len({row["id"] for row in rows}) == 5
    assert world.cli("status") == "2 need you · 1 done · 1 heads-up · 1 error\n"
    assert "Blocked: needs the staging key" in world.cli("inbox")


def test_a_task_blocked_on_a_card_is_that_one_decision(world, desk, busy):
    busy.shell("git push")
    busy.cli("block", 1, "--why", "waits for card C1")
    assert desk.reasons() == ["card"]
    world.cli("refuse", "C1")
    assert desk.reasons() == ["blocked"]


def test_a_blocked_task_keeps_its_age_and_its_dismissal_until_it_has_a_new_reason(world, desk, busy):
    busy.cli("block", 1, "--why", "needs the staging key")
    [row] = desk.rows()
    world.clock.advance(hours=1)
    assert f"I{row['id']} " in world.cli("inbox")
    world.cli("dismiss", f"I{row['id']}")
    world.cli("priority", 1, 2)
    busy.send(events.SessionEnded())
    assert desk.rows() == []
    world.cli("block", 1, "--why", "needs the production key")
    assert [again["since"] for again in desk.rows()] == [row["since"]]


def test_a_failed_run_is_one_row_until_its_task_is_left_again(world, stage, claude):
    stage.launch("Ship the feature")
    stage.end(stage.start(), outcome=RunOutcome(error="Overloaded"))
    assert [row["reason"] for row in world.listing("inbox")] == ["run_failed"]
    claude.cli("start", 1)
    claude.send(events.SessionEnded())
    assert [row["reason"] for row in world.listing("inbox")] == ["abandoned", "run_failed"]


def test_a_green_light_is_news_for_a_day(world, desk, claude):
    claude.prompt("commit and push")
    claude.cli("allow", "git.push", "--quote", "commit and push")
    claude.stop("carnet: done 1 · 0 open")
    assert desk.reasons("heads_up") == ["green_light"]
    world.clock.advance(days=1)
    assert desk.reasons("heads_up") == []


@pytest.mark.parametrize(("filed_at_first", "left"), [("todo 1 · 1 open", []), ("done 1 · 0 open", ["plan"])])
def test_a_plan_is_filed_once_the_work_has_gone_ahead_without_it(desk, busy, filed_at_first, left):
    busy.cli("propose", "Wrap the reads and the writes")
    busy.stop(f"See card C1.\ncarnet: {filed_at_first}")
    busy.prompt("Fine, but only the reads")
    busy.stop("carnet: done 1, done 2 · 0 open")
    assert desk.reasons() == left


def test_a_request_for_a_secret_waits(world, desk, busy):
    busy.cli("secret", "ask", "STRIPE_KEY", "--why", "to test payments")
    assert [(row["title"], row["why"]) for row in desk.rows()] == [("Enter the secret STRIPE_KEY", "to test payments")]


def test_repeats_fold_and_a_dismissal_holds_until_the_next(world, desk, busy):
    for _ in range(24):
        busy.shell("carnet approve C1")
    [row] = desk.rows("heads_up")
    assert row["count"] == 24
    world.cli("dismiss", row["id"])
    assert "no longer" in world.cli("dismiss", row["id"], status=1)
    busy.shell("carnet approve C1")
    assert [(new["count"], new["key"]) for new in desk.rows("heads_up")] == [(1, row["key"])]
    busy.cli("dismiss", "--section", "heads_up", status=1)


def test_scheduled_runs_fold_and_those_with_nothing_to_do_raise_nothing(world, desk):
    with world.carnet.writing() as work:
        for title, ending in [("Triage", "done")] * 3 + [("Check links", "answered")]:
            filing.move(work, noting.add(work, title, str(world.project), source="schedule").id, ending)
    assert [(row["title"], row["count"]) for row in desk.rows("done")] == [("Triage", 3)]


@pytest.mark.parametrize(("reason", "ending"), [("card", "Card C{} waits."), ("question", "Postgres or SQLite?")])
def test_runs_of_one_schedule_that_wait_on_the_same_thing_are_one_row_at_once(world, desk, stage, reason, ending):
    for number in (1, 2):
        with world.carnet.writing() as work:
            task = noting.add(work, "Triage", str(world.project), source="schedule")
            launching.enqueue(work, task, Launch(str(world.project), "claude-code"), "schedule")
        agent = stage.start()
        agent.shell("git push" if reason == "card" else "ls")
        stage.end(agent, f"{ending.format(number)}\ncarnet: todo {number} · 1 open")
    assert [(row["reason"], row["count"], row[reason]) for row in desk.rows()] == [(reason, 2, 2)]


def test_forgotten_tasks_are_heads_ups_for_as_long_as_they_are(world, desk, busy):
    for answer in ("One.", "Two.", "Three."):
        busy.stop(answer)
    world.cli("add", "Write the changelog")
    assert desk.reasons("heads_up") == ["let_go"]
    world.clock.advance(days=1, seconds=1)
    assert sorted(desk.reasons("heads_up")) == ["abandoned", "never_started"]
    world.cli("done", 1, 2)
    assert desk.rows("heads_up") == []
    world.clock.advance(days=1)
    assert [row["task"] for row in desk.rows("done")] == [2]


@pytest.mark.parametrize(
    ("ending", "filing_"),
    [
        (lambda agent: agent.cli("done", 1), "task_finished"),
        (lambda agent: agent.send(events.SessionEnded()), "session_closed"),
    ],
)
def test_a_merge_that_no_longer_matters_is_filed_and_can_be_reopened(world, desk, busy, ending, filing_):
    busy.shell(MERGE)
    [row] = desk.rows()
    ending(busy)
    assert (desk.rows(), desk.filed()) == ([], [("card", filing_)])
    world.cli("dismiss", "--undo", row["id"])
    assert (desk.reasons(), desk.filed()) == (["card"], [])


def test_a_merge_is_not_filed_with_another_decision_on_its_card(desk, busy):
    busy.shell(f"git push && {MERGE}")
    busy.cli("done", 1)
    assert desk.reasons() == ["card"]


def test_an_expired_card_leaves_a_trace_and_reopening_revives_it(world, desk, busy):
    busy.cli("propose", "Wrap the reads")
    [row] = desk.rows()
    world.clock.advance(days=8)
    assert ("plan", "expired") in desk.filed()
    world.cli("dismiss", "--undo", row["id"])
    world.clock.advance(days=6)
    assert desk.reasons() == ["plan"]
    world.cli("approve", "C1")


def test_a_dismissed_question_closes_and_can_be_reopened(world, desk, busy):
    busy.cli("ask", "Which account pays?", "--escalate")
    world.cli("dismiss", "--section", "needs_you")
    assert (desk.question().closing, desk.filed()) == ("dismissed", [("escalated", "dismissed")])
    world.cli("dismiss", "--undo", "--section", "needs_you")
    assert (desk.question().is_open, desk.reasons()) == (True, ["escalated"])


# In Paris: just before midnight, then just before the clocks go forward, and back.
EDGES = ["2026-06-02T23:55+02:00", "2026-03-29T01:55+01:00", "2026-10-25T02:55+02:00"]


@pytest.fixture(params=EDGES)
def at_an_edge(request, world, time_zone):
    time_zone("Europe/Paris")
    world.clock.now = datetime.fromisoformat(request.param).timestamp()


def test_idleness_and_absence_count_elapsed_time(at_an_edge, world, desk, asked):
    seen = []
    for minutes in (9.9, 0.2, 4.8, 0.2):
        world.clock.advance(minutes=minutes)
        seen.append([row["quiet"] for row in desk.rows()])
    assert seen == [[], [True], [True], [False]]


def test_a_row_still_for_seven_days_is_filed_and_its_task_stays(at_an_edge, world, desk):
    world.cli("add", "Renew the certificate")
    world.cli("block", 1, "--why", "needs the registrar")
    [row] = desk.rows()
    world.clock.advance(days=7, seconds=-5)
    assert desk.reasons() == ["blocked"]
    world.clock.advance(seconds=10)
    assert (desk.rows(), desk.filed(), world.task(1).state) == ([], [("blocked", "still")], "blocked")
    world.clock.advance(days=29)
    world.cli("dismiss", "--undo", row["id"])
    world.clock.advance(days=6)
    assert desk.reasons() == ["blocked"]
    world.clock.advance(days=2)
    assert desk.filed() == [("blocked", "still")]
    world.clock.advance(days=30)
    assert (desk.filed(), world.task(1).state) == ([], "blocked")


def test_what_was_shown_can_be_read_afterwards(world, busy):
    start = world.clock.now
    busy.cli("ask", "Which cache?")
    busy.shell("ls")
    busy.shell("git push")
    busy.cli("ask", "Which account pays?", "--escalate")
    busy.cli("block", 1, "--why", "needs an account")
    busy.shell("carnet approve C1")
    busy.shell("carnet approve C1")
    world.cli("done", 1)
    world.clock.advance(hours=1)
    with world.carnet.reading() as work:
        shown = shown_between(work, start, work.now)
    assert [row.reason for row in shown] == ["card", "escalated", "blocked", "tampering"]
