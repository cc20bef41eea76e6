from carnet.app import ticking
from carnet.cockpit import live
from carnet.core.events import Listening
from tests.support.waiting import wait_until


def test_the_timers_run_again_when_the_history_moves_and_outlive_a_failure(world, claude, monkeypatch, caplog):
    seen = []

    def failing_tick(_):
        seen.append(background.mark)
        raise RuntimeError("broken job")

    monkeypatch.setattr(ticking, "tick", failing_tick)
    monkeypatch.setattr(live, "TICK_EVERY", 3600)
    monkeypatch.setattr(live, "TICK_AFTER_CHANGE", 0)
    background = live.Background(world.carnet, daemon=True)
    background.start()
    try:
        before = wait_until(lambda: seen and seen[-1], "no tick")
        claude.prompt("Fix the header")
        wait_until(lambda: seen[-1] != before, "no tick after the change")
    finally:
        background.stop()
    assert caplog.text.count("The periodic work failed") == 1


def test_a_change_of_settings_moves_the_mark(world, client):
    background = client.app.state.background
    before = wait_until(lambda: background.mark, "the first request started no watcher")
    world.cli("config", "mode", "cards")
    wait_until(lambda: background.mark != before, "the mark did not move")


def test_a_listener_that_starts_after_the_stop_moves_the_mark(world, claude):
    def mark():
        with world.carnet.reading() as work:
            return live.mark_of(work.db, world.home)

    claude.prompt("Fix the header")
    claude.stop("Not yet.\n\ncarnet: todo 1 · 1 open")
    before = mark()
    claude.send(Listening("one"))
    assert mark() != before, "an open thread would go on saying that the agent cannot be woken"
