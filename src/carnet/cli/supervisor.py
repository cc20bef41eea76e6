"""The process that carries one run. Carnet starts it by itself; it is no verb."""

from __future__ import annotations

import signal
import threading

from carnet.app.runs.supervising import supervise
from carnet.runs.processes import adopt_orphans
from carnet.wiring import open_carnet


def main() -> None:
    interrupted = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT):
        signal.signal(number, lambda *_: interrupted.set())
    adopt_orphans()
    supervise(open_carnet().replace(patience=60), interrupted)


if __name__ == "__main__":
    main()
