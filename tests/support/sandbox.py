"""A throwaway account in which real programs run: its own home, environment, git project and network."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.support.network import loopback_only, namespace_of
from tests.support.waiting import DEADLINE

CARNET = str(Path(sys.executable).with_name("carnet"))


class Sandbox:
    """The project is on the branch `feature`, one commit ahead of `main`, which alone is on the remote `origin`.

    `carnet` is not on PATH, as for someone who installed it in a virtual environment.
    """

    def __init__(self, root, namespace):
        self.root = root
        self.home = root / "home"
        self.project = self.home / "project"
        self.remote = root / "remote.git"
        self.carnet_home = self.home / ".carnet"
        self.environ = {
            "HOME": str(self.home),
            "CARNET_HOME": str(self.carnet_home),
            "TMPDIR": str(root / "tmp"),
            "PATH": _system_path(),
            "SHELL": "/bin/bash",
            "LANG": "C.UTF-8",
            "TERM": "xterm-256color",
            "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring",
        }
        self._namespace = namespace
        self._started = []
        (root / "tmp").mkdir()
        self._make_project()

    def add_to_path(self, folder):
        self.environ["PATH"] = f"{folder}{os.pathsep}{self.environ['PATH']}"

    def write(self, path, content):
        """`path` is relative to the home; anything but text is written as JSON."""
        file = self.home / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(content if isinstance(content, str) else json.dumps(content, indent=2))
        return file

    def start(self, *command, stdin="", environ=None, cwd=None):
        """Its streams are files, which nothing can block on: read them with `.stdout` and `.stderr`."""
        started = Started(self.root / f"process-{len(self._started)}", command, stdin)
        started.launch(self.environ | (environ or {}), cwd or self.project)
        self._started.append(started)
        return started

    def run(self, *command, check=True, **options):
        started = self.start(*command, **options).wait()
        assert not check or started.returncode == 0, started
        return started

    def carnet(self, *arguments, **options):
        """The real command, run by the human."""
        return self.run(CARNET, *arguments, **options)

    def listing(self, *arguments):
        """`sandbox.listing("list", "--all")`"""
        return json.loads(self.carnet(*arguments, "--json").stdout)

    def git(self, *arguments, **options):
        return self.run("git", *arguments, **options).stdout.strip()

    def pushes(self):
        """The branches that the remote has received during the test, one entry per push."""
        return (self.remote / "pushes").read_text().split()

    def processes(self):
        """What still runs of all that was started here, daemons included."""
        running = {started.pid for started in self._started if started.returncode is None}
        found = set()
        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                if process.pid != os.getpid() and (process.pid in running or self._holds(process)):
                    found |= {process, *process.children(recursive=True)}
        return found

    def running(self, matches):
        """Those of its processes whose command line `matches` accepts."""
        found = []
        for process in self.processes():
            with suppress(psutil.Error):
                if (argv := process.cmdline()) and matches(argv):
                    found.append(process)
        return found

    def close(self):
        for _ in range(3):  # One may start another between the listing and its end.
            for process in self.processes():
                with suppress(psutil.Error):
                    process.kill()
        for started in self._started:
            started.wait()

    def _holds(self, process):
        if self._namespace:
            return namespace_of(process.pid) == self._namespace
        return Path(process.cwd()).is_relative_to(self.root)

    def _make_project(self):
        self.project.mkdir(parents=True)
        self.write(".gitconfig", "[user]\nname = dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n")
        script = """
            git init -q --bare "$0" && git init -q && git remote add origin "$0"
            git commit -q --allow-empty -m Start && git push -q origin main
            git switch -q -c feature && git commit -q --allow-empty -m 'Add the feature'
        """
        self.run("sh", "-ec", script, self.remote)
        self.write(self.remote / "pushes", "")
        self.write(self.remote / "hooks/update", '#!/bin/sh\necho "${1#refs/heads/}" >> pushes\n').chmod(0o755)


class Started:
    """A process of the sandbox."""

    def __init__(self, folder, command, stdin):
        folder.mkdir()
        (folder / "stdin").write_text(stdin)
        self._folder = folder
        self._command = [str(word) for word in command]

    def launch(self, environ, cwd):
        with (
            (self._folder / "stdin").open() as stdin,
            (self._folder / "stdout").open("w") as stdout,
            (self._folder / "stderr").open("w") as stderr,
        ):
            self._process = subprocess.Popen(
                self._command, stdin=stdin, stdout=stdout, stderr=stderr, env=environ, cwd=cwd, start_new_session=True
            )
        self.pid = self._process.pid

    def wait(self, timeout=DEADLINE):
        try:
            self._process.wait(timeout)
        except subprocess.TimeoutExpired:
            raise AssertionError(f"Still running after {timeout} s: {self}") from None
        return self

    @property
    def returncode(self):
        return self._process.poll()

    @property
    def stdout(self):
        return (self._folder / "stdout").read_text(errors="replace")

    @property
    def stderr(self):
        return (self._folder / "stderr").read_text(errors="replace")

    def __repr__(self):
        return f"{self._command}: status {self.returncode}\n{self.stdout}\n{self.stderr}"


@contextmanager
def open_sandbox():
    root = Path(tempfile.mkdtemp(prefix="carnet-")).resolve()  # Short, as the path of a socket must be.
    try:
        with loopback_only() as namespace:
            sandbox = Sandbox(root, namespace)
            try:
                yield sandbox
            finally:
                sandbox.close()
    finally:
        shutil.rmtree(root, ignore_errors=True)


def _system_path():
    tools = [str(Path(found).parent) for name in ("node", "git", "tmux") if (found := shutil.which(name))]
    return os.pathsep.join(dict.fromkeys([*tools, "/usr/bin", "/bin"]))
