"""Installs the real programs that the end-to-end tests drive: `python -m tests.support.programs [NAME…]`."""

import fcntl
import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[2] / ".hosts"
INSTALL_TIMEOUT = 300

# Folder under .hosts: npm package, version.
PACKAGES = {
    "claude-code": ("@anthropic-ai/claude-code", "2.1.358"),
    "opencode": ("opencode-ai", "1.19.5"),
    "opencode-2": ("@opencode/cli", "2.2.5"),
    "codex": ("@openai/codex", "0.177.3"),
    "gemini-cli": ("@google/gemini-cli", "0.72.0"),
    "axe-core": ("axe-core", "4.14.1"),
}


class MissingProgram(Exception):
    """Fails the test that needs the program: a missing host is never a reason to skip."""


def modules(name):
    """The `node_modules` folder that holds one of PACKAGES."""
    if not _is_installed(name):
        raise MissingProgram(f"{name} is not installed. Run: python -m tests.support.programs {name}")
    return FOLDER / name / "node_modules"


def commands(name):
    """The folder to put on PATH for one of PACKAGES."""
    return modules(name) / ".bin"


def system_chromium():
    """None leaves the choice to Playwright, which then takes its own download."""
    return shutil.which("chromium") or shutil.which("google-chrome")


def _is_installed(name):
    stamp = FOLDER / name / "installed"
    return stamp.exists() and stamp.read_text() == "@".join(PACKAGES[name])


def _install_package(name):
    if _is_installed(name):
        return
    package, version = PACKAGES[name]
    folder = FOLDER / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    # The agents' install scripts put their native programs in place, and recent npm runs only the approved ones.
    manifest = {"private": True, "dependencies": {package: version}, "allowScripts": {package: True}}
    (folder / "package.json").write_text(json.dumps(manifest))
    _run("npm", "install", "--ignore-scripts=false", "--no-package-lock", "--no-audit", "--no-fund", cwd=folder)
    (folder / "installed").write_text(f"{package}@{version}")


def _install_tmux():
    if not shutil.which("tmux") and not _apt_install("tmux"):
        raise MissingProgram("The tests need tmux. Install it: `sudo apt install tmux` or `brew install tmux`.")


def _install_chromium():
    if not system_chromium() and not _apt_install("chromium"):
        _run(sys.executable, "-m", "playwright", "install", "chromium")


def _apt_install(package):
    """Whether the command of that name is there afterwards."""
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        return False
    apt = ("apt-get", "-qq", "-o", "DPkg::Lock::Timeout=60")
    _run(*apt, "update", check=False)  # One dead source fails the update and leaves the others usable.
    _run(*apt, "install", "-y", "--no-install-recommends", package, check=False)
    return shutil.which(package) is not None


def _run(*command, cwd=None, check=True):
    print(" ".join(command), f"({cwd.name})" if cwd else "", flush=True)
    environ = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    try:
        subprocess.run(command, cwd=cwd, env=environ, stdin=subprocess.DEVNULL, timeout=INSTALL_TIMEOUT, check=check)
    except (OSError, subprocess.SubprocessError) as error:
        raise MissingProgram(f"Could not install what the tests need: {error}") from error


@contextmanager
def _one_installer_at_a_time():
    FOLDER.mkdir(exist_ok=True)
    with (FOLDER / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Bounded: each step of the holder has a time limit.
        yield


def install(names):
    tools = {"tmux": _install_tmux, "chromium": _install_chromium}
    with _one_installer_at_a_time():
        for name in names or (*tools, *PACKAGES):
            if name in tools:
                tools[name]()
            else:
                _install_package(name)


if __name__ == "__main__":
    try:
        install(sys.argv[1:])
    except MissingProgram as error:
        sys.exit(str(error))
