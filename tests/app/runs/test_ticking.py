"""Each due time fires exactly once."""

import threading
from datetime import datetime

import pytest

from carnet.app.runs import launching, ticking
from carnet.core.launching import RunOutcome
from carnet.core.times import iso


def add(world, cron, zone="UTC"):
    return world.cli("schedule", "add", cron, "Triage the new issues", "--host", "claude-code", "--zone", zone)


def test_a_schedule_is_shown_in_words_with_its_next_three_times(world, stage):
    shown = add(world, "0 9 * * 1-5", "Europe/Paris")
    assert "At 09:00, Monday through Friday (Europe/Paris)" in shown
    assert "Wed 3 Jun 2026, 09:00; Thu 4 Jun 2026, 09:00; Fri 5 Jun 2026, 09:00" in shown
    world.cli("config", "language", "fr")
    assert "À 09:00, de lundi à vendredi" in world.cli("schedule", "list")


def test_times_missed_during_sleep_fire_once_together(world, stage):
    add(world, "*/5 * * * *")
    world.cli("tick")
    assert stage.states() == []
    world.clock.advance(hours=9, minutes=1)
    world.cli("tick")
    stage.start()
    world.cli("tick")
    assert stage.states() == ["running"]
    assert world.listing("schedule", "list")[0]["next"][0] == "2026-06-02T19:05:00Z"


def test_several_schedulers_fire_a_time_once(world, stage, monkeypatch):
    add(world, "0 * * * *")
    world.clock.advance(hours=1)
    fired, together = [], threading.Barrier(4, timeout=60)
    writing = type(world.carnet).writing

    def after_all_have_looked(carnet):
        together.wait()
        return writing(carnet)

    monkeypatch.setattr(type(world.carnet), "writing", after_all_have_looked)
    monkeypatch.setattr(ticking, "fire", lambda work, schedule: fired.append(schedule.id))
    schedulers = [threading.Thread(target=ticking.tick, args=[world.carnet], daemon=True) for _ in range(4)]
    for scheduler in schedulers:
        scheduler.start()
    for scheduler in schedulers:
        scheduler.join(60)
    assert fired == [1]


@pytest.mark.parametrize("crashes_in", [(launching, "enqueue"), (ticking, "dispatch")])
def test_a_crash_neither_loses_a_time_nor_repeats_it(world, stage, crashes_in):
    add(world, "0 * * * *")
    world.clock.advance(hours=1)
    with pytest.MonkeyPatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(*crashes_in, lambda *arguments: 1 / 0)
        ticking.tick(world.carnet)
    ticking.tick(world.carnet)
    assert (stage.states(), len(world.listing("list")), len(stage.spawned)) == (["queued"], 1, 1)


@pytest.mark.parametrize(
    ("cron", "night", "fired_at"),
    [
        ("30 2 * * *", "2027-03-28", ["01:00"]),  # 02:30 does not exist: it fires as the clock jumps.
        ("0,30 2,3 * * *", "2027-03-28", ["01:00", "01:30"]),
        ("30 2 * * *", "2026-10-25", ["00:30"]),  # 02:30 comes twice.
        ("0,30 2 * * *", "2026-10-25", ["00:00", "00:30"]),
        ("30 * * * *", "2026-10-25", ["00:30", "01:30", "02:30"]),
    ],
)
def test_daylight_saving_changes(world, stage, monkeypatch, cron, night, fired_at):
    world.clock.now = datetime.fromisoformat(f"{night}T00:00Z").timestamp() - 900
    add(world, cron, "Europe/Paris")
    fired = []
    monkeypatch.setattr(ticking, "fire", lambda work, schedule: fired.append(iso(work.now)[11:16]))
    for _ in range(12):
        world.clock.advance(minutes=15)
        ticking.tick(world.carnet)
    assert fired == fired_at


def test_repeated_runs_fold_and_failures_share_one_task(world, stage):
    add(world, "0 * * * *")
    for outcome in [RunOutcome("API Error: 500")] * 3 + [None] * 3:
        world.clock.advance(hours=1)
        world.cli("tick")
        agent = stage.start()
        if outcome:
            stage.end(agent, outcome=outcome)
        else:
            stage.end(agent, f"Labelled two issues.\ncarnet: done {agent.run.task_id} · 0 open")
    assert [(row["section"], row["count"]) for row in world.listing("inbox")] == [("errors", 3), ("done", 3)]
    assert len(world.listing("list", "--all")) == 3


def test_the_cards_of_repeated_runs_fold_into_one_row(world, stage):
    add(world, "0 * * * *")
    for number in (1, 2, 3):
        world.clock.advance(hours=1)
        world.cli("tick")
        agent = stage.start()
        agent.shell("git push origin feature")
        stage.end(agent, f"Card C{number} waits.\ncarnet: todo {number} · 1 open")
    assert [(row["section"], row["count"]) for row in world.listing("inbox")] == [("needs_you", 3)]


def test_a_run_that_has_yet_to_start_stands_for_later_times(world, stage):
    add(world, "0 * * * *")
    for _ in range(3):
        world.clock.advance(hours=1)
        world.cli("tick")
    assert stage.states() == ["queued"]


def test_a_paused_or_removed_schedule_does_not_fire(world, stage):
    add(world, "0 * * * *")
    add(world, "0 * * * *")
    world.cli("schedule", "pause", "S1")
    world.cli("schedule", "remove", "2")
    world.clock.advance(hours=3)
    world.cli("tick")
    world.cli("schedule", "resume", "1")
    world.cli("tick")
    assert stage.states() == []
    assert [one["next"][0] for one in world.listing("schedule", "list")] == ["2026-06-02T14:00:00Z"]


@pytest.mark.parametrize("verb", ["pause", "resume", "remove"])
def test_a_schedule_that_does_not_exist_is_named(world, verb):
    assert "There is no schedule" in world.cli("schedule", verb, 10**25, status=1)


@pytest.mark.parametrize(
    "arguments",
    [
        ("61 * * * *", "Triage", "--host", "opencode"),
        ("* * * * *", " ", "--host", "opencode"),
        ("* * * * *", "Triage", "--host", "nobody"),
        ("* * * * *", "Triage", "--host", "opencode", "--zone", "../../etc/passwd"),
        ("* * * * *", "Triage", "--host", "opencode", "--limit", "3d"),
        ("* * * * *", "Triage", "--host", "opencode", "--project", "..", "--worktree"),
    ],
)
def test_a_bad_schedule_is_refused_and_not_stored(world, stage, arguments):
    world.cli("schedule", "add", *arguments, status=1)
    assert world.listing("schedule", "list") == []
