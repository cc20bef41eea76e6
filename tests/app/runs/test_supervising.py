"""Real supervisors and processes, with a shell script in the place of Claude Code."""

import json
import os
import signal
import sys
from pathlib import Path

import pytest

from carnet.app.runs import launching
from carnet.ledger import noting
from carnet.runs.launch import Launch
from carnet.sessions.processes import look_up
from carnet.store.runs import Runs
from carnet.wiring import open_carnet
from tests.support.sandbox import open_sandbox
from tests.support.waiting import wait_until
from tests.support.world import HUMAN

FAKE_CLAUDE = r"""#!/bin/sh
export CLAUDE_CODE_SESSION_ATTENDED=0 CLAUDE_PID=$$
hook() {
  printf '{"session_id": "s%s", "cwd": "%s", "prompt": "Go", "last_assistant_message": "%s"}' \
    "$CARNET_RUN" "$PWD" "$2" | "$CARNET_HOME/libexec/hook" claude-code "$1" >/dev/null
}
note() { echo "$@" >> "$HOME/notes"; }
. "$HOME/script"
"""
# Children that ignore SIGTERM, leave the group, and lose their parent.
SPREAD = """
hook SessionStart
(trap '' TERM; exec sleep 600) & note $!
("$PYTHON" -c 'import os; os.setsid(); os.execvp("sleep", ["sleep", "600"])' & note $!)
note $$; echo working; exec sleep 600
"""


class Bench:
    def __init__(self, sandbox):
        self.sandbox = sandbox
        sandbox.write("bin/claude", FAKE_CLAUDE).chmod(0o755)
        sandbox.add_to_path(sandbox.home / "bin")
        sandbox.environ["PYTHON"] = sys.executable
        sandbox.carnet("install", "claude-code", "--yes")
        self.carnet = open_carnet(sandbox.environ)

    def queue(self, script, source="human", **how):
        self.sandbox.write("script", script)
        with self.carnet.writing(HUMAN) as work:
            project = str(self.sandbox.project)
            task = noting.add(work, "Fix the build", project)
            launching.enqueue(work, task, Launch(project, "claude-code", **how), source)

    def supervise(self, **constants):
        """In the foreground, with shorter times."""
        code = (
            "from carnet.app.runs import supervising; from carnet.cli.supervisor import main;"
            f"vars(supervising).update({constants!r}); main()"
        )
        self.sandbox.run(sys.executable, "-c", code)

    def run(self, run_id=1):
        with self.carnet.reading() as work:
            return Runs(work.db).get(run_id)

    def wait_for(self, state, run_id=1):
        wait_until(lambda: self.run(run_id).state == state, lambda: f"not {state}: {self.run(run_id)}")

    def notes(self, count):
        path = self.sandbox.home / "notes"
        wait_until(lambda: path.exists() and len(path.read_text().splitlines()) >= count, "the host noted too little")
        return path.read_text().splitlines()


@pytest.fixture
def bench():
    with open_sandbox() as sandbox:
        yield Bench(sandbox)


def test_a_launch_runs_in_its_worktree_and_keeps_a_log(bench):
    sandbox = bench.sandbox
    script = 'hook SessionStart; note "$*"; note "$(git branch --show-current)"; note "$(tail -n 1)"; echo ghp_%s'
    sandbox.write("script", script % ("a1" * 18))
    sandbox.carnet("config", "run_permissions", "edits")
    sandbox.carnet("launch", "Fix the build", "--worktree")
    log = sandbox.carnet("log", "1", "--follow")
    assert (log.stdout, log.stderr) == ("[redacted]\n", "R1 finished\n")
    assert bench.notes(3) == ["--print --permission-mode acceptEdits", "carnet/run-1", "Fix the build"]
    [run] = sandbox.listing("runs")
    assert (run["project"], run["session"]) == (str(sandbox.project), "s1") and Path(run["directory"]).is_dir()


def test_a_worktree_with_nothing_done_in_it_is_removed(bench):
    bench.queue(r"hook SessionStart; hook Stop 'Nothing to do.\ncarnet: answered 1 · 0 open'", worktree=True)
    bench.supervise()
    assert bench.run().state == "nothing_to_do"
    assert not list(bench.sandbox.home.glob("*.worktrees")) and "carnet/" not in bench.sandbox.git("branch")


def test_a_schedule_keeps_only_the_worktrees_that_hold_something(bench):
    bench.sandbox.write("project/.git/info/exclude", "report.html")
    for script in ("", "touch report.html", "git switch --detach; git commit --allow-empty -m Fix"):
        bench.queue(f"{script}\nexit 1", "schedule", worktree=True)
        bench.supervise()
    assert sorted(path.name for path in bench.sandbox.home.glob("*.worktrees/*")) == ["run-2", "run-3"]


def test_a_turn_that_ended_on_an_error_is_a_failure_whatever_the_exit_status(bench):
    bench.queue("hook UserPromptSubmit; hook StopFailure Overloaded; echo Overloaded")
    bench.supervise()
    assert (bench.run().state, bench.run().cause) == ("failed", "Overloaded")


def test_cancelling_leaves_no_process_and_the_next_run_starts(bench):
    bench.sandbox.carnet("config", "max_runs", "1")
    # Only Linux can tie to the run an orphan that has also emptied its environment.
    bare = "(env -i setsid sleep 600 & note $!)" if sys.platform == "linux" else "note $$"
    bench.queue(f'[ "$CARNET_RUN" = 2 ] && {{ echo No such model; exit 3; }}\n{bare}{SPREAD}')
    bench.sandbox.carnet("tick")
    pids = bench.notes(4)
    bench.queue((bench.sandbox.home / "script").read_text())
    assert bench.run(2).state == "queued"

    bench.sandbox.carnet("cancel", "1")
    assert bench.run().state == "cancelled" and not any(look_up(int(pid)) for pid in pids)
    bench.wait_for("failed", 2)
    assert bench.run(2).cause == "No such model"


def test_a_run_outlives_the_run_that_launched_it(bench):
    bench.sandbox.carnet("allow", "run.launch", "--scope", "project")
    launch = 'CLAUDE_CODE_SESSION_ID=s1 "$CARNET_HOME/bin/carnet" launch "Write the docs" --host claude-code'
    bench.queue(f'hook SessionStart; [ "$CARNET_RUN" = 1 ] && {launch}; note "$CARNET_RUN" $$; exec sleep 600')
    bench.sandbox.carnet("tick")
    pids = dict(map(str.split, bench.notes(2)))
    bench.sandbox.carnet("cancel", "1")
    assert not look_up(int(pids["1"])) and look_up(int(pids["2"])) and bench.run(2).state == "running"


def test_a_run_whose_supervisor_died_is_marked_so_and_its_task_is_back(bench):
    bench.queue(SPREAD)
    bench.sandbox.carnet("tick")
    pids, supervisor = bench.notes(3), bench.run().pid
    os.kill(supervisor, signal.SIGKILL)
    wait_until(lambda: look_up(supervisor) is None, "the supervisor lives")
    bench.sandbox.carnet("tick")
    assert bench.run().state == "died" and not any(look_up(int(pid)) for pid in pids)
    assert [(task["state"], task["session"]) for task in bench.sandbox.listing("list")] == [("todo", None)]


@pytest.mark.parametrize(
    ("constants", "cause"),
    [({"MINUTE": 1}, "time limit (1 min)"), ({"FIRST_HOOK_WITHIN": 1}, "none of Carnet's hooks")],
)
def test_a_host_is_stopped_at_its_time_limit_or_if_it_calls_no_hook(bench, constants, cause):
    bench.queue("exec yes", minutes=1)
    bench.supervise(**constants)
    assert bench.run().state == "failed" and cause in bench.run().cause


def test_a_host_whose_hooks_do_not_work_is_not_launched(bench):
    sandbox = bench.sandbox
    assert "`agy` is not on the PATH" in sandbox.carnet("launch", "Go", "--host", "antigravity", check=False).stderr
    sandbox.write("project/.claude/settings.local.json", json.dumps({"disableAllHooks": True}))
    refused = sandbox.carnet("launch", "Go", "--host", "claude-code", check=False)
    assert refused.returncode == 1 and "disableAllHooks" in refused.stderr
    bench.queue("note started")
    bench.supervise()
    assert "hooks do not work" in bench.run().cause and not (sandbox.home / "notes").exists()
