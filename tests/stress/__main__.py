"""Runs every fault at full size, then fuzzes each reader for a bounded time. Exits with 1 on any finding."""

import argparse
import itertools
import random
import sys
import tempfile
import time
from pathlib import Path

from tests.stress.faults import CROWD, FAULTS, full_disk, own_mounts
from tests.stress.fuzzing import READERS, fuzz
from tests.stress.trial import open_trial


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="*", help="names of faults or readers; all by default")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--sessions", type=int, default=CROWD // 4, help=f"under each fault; a crowd is {CROWD}")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", type=float, default=15, help="of fuzzing for each reader")
    options = parser.parse_args()
    runs = {
        step.__name__: (step, run_fuzzing if step in READERS else run_fault) for step in (*FAULTS, full_disk, *READERS)
    }
    if not set(options.only) <= set(runs):
        parser.error(f"choose among: {', '.join(runs)}")
    print(f"Seed {options.seed}")
    failed = False
    for name in options.only or runs:
        step, run = runs[name]
        summary, findings = run(step, options)
        print(f"{name:16} {'FAILED' if findings else 'ok':6} {summary}", *findings, sep="\n    ", flush=True)
        failed |= bool(findings)
    sys.exit(failed)


def run_fault(fault, options):
    if fault is full_disk and not own_mounts():
        return "NOT RUN: mounting a disk needs root, on Linux", []
    with open_trial(options.seed, options.sessions, options.rounds) as trial:
        fault(trial)
        findings = trial.verdict()
    counts = f"{len(trial.acknowledged)} of {len(trial.sent)} messages acknowledged"
    return f"{counts}, {len(trial.denied)} risky calls denied", findings


def run_fuzzing(reader, options):
    first, end = options.seed * 10**6, time.monotonic() + options.seconds
    seeds = itertools.count(first)
    with tempfile.TemporaryDirectory() as folder:
        findings = fuzz(reader, itertools.takewhile(lambda _: time.monotonic() < end, seeds), Path(folder))
    return f"{next(seeds) - first - 1} inputs", findings


if __name__ == "__main__":
    main()
