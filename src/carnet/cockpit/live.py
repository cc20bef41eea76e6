"""The work that goes on beside requests: watching the history, the timers, and the fast lane for hooks."""

from __future__ import annotations

import atexit
import logging
import os
import threading
import time
from contextlib import ExitStack

from carnet.app import ticking
from carnet.app.carnet import Carnet
from carnet.core.errors import StoreUnavailable
from carnet.core.home import Home
from carnet.hook import lane
from carnet.store.database import Database, open_database
from carnet.store.history import History

# In seconds.
WATCH_EVERY = 0.2
TICK_EVERY = 30
TICK_AFTER_CHANGE = 1
REOPEN_EVERY = 10  # A store that was replaced on disk is seen only through a new connection.
_log = logging.getLogger(__name__)


def mark_of(db: Database, home: Home) -> str:
    """Differs whenever a page may have to change."""
    try:
        settings_changed = os.stat(home.settings).st_mtime_ns
    except OSError:
        settings_changed = 0
    return f"{History(db).latest_id()}-{settings_changed}"


class Background:
    """Without `daemon` it only watches: no timer fires and no hook is answered."""

    def __init__(self, carnet: Carnet, *, daemon: bool) -> None:
        self.mark = ""
        self.stopping = threading.Event()
        self._carnet = carnet
        self._daemon = daemon
        self._moved = threading.Event()
        self._started = False
        self._running = ExitStack()

    def start(self) -> None:
        if self._started:
            return
        self._started = True
        atexit.register(self.stop)
        for job in (self._watch, self._tick) if self._daemon else (self._watch,):
            thread = threading.Thread(target=job, name=job.__name__, daemon=True)
            thread.start()
            self._running.callback(thread.join, 1)
        if self._daemon:
            self._running.enter_context(lane.serving(self._carnet))

    def stop(self) -> None:
        atexit.unregister(self.stop)
        self.stopping.set()
        self._moved.set()
        self._running.close()

    def _watch(self) -> None:
        while not self.stopping.is_set():
            try:
                self._watch_for(REOPEN_EVERY)
            except StoreUnavailable:
                self.stopping.wait(1)

    def _watch_for(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        with open_database(self._carnet.home, patience=1) as db:
            while time.monotonic() < until:
                if (mark := mark_of(db, self._carnet.home)) != self.mark:
                    self.mark = mark
                    self._moved.set()
                if self.stopping.wait(WATCH_EVERY):
                    return

    def _tick(self) -> None:
        last_failure = ""
        while not self.stopping.is_set():
            self._moved.clear()
            try:
                ticking.tick(self._carnet)
                last_failure = ""
            except Exception as failure:
                if repr(failure) != last_failure:
                    _log.exception("The periodic work failed. It will be tried again.")
                last_failure = repr(failure)
            if not self.stopping.is_set() and self._moved.wait(TICK_EVERY):
                self.stopping.wait(TICK_AFTER_CHANGE)
