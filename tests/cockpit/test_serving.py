import os
import signal
import socket
from pathlib import Path

import httpx
import pytest

from carnet.app import cockpit_address
from tests.support.sandbox import CARNET, open_sandbox
from tests.support.waiting import DEADLINE, wait_until


@pytest.fixture
def sandbox():
    with open_sandbox() as opened:
        yield opened


def start(sandbox, *arguments):
    process = sandbox.start(CARNET, *arguments)
    wait_until(lambda: process.stdout.endswith("\n"), lambda: f"no link: {process}")
    link = process.stdout.strip()
    return process, link, httpx.Client(base_url=link.partition("/sign-in")[0], timeout=DEADLINE, trust_env=False)


@pytest.mark.e2e
@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT])
def test_serve_streams_changes_and_ends_cleanly_with_a_stream_open(sandbox, ending):
    process, link, client = start(sandbox, "serve", "--port", "0")
    assert link.startswith("http://127.0.0.1:")
    with client:
        client.get(link)
        with client.stream("GET", "/events") as stream:
            # The server pings an idle stream, so a number of lines bounds the wait.
            marks = (line for _, line in zip(range(16), stream.iter_lines(), strict=False) if line.startswith("data:"))
            first = next(marks)
            client.post("/api/tasks", json={"text": "Fix the header", "project": str(sandbox.project)})
            assert next(marks) != first
            os.kill(process.pid, ending)
            process.wait()
    assert process.returncode == 0
    assert "Traceback" not in process.stderr and "ERROR" not in process.stderr
    assert not list((sandbox.carnet_home / "cockpits").iterdir())


def test_open_makes_a_new_link_to_the_running_cockpit(world):
    assert "not running" in world.cli("open", status=1)
    with cockpit_address.announced(world.home, "http://127.0.0.1:9"):
        links = {world.cli("open"), world.cli("open", "--print")}
        assert "already running" in world.cli("serve", "--open")
    assert len(links) == 2 and all(link.startswith("http://127.0.0.1:9/sign-in?key=") for link in links)


def test_a_second_cockpit_that_ends_leaves_the_first_one_known(world):
    with cockpit_address.announced(world.home, "http://127.0.0.1:9"):
        with cockpit_address.announced(world.home, "http://127.0.0.1:8"):
            assert len(cockpit_address.running_addresses(world.home)) == 2
        assert world.cli("open").startswith("http://127.0.0.1:9/")


def test_a_busy_port_gets_a_clear_message(world):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use. Choose another" in world.cli("serve", "--port", port, status=1)
        with cockpit_address.announced(world.home, f"http://127.0.0.1:{port}"):
            assert "carnet open" in world.cli("serve", "--port", port, status=1)


@pytest.mark.e2e
def test_the_demo_touches_nothing_and_leaves_nothing(sandbox, tmp_path):
    sandbox.environ["TMPDIR"] = str(tmp_path)
    before = sorted(Path(sandbox.home).rglob("*"))
    process, link, client = start(sandbox, "demo")
    with client:
        assert "an invented day" in client.get(link, follow_redirects=True).text
    assert list(tmp_path.iterdir())
    os.kill(process.pid, signal.SIGTERM)
    process.wait()
    assert (process.returncode, list(tmp_path.iterdir())) == (0, [])
    assert sorted(Path(sandbox.home).rglob("*")) == before
