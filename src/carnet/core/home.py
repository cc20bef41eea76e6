"""Where Carnet keeps its files."""

from __future__ import annotations

import os
from collections.abc import Mapping

from carnet.core.record import Record


class Home(Record):
    """One folder, private to the user and outside any checkout."""

    root: str

    def path(self, *parts: str) -> str:
        return os.path.join(self.root, *parts)

    @property
    def database(self) -> str:
        return self.path("carnet.db")

    @property
    def settings(self) -> str:
        return self.path("settings.toml")

    @property
    def spool(self) -> str:
        return self.path("spool")

    @property
    def last_failure(self) -> str:
        """Where in the code a hook last failed."""
        return self.path("last-failure.log")

    @property
    def launcher(self) -> str:
        """What every installed hook calls. Hosts trust hooks by their text, so this path never changes."""
        return self.path("libexec", "hook")

    @property
    def agent_command(self) -> str:
        """Runs `carnet` on this home, for an agent whose PATH lacks it."""
        return self.path("bin", "carnet")


def find_home(environ: Mapping[str, str]) -> Home:
    if chosen := environ.get("CARNET_HOME"):
        return Home(os.path.abspath(os.path.expanduser(chosen)))
    import platformdirs  # Slow to import, and the launcher always sets CARNET_HOME.

    return Home(platformdirs.user_data_dir("carnet"))
