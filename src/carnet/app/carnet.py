"""The product as front doors hold it: a home, a clock and the adapters, from which each transaction starts."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING

from carnet.core.errors import BadFile
from carnet.core.home import Home
from carnet.core.record import Record
from carnet.core.settings import Settings
from carnet.language.translation import use_language
from carnet.sessions.work import SYSTEM, Actor, Work
from carnet.store.database import open_database
from carnet.store.settings_file import load_settings

if TYPE_CHECKING:
    from carnet.core.hosts import Hosts


class Carnet(Record):
    """Safe to share between threads: each transaction has its own connection. Never open one inside another."""

    home: Home
    hosts: Hosts
    environ: Mapping[str, str]
    clock: Callable[[], float]
    patience: float = 10  # Seconds to wait for the store's lock.

    def settings(self) -> Settings:
        """The defaults where the file is broken, so that a typo stops nothing; `settings_trouble` tells."""
        try:
            return load_settings(self.home)
        except BadFile:
            return Settings()

    def settings_trouble(self) -> str | None:
        try:
            load_settings(self.home)
        except BadFile as error:
            return str(error)
        return None

    def writing(self, actor: Actor = SYSTEM) -> AbstractContextManager[Work]:
        return self._transaction(actor, write=True)

    def reading(self, actor: Actor = SYSTEM) -> AbstractContextManager[Work]:
        return self._transaction(actor, write=False)

    @contextmanager
    def _transaction(self, actor: Actor, *, write: bool) -> Iterator[Work]:
        settings = self.settings()
        use_language(settings.language, self.environ)
        with open_database(self.home, self.patience) as db, db.transaction(write=write):
            yield Work(db, self.clock(), actor, settings, self.home, self.hosts)
