"""Runs a command with secrets in its environment and masked in its output."""

from __future__ import annotations

import os
import resource
import selectors
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import IO, NoReturn, cast

from carnet.vault.masking import Masker

FORWARDED = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGUSR1, signal.SIGUSR2)
# How long output is still read once the command has ended, since a process that it left behind may hold the pipes.
LINGER = 1.0


def run_masked(command: Sequence[str], values: Mapping[str, str], environ: Mapping[str, str]) -> int:
    """The command's status; negative for the signal that ended it. Raises OSError if it cannot start."""
    early: list[int] = []
    for number in FORWARDED:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, lambda received, _: early.append(received))
    # The descriptors that the shell opened, as for `<(…)`, are the command's too.
    with subprocess.Popen(
        command, env={**environ, **values}, stdout=subprocess.PIPE, stderr=subprocess.PIPE, close_fds=False
    ) as child:
        for number in FORWARDED:
            signal.signal(number, lambda received, _: _forward(child, received))
        for received in early:
            child.send_signal(received)
        _relay(child, values)
    return child.returncode


def exit_like(status: int) -> NoReturn:
    if status < 0:
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # A dump of this process would hold the values.
        with suppress(OSError):
            signal.signal(-status, signal.SIG_DFL)
        os.kill(os.getpid(), -status)
    sys.exit(status if status >= 0 else 128 - status)


def _forward(child: subprocess.Popen[bytes], number: int) -> None:
    # A terminal sends its keys' signals to the whole foreground group, the command included.
    with suppress(OSError):
        if number in (signal.SIGINT, signal.SIGQUIT) and os.tcgetpgrp(0) == os.getpgrp():
            return
    child.send_signal(number)


def _relay(child: subprocess.Popen[bytes], values: Mapping[str, str]) -> None:
    with selectors.DefaultSelector() as selector:
        for pipe, out in ((child.stdout, sys.stdout.buffer), (child.stderr, sys.stderr.buffer)):
            selector.register(cast("IO[bytes]", pipe), selectors.EVENT_READ, (pipe, Masker(values), out))
        waited = 0.0
        while selector.get_map() and waited < LINGER:
            started = time.monotonic()
            ready = selector.select(0.1)
            # Only time spent waiting counts: a slow reader of ours must not cut the command's output short.
            waited += time.monotonic() - started if child.poll() is not None else 0
            for key, _ in ready:
                pipe, masker, out = key.data
                chunk = os.read(key.fd, 65536)
                if not _write(out, masker.feed(chunk) if chunk else masker.finish()) or not chunk:
                    selector.unregister(pipe)
                    pipe.close()
        for key in selector.get_map().values():
            _write(key.data[2], key.data[1].finish())


def _write(out: IO[bytes], data: bytes) -> bool:
    """False once our reader has gone; the command then gets its own broken pipe."""
    try:
        out.write(data)
        out.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), out.fileno())
        return False
    return True
