import subprocess
import sys

import pytest

from carnet.core.events import Interrupted, MessageArrived, SessionEnded, SessionStarted
from carnet.sessions import processes


@pytest.fixture
def process():
    with subprocess.Popen(["sleep", "600"], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL) as started:
        yield started
        started.kill()


def owners(world):
    return [task["session"] for task in world.listing("list")]


def test_an_ended_sessions_tasks_are_named_in_the_next_reminder_and_regained_if_unclaimed(world, claude):
    claude.prompt("fix a")
    claude.prompt("fix b")
    claude.send(SessionEnded())
    successor = world.agent("opencode")
    assert "left by an ended session" in successor.prompt("ok").context
    assert len(world.listing("list", "--forgotten")) == 2
    successor.cli("start", 1)
    claude.send(SessionStarted("resume"))
    assert owners(world) == [successor.source.session, claude.source.session]


def test_a_live_process_keeps_its_tasks_however_long_it_slept(world, process):
    agent = world.agent(pid=process.pid)
    agent.prompt("fix a")
    world.clock.advance(days=9)
    assert owners(world) == [agent.source.session]
    process.kill()
    process.wait(60)
    assert owners(world) == [None]


def test_an_unknown_process_is_dead_after_a_silent_day(world, claude):
    claude.prompt("fix a")
    world.clock.advance(hours=23)
    assert owners(world) == [claude.source.session]
    world.clock.advance(hours=2)
    assert owners(world) == [None]


def test_clearing_frees_the_tasks_but_a_second_session_of_one_process_does_not(world, process):
    first = world.agent(pid=process.pid)
    first.prompt("fix a")
    world.agent(pid=process.pid).send(SessionStarted("startup"))
    assert owners(world) == [first.source.session]
    assert "#1" in world.agent(pid=process.pid).send(SessionStarted("clear")).context
    assert owners(world) == [None]


def test_a_script_that_resumes_a_live_session_does_not_end_it(world, process):
    agent = world.agent(pid=process.pid)
    agent.prompt("fix a")
    agent.send(SessionStarted("resume"), SessionEnded(), headless=True, pid=1)
    assert owners(world) == [agent.source.session]
    assert not agent.session.headless


def test_a_task_reopened_after_its_session_ended_is_unowned(world, claude):
    claude.prompt("fix a")
    claude.stop("carnet: done 1 · 0 open")
    claude.send(SessionEnded())
    world.cli("reopen", 1)
    assert owners(world) == [None]


def test_worktrees_share_their_project(world):
    world.git("init", "-q")
    world.git("commit", "-q", "--allow-empty", "-m", "start")
    world.git("worktree", "add", "-q", "../tree", "-b", "other")
    world.agent(cwd=str(world.user_home / "tree")).prompt("fix a")
    assert [task["project"] for task in world.listing("list")] == [str(world.project)]


def test_reassigning_tells_both_sessions(world, claude):
    other = world.agent("opencode")
    other.prompt("ok")
    claude.prompt("fix a")
    world.cli("assign", 1, other.source.session)
    assert "taken from you" in claude.prompt("ok").context
    assert "assigned to you" in other.prompt("ok").context
    assert world.task(1).host == "opencode"


@pytest.mark.parametrize("late", [(), (Interrupted(),)])
def test_a_late_event_does_not_revive_a_session(world, claude, late):
    claude.prompt("fix a")
    claude.send(SessionEnded())
    claude.send(*late)
    assert owners(world) == [None]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has pid namespaces.")
def test_a_sandbox_that_hides_processes_frees_no_task(world, process, monkeypatch):
    agent = world.agent(pid=process.pid)
    agent.prompt("fix a")
    monkeypatch.setattr(processes, "_namespace", lambda: "another")
    assert owners(world) == [agent.source.session]


def test_a_request_whose_session_is_unknown_is_kept_unowned(world, claude):
    claude.send(MessageArrived("fix a", "unverified"), session="")
    assert owners(world) == [None]
    assert "fix a" in claude.prompt("ok").context


def test_a_session_first_seen_without_a_directory_learns_its_project(world, claude):
    claude.send(SessionStarted(), cwd="")
    claude.prompt("fix a")
    assert world.task(1).project == str(world.project)
