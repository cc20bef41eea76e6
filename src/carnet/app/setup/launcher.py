"""The two scripts in Carnet's home: the launcher that every hook calls, and `carnet` for agents."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import carnet
from carnet.core.home import Home
from carnet.store.files import write_atomically

PACKAGE = Path(carnet.__file__).parent
# A launcher hands payloads only to a cockpit that speaks its protocol and runs the code that it would start.
BUILD = f"1:{PACKAGE.resolve()}"


def scripts(home: Home) -> dict[str, bytes]:
    """What each script must hold, by path."""
    return {home.launcher: os.fsencode(_launcher(home)), home.agent_command: os.fsencode(_agent_command(home))}


def outdated_scripts(home: Home) -> list[str]:
    return [
        path
        for path, content in scripts(home).items()
        if not os.access(path, os.R_OK | os.X_OK) or Path(path).read_bytes() != content
    ]


def is_whole(path: str) -> bool:
    """True as well for the launcher of another release, which goes on working after an upgrade."""
    return Path(path).read_bytes().endswith(b'"$answer"\n}\n')


def write_launcher(home: Home) -> None:
    """Writes both scripts if they differ. Hooks that are running keep the copy that they opened."""
    os.makedirs(home.root, mode=0o700, exist_ok=True)
    for path in outdated_scripts(home):
        write_atomically(path, scripts(home)[path], mode=0o700)


def bundle_path(home: Home) -> str:
    return f"{home.launcher}.bundle"


def _launcher(home: Home) -> str:
    bash = shutil.which("bash", path=os.defpath) or shutil.which("bash")
    find = f"import sys; sys.path += {import_path()!r}"
    hurry = f"from carnet.app.setup import bundle; bundle.use({bundle_path(home)!r})"
    run = "from carnet.hook.entry import run; run(sys.argv[1:])"
    values = {
        "SHELL": f"{bash} -p" if bash else "/bin/sh",  # With -p, bash takes no code from the environment.
        "PYTHON": shlex.quote(_python()),
        "PACKAGES": shlex.quote(str(PACKAGE.parent)),
        "QUICK": shlex.quote(f"{find}; {hurry}; {run}"),
        "PLAIN": shlex.quote(f"{find}; {run}"),
        "BUILD": shlex.quote(BUILD),
        "HOME": shlex.quote(home.root),
    }
    template = Path(__file__).with_name("hook.sh").read_text(encoding="utf-8")
    return re.sub(r"@([A-Z]+)@", lambda found: values[found[1]], template)


def _agent_command(home: Home) -> str:
    start = (
        f"import sys; sys.path += {import_path()!r}; sys.argv[0] = 'carnet'; "
        "from carnet.__main__ import main; sys.exit(main())"
    )
    return (
        "#!/bin/sh\n"
        "# Runs Carnet on this home, whatever the PATH. `carnet install` rewrites it.\n"
        f'CARNET_HOME={shlex.quote(home.root)} exec {shlex.quote(_python())} -I -c {shlex.quote(start)} "$@"\n'
    )


def _python() -> str:
    """One name for an environment's interpreter, however it was called, and one that outlives a Python upgrade."""
    plain = Path(sys.executable).with_name("python3")
    return str(plain) if plain.exists() and plain.samefile(sys.executable) else sys.executable


def import_path() -> list[str]:
    """What `site` would find, which takes longer to run than a hook's own work."""
    libraries = [folder for folder in sys.path if os.path.basename(folder) in ("site-packages", "dist-packages")]
    return list(dict.fromkeys([str(PACKAGE.parent), *libraries]))
