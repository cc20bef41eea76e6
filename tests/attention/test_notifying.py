import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from carnet.app.attention import notifying
from carnet.core.events import Interrupted, SessionEnded


@pytest.fixture
def received(world):
    """What apprise posts to a server of ours, which the world is set to notify."""
    posts = []

    class Receiver(BaseHTTPRequestHandler):
        timeout = 10

        def do_POST(self):
            posts.append(json.loads(self.rfile.read(int(self.headers["content-length"]))))
            self.send_response(500 if "broken" in self.path else 200)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Receiver) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        world.address = f"json://127.0.0.1:{server.server_port}"
        world.cli("notify", "add", f"{world.address}/ok?rto=60&cto=60")
        world.cli("config", "mode", "cards")
        yield posts
        server.shutdown()


def raise_card(world, host="claude-code"):
    agent = world.agent(host)
    agent.prompt("ok")
    agent.shell("git push origin feature")
    return agent


def tick(world):
    notifying.tick(world.carnet)


def test_a_row_goes_out_once_with_a_link_to_its_spot(world, received):
    agent = raise_card(world)
    tick(world)
    tick(world)
    [post] = received
    assert "Push feature to origin" in post["title"]
    assert post["message"].endswith(f"http://127.0.0.1:8377/threads/{agent.session.id}#card-1")


def test_several_go_out_as_one_and_the_cap_delays_without_losing_any(world, received):
    world.cli("config", "notify_hourly_cap", 1)
    for _ in range(3):
        raise_card(world)
        tick(world)
    assert len(received) == 1
    world.clock.advance(minutes=61)
    tick(world)
    assert [post["title"] for post in received[1:]] == ["Carnet · 2 need you"]


def test_in_terminal_mode_nothing_goes_out_until_the_person_is_away(world, received):
    world.cli("config", "mode", "terminal")
    raise_card(world)
    tick(world)
    assert received == []
    world.clock.advance(minutes=15)
    tick(world)
    assert len(received) == 1


@pytest.mark.parametrize(("scope", "count"), [("everything", 1), ("runs", 0), ("needed", 0), ("nothing", 0)])
def test_news_from_a_conversation_goes_out_only_for_everything(world, received, claude, scope, count):
    world.cli("notify", "scope", scope)
    claude.prompt("fix the login")
    claude.send(SessionEnded())
    tick(world)
    assert len(received) == count


def test_a_blocked_task_that_is_edited_does_not_call_again(world, received, busy):
    busy.cli("block", 1, "--why", "needs the staging key")
    tick(world)
    world.cli("priority", 1, 2)
    busy.send(SessionEnded())
    tick(world)
    assert len(received) == 1


def test_a_repeat_calls_again_only_after_half_a_day(world, received, claude):
    world.cli("notify", "scope", "everything")
    counts = []
    for hours in (0, 1, 12):
        world.clock.advance(hours=hours)
        claude.prompt("ok")
        claude.send(Interrupted("Overloaded"))
        tick(world)
        tick(world)
        counts.append(len(received))
    assert counts == [1, 1, 2]


def test_the_desktop_needs_only_the_systems_own_program(world, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    world.cli("notify", "add", "desktop://")
    assert "desktop://" in world.cli("notify", "test", status=1)
    (tmp_path / "notify-send").write_text('#!/bin/sh\necho "$@" > "$0.said"')
    (tmp_path / "notify-send").chmod(0o755)
    world.cli("notify", "test")
    assert "-- Carnet This is a test." in (tmp_path / "notify-send.said").read_text()


def test_one_host_can_be_muted(world, received):
    world.cli("notify", "scope", "nothing", "--host", "opencode")
    raise_card(world, "opencode")
    tick(world)
    assert received == []
    world.cli("notify", "scope", "default", "--host", "opencode")
    tick(world)
    assert len(received) == 1


def test_a_failed_delivery_is_one_error_that_shows_no_token_and_holds_up_no_other(world, received):
    world.cli("notify", "add", f"{world.address}/broken-s3cret")
    world.cli("notify", "scope", "everything")
    raise_card(world)
    tick(world)
    tick(world)
    assert len(received) == 2
    [error] = [row for row in world.listing("inbox") if row["section"] == "errors"]
    assert "json://" in error["title"] and "s3cret" not in error["title"] + world.cli("notify", "list")
    world.cli("notify", "test", status=1)
    world.cli("notify", "remove", 2)
    world.cli("notify", "test")


def test_an_address_that_apprise_cannot_use_is_refused(world):
    world.cli("notify", "add", "not a url", status=1)
    assert world.carnet.settings().notify_urls == ()
