"""Whole-process time and memory."""

import resource
import statistics
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import contextmanager

from tests.support.waiting import DEADLINE

# A child's peak memory starts at its parent's, so a small Python stands between.
_PEAK = """
import os, sys
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
print(os.wait4(os.posix_spawn("/bin/sh", ["sh", "-c", sys.argv[1]], os.environ, file_actions=quiet), 0)[2].ru_maxrss)
"""


class Stopwatch:
    """Samples by label, in milliseconds."""

    def __init__(self):
        self._wall, self._cpu = defaultdict(list), defaultdict(list)

    @contextmanager
    def timing(self, label):
        cpu, start = _children_cpu(), time.perf_counter()
        yield
        self._wall[label].append(1000 * (time.perf_counter() - start))
        self._cpu[label].append(1000 * (_children_cpu() - cpu))

    def run(self, label, line, payload, environ, cwd):
        """Returns what the shell command printed."""
        # No timeout here: with one, subprocess polls for the exit, in steps longer than a fast hook.
        with self.timing(label):
            ran = subprocess.run(["/bin/sh", "-c", line], input=payload, env=environ, cwd=cwd, capture_output=True)
        ran.check_returncode()
        return ran.stdout.decode()

    def wall(self, label):
        return statistics.median(self._wall[label])

    def slow(self, label):
        """The ninth decile."""
        return statistics.quantiles(self._wall[label], n=10, method="inclusive")[-1]

    def cpu(self, label):
        return statistics.median(self._cpu[label])


class Scales:
    """Takes a Stopwatch's place to weigh commands instead."""

    def __init__(self):
        self.megabytes = {}

    def run(self, label, line, payload, environ, cwd):
        argv = [sys.executable, "-IS", "-c", _PEAK, line]
        ran = subprocess.run(argv, input=payload, env=environ, cwd=cwd, capture_output=True, timeout=DEADLINE)
        self.megabytes[label] = int(ran.stdout) / (2**20 if sys.platform == "darwin" else 2**10)


def _children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
