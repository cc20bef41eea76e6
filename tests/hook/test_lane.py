"""The installed commands with a lane open in this process, and with one that fails in each way."""

import os
import stat
import sys
import threading

import pytest

from carnet.core.home import Home
from carnet.hook import lane
from carnet.hook.answering import answer
from carnet.hosts.claude_code import DIALOG_LISTENER
from carnet.wiring import open_carnet
from tests.support.hooked import HookedSession, decision, kill_group, lane_server
from tests.support.sandbox import open_sandbox
from tests.support.waiting import DEADLINE, wait_until


@pytest.fixture
def sandbox():
    with open_sandbox() as sandbox:
        sandbox.carnet("install", "claude-code", "--yes")
        yield sandbox


@pytest.fixture
def session(sandbox):
    return HookedSession(sandbox)


def edit_launcher(sandbox, old, new):
    path = sandbox.carnet_home / "libexec/hook"
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def be_patient(sandbox):
    """So that a busy machine does not send a hook the ordinary way."""
    edit_launcher(sandbox, "-t 1 ", f"-t {DEADLINE} ")


def open_lane(sandbox, engine):
    return lane.Lane(Home(str(sandbox.carnet_home)), engine)


def signed_in(sandbox):
    wait_until(lambda: lane_server(sandbox))


def texts(sandbox):
    return [task["text"] for task in sandbox.listing("list")]


def test_the_cockpit_answers_without_python(sandbox, session):
    ordinary = session.shell("cd .. && rm -rf ~")
    be_patient(sandbox)
    edit_launcher(sandbox, "\npython=", "\npython=/gone")
    paste = "Explain this log:\n" + "é 100% 'quoted' \\ $HOME\n" * 4000 + "End."
    with lane.serving(open_carnet(sandbox.environ)):
        signed_in(sandbox)
        assert "#1" in str(session.say(paste))
        assert session.shell("cd .. && rm -rf ~") == ordinary
        assert session.shell("ls") == {}
        assert decision(session.shell("carnet approve 1")) == "deny"
        assert decision(session.stop("Done.")) == "block"
        assert stat.S_IMODE((sandbox.carnet_home / "lane").stat().st_mode) == 0o700
    assert texts(sandbox) == [paste]
    wait_until(lambda: lane_server(sandbox) is None)


def test_the_engine_gets_the_hooks_own_environment_and_may_answer_at_length(sandbox, session):
    be_patient(sandbox)
    session.environ["ODD"] = "two\nlines = é"
    seen = []

    def engine(arguments, payload, environ):
        seen.append((arguments, environ["ODD"], environ["CLAUDE_PID"]))
        return '{"long": "%s"}' % ("é" * 40_000)

    with open_lane(sandbox, engine):
        signed_in(sandbox)
        assert session.stop("Done.") == {"long": "é" * 40_000}
    assert seen == [(["claude-code", "Stop"], "two\nlines = é", session.environ["CLAUDE_PID"])]


@pytest.mark.parametrize("records", [True, False])
@pytest.mark.parametrize("ending", ["stuck", "failing"])
def test_a_cockpit_that_never_answers_costs_nothing_but_time(sandbox, session, records, ending):
    over = threading.Event()
    if ending == "failing":
        be_patient(sandbox)

    def engine(arguments, payload, environ):
        if records:
            answer(arguments, payload, environ)
        if ending == "stuck":
            over.wait(DEADLINE)
            answer(arguments, payload, environ)
        raise RuntimeError

    with open_lane(sandbox, engine):
        signed_in(sandbox)
        try:
            assert "#1" in str(session.say("Write the changelog."))
        finally:
            over.set()
        signed_in(sandbox)
    assert texts(sandbox) == ["Write the changelog."]


def test_a_frozen_then_killed_cockpit_is_passed_by(sandbox, session):
    script = "from carnet import wiring; from carnet.hook import lane; import time\n"
    script += "with lane.serving(wiring.open_carnet()): time.sleep(600)"
    cockpit = sandbox.start(sys.executable, "-c", script)
    signed_in(sandbox)
    sandbox.run("sh", "-c", f"kill -STOP {cockpit.pid}")
    assert "#1" in str(session.say("Read this. " + "More. " * 30_000))
    assert lane_server(sandbox) is None

    sandbox.run("sh", "-c", f"kill -CONT {cockpit.pid}")
    signed_in(sandbox)
    kill_group(cockpit.pid)
    cockpit.wait(DEADLINE)
    assert decision(session.shell("npm publish")) == "deny"
    assert len(texts(sandbox)) == 1


@pytest.mark.parametrize("change", [("BUILD", "1:/elsewhere"), ("_code_on_disk", lambda: (0, 0))], ids=lambda c: c[0])
def test_a_cockpit_of_another_version_never_answers(sandbox, session, monkeypatch, change):
    be_patient(sandbox)
    if change[0] == "BUILD":
        monkeypatch.setattr(lane, *change)
    with open_lane(sandbox, lambda *_: '{"from": "the old rules"}'):
        signed_in(sandbox)
        monkeypatch.setattr(lane, *change)
        assert session.shell("ls") == {}


def test_a_second_cockpit_waits_its_turn(sandbox, session):
    be_patient(sandbox)
    first = open_lane(sandbox, lambda *_: '{"from": 1}')
    with first:
        signed_in(sandbox)
        with open_lane(sandbox, lambda *_: '{"from": 2}'):
            assert session.shell("ls") == {"from": 1}
            first.__exit__()
            wait_until(lambda: session.shell("ls") == {"from": 2})


def test_abandoned_pairs_are_replaced(sandbox, session):
    be_patient(sandbox)
    with open_lane(sandbox, lambda *_: '{"from": 1}'):
        signed_in(sandbox)
        claims = [path.with_suffix(".taken") for path in (sandbox.carnet_home / "lane").glob("*.out")]
        for claim in claims:
            claim.touch()
        assert session.shell("ls") == {}
        for claim in claims:
            os.utime(claim, (0, 0))
        wait_until(lambda: not any(claim.exists() for claim in claims))
        assert session.shell("ls") == {"from": 1}


def test_a_listener_is_declined(sandbox, session):
    payload = session.payload("PermissionRequest", **session.tool("ExitPlanMode", plan="Do it."))
    carnet = open_carnet(sandbox.environ)
    assert lane._answer(carnet, ["claude-code", DIALOG_LISTENER], payload, session.environ) is None
    assert not os.path.exists(carnet.home.database)
