"""The process that a hook starts. It loads no more than the event needs."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Sequence


def main(arguments: Sequence[str]) -> int:
    # The process is short, and collecting while modules load costs several milliseconds.
    gc.disable()
    from carnet.hook.answering import answer

    payload = b"" if sys.stdin is None or sys.stdin.isatty() else sys.stdin.buffer.read()
    given = answer(arguments, payload, os.environ)
    for stream, text in ((sys.stdout, given.stdout), (sys.stderr, given.stderr)):
        stream.buffer.write(text.encode("utf-8", "replace"))
        stream.flush()
    return given.status


def run(arguments: Sequence[str]) -> None:
    """Ends the process. The store is closed and the answer flushed, so Python need not take itself apart."""
    os._exit(main(arguments))
