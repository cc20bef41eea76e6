"""Prints, as Markdown, the tables of docs/performance.md."""

import argparse
import os
import platform
import re
import shlex
import subprocess
import time
import urllib.request
from contextlib import ExitStack

import psutil

from benchmarks.accounts import Account
from benchmarks.timing import Scales, Stopwatch
from tests.support.hooked import start_cockpit
from tests.support.programs import FOLDER, INSTALL_TIMEOUT
from tests.support.sandbox import CARNET, open_sandbox
from tests.support.waiting import DEADLINE

REFERENCE, REFERENCE_VERSION = "cc-safety-net", "2.4.5"
PLAIN = "git status --short"
COMPOUND = "cd src && grep -rn TODO . | sort | head -20 > /tmp/todo.txt; echo $(git rev-parse HEAD)"
# Each hook, with the share of the reference's time that it may take when no cockpit runs.
HOOKS = {"message": 0.6, "file tool": 0.6, "plain command": 0.6, "compound command": 0.9, "after a tool": 0.6}
HOOKS |= {"stop": 0.6}
WITH_COCKPIT = 0.15
# Name: tasks, megabytes of transcript.
ACCOUNTS = {"base": (10_000, 1), "cockpit": (10_000, 1), "many tasks": (100_000, 1), "long transcript": (10_000, 100)}
IDLE_SECONDS = 15


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--samples", type=int, default=30)
    samples = max(2, parser.parse_args().samples)
    reference = install_reference()
    with ExitStack() as stack:
        accounts = {name: Account(stack.enter_context(open_sandbox()), *size) for name, size in ACCOUNTS.items()}
        cockpit = start_cockpit(accounts["cockpit"].sandbox)
        browser = signed_in(cockpit)
        watch, scales = Stopwatch(), Scales()
        sample(Stopwatch(), accounts, reference, browser)  # Warms the caches.
        for _ in range(samples):
            sample(watch, accounts, reference, browser)
        play_turn(scales, "many tasks", accounts["many tasks"])
        print(f"{os.cpu_count()} cores, {platform.system()}, Python {platform.python_version()}, ", end="")
        print(f"load {os.getloadavg()[0]:.1f}; medians of {samples} interleaved samples, in milliseconds.")
        report_hooks(watch)
        report_scale(watch, scales)
        report_commands(watch)
        report_idle(psutil.Process(cockpit.pid))


def install_reference():
    """Returns its hook command, which is only ever timed, in a throwaway home."""
    folder = FOLDER / f"{REFERENCE}-{REFERENCE_VERSION}"
    program = folder / "node_modules/.bin" / REFERENCE
    if not program.exists():
        npm = ["npm", "install", "--silent", "--ignore-scripts", "--no-audit", "--prefix", folder]
        subprocess.run([*npm, f"{REFERENCE}@{REFERENCE_VERSION}"], check=True, timeout=INSTALL_TIMEOUT)
    return shlex.join([str(program), "hook", "--coding-cli"])


def signed_in(cockpit):
    """Returns a function that fetches a page."""
    url = re.search(r"(http://[^/\s]+)\S*", cockpit.stdout)
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())
    opener.open(url[0], timeout=DEADLINE).read()
    return lambda path: opener.open(url[1] + path, timeout=DEADLINE).read()


def sample(watch, accounts, reference, browser):
    """One of everything, so that a change in the machine's load weighs on all alike."""
    session = accounts["base"].session
    for name, account in accounts.items():
        payload = session.payload("PreToolUse", **session.tool("Bash", command=PLAIN))
        watch.run(REFERENCE, reference, payload, session.environ, session.sandbox.project)
        play_turn(watch, name, account)
    for name in ("base", "many tasks"):
        run_commands(watch, name, accounts[name])
    with watch.timing("board"):
        browser("/board")


def play_turn(meter, name, account):
    session, sandbox = account.session, account.sandbox

    def call(hook, event, **fields):
        payload = session.payload(event, **fields)
        return meter.run((name, hook), session.command(event), payload, session.environ, sandbox.project)

    request = "Make the totals of the monthly report match the invoices, and add a test."
    session.begin_turn()
    reminder = call("message", "UserPromptSubmit", prompt=request)
    session.log_prompt(request)
    assert reminder is None or f"#{account.last_task()}" in reminder, "a broken hook would be quick"
    edit = session.tool("Edit", file_path=str(sandbox.project / "report.py"), old_string="net", new_string="gross")
    call("file tool", "PreToolUse", **edit)
    call("compound command", "PreToolUse", **session.tool("Bash", command=COMPOUND))
    plain = session.tool("Bash", command=PLAIN)
    call("plain command", "PreToolUse", **plain)
    call("after a tool", "PostToolUse", **plain, tool_response={"stdout": " M report.py"})
    answer = f"The totals now match.\n\ncarnet: done {account.last_task()} · 0 open"
    assert "block" not in (call("stop", "Stop", last_assistant_message=answer, stop_hook_active=False) or "")


def run_commands(watch, name, account):
    sandbox = account.sandbox
    sandbox.carnet("add", "Check the totals.")
    for verb, arguments in {"list": "", "done": account.last_task(), "recall": "invoices totals"}.items():
        watch.run((name, verb), f"{shlex.quote(CARNET)} {verb} {arguments}", b"", sandbox.environ, sandbox.project)


def report_hooks(watch):
    def row(title, label, target):
        ratio = watch.wall(label) / watch.wall(REFERENCE)
        times = (f"{measure(label):.1f}" for measure in (watch.wall, watch.slow, watch.cpu))
        return title, *times, f"{ratio:.2f}×", against(ratio, target, "×") if target else ""

    table(
        ("Hook, on 10,000 tasks", "Time", "Ninth decile", "CPU", "Ratio", "Target"),
        row(f"{REFERENCE} {REFERENCE_VERSION}, plain command", REFERENCE, None),
        *(row(hook, ("base", hook), target) for hook, target in HOOKS.items()),
        *(row(f"{hook}, cockpit running", ("cockpit", hook), WITH_COCKPIT) for hook in HOOKS),
    )


def report_scale(watch, scales):
    def row(hook):
        ratios = (watch.wall((name, hook)) / watch.wall(("base", hook)) for name in ("many tasks", "long transcript"))
        megabytes = scales.megabytes["many tasks", hook]
        return hook, *(f"{ratio - 1:+.0%}" for ratio in ratios), f"{megabytes:.0f} MB"

    table(("Hook", "100,000 tasks (under +20%)", "100 MB transcript (under +20%)", "Memory (40 MB)"), *map(row, HOOKS))


def report_commands(watch):
    def row(verb, target):
        small, large = watch.wall(("base", verb)), watch.wall(("many tasks", verb))
        verdict = against(small, target, " ms") if target else ""
        return f"`carnet {verb}`", f"{small:.0f}", f"{watch.cpu(('base', verb)):.0f}", verdict, f"{large:.0f}"

    board = ("the board's page", f"{watch.wall('board'):.0f}", "", against(watch.wall("board"), 150, " ms"), "")
    headings = ("On 10,000 tasks", "Time", "CPU", "Target", "On 100,000")
    table(headings, row("list", 150), row("done", 150), row("recall", None), board)


def report_idle(cockpit):
    cockpit.cpu_percent()
    time.sleep(IDLE_SECONDS)
    cpu, megabytes = cockpit.cpu_percent(), cockpit.memory_info().rss / 2**20
    table(
        ("Idle cockpit", "Measured", "Target"),
        ("memory", f"{megabytes:.0f} MB", against(megabytes, 120, " MB")),
        (f"CPU over {IDLE_SECONDS} s", f"{cpu:.1f}%", against(cpu, 1, "%")),
    )


def against(value, target, unit):
    return f"{target}{unit}: " + ("met" if value <= target else f"missed by {value / target - 1:.0%}")


def table(headings, *rows):
    print()
    for cells in (headings, ["---"] * len(headings), *rows):
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
