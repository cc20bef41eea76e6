"""An account in a temporary folder, for the tests of installers."""

from pathlib import Path

from carnet.core.home import Home
from carnet.core.installing import Site


def make_site(folder):
    return Site(Home(str(folder / "Carnet's home")), str(folder), {"PATH": "/usr/bin:/bin"}, str(folder / "project"))


def apply(changes):
    for change in changes:
        path = Path(change.path)
        if change.after is None:
            path.unlink()
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(change.after)
