"""The fast lane: a running cockpit answers hooks, so that the launcher need not start Python.

Everything goes through FIFOs in a folder that only the user can enter, so there is no port to reach or take over.
The launcher makes `ID.in` and `ID.out`, and writes ID to `door`. Its request is a series of fields, each ended by NUL
and tagged by its first letter: `a` an argument, `e` a variable, `p` the payload, `.` the end. The reply is `+` and the
answer, or `-` to send the launcher the ordinary way, and then NUL.
"""

from __future__ import annotations

import contextlib
import fcntl
import logging
import os
import select
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from carnet.app.carnet import Carnet
from carnet.app.setup.launcher import BUILD, PACKAGE
from carnet.core.home import Home
from carnet.hook.answering import answer, read_payload


# Takes the arguments, payload and environment of a hook. Gives its stdout, or None to decline.
Engine = Callable[[Sequence[str], bytes, Mapping[str, str]], str | None]

_PATIENCE = 1.0  # Seconds. The launcher waits no longer than this.
_WORKERS = 4
_END = b"\0.\0"
_log = logging.getLogger(__name__)


@contextlib.contextmanager
def serving(carnet: Carnet) -> Iterator[None]:
    """Answers hooks in the background. If it cannot, they take the ordinary way."""
    with Lane(carnet.home, partial(_answer, carnet)):
        yield


def _answer(carnet: Carnet, arguments: Sequence[str], payload: bytes, environ: Mapping[str, str]) -> str | None:
    host, event = arguments
    delivery = carnet.hosts.hooks(host).decode(event, read_payload(payload), environ)
    # A listener must end with its host, and only the hook's own process knows the folder that a payload leaves out.
    if delivery.waits or not os.path.isabs(delivery.source.cwd):
        return None
    reply = answer(arguments, payload, environ, carnet)
    return None if reply.status or reply.stderr else reply.stdout


class Lane:
    def __init__(self, home: Home, engine: Engine) -> None:
        self._folder = Path(home.path("lane"))
        self._sign = self._folder / "cockpit"
        self._engine = engine
        self._code = _code_on_disk()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="lane", daemon=True)

    def __enter__(self) -> None:
        self._thread.start()

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        with contextlib.suppress(OSError), _opened(self._folder / "door", os.O_WRONLY) as door:
            os.write(door, b"\n")
        self._thread.join(2 * _PATIENCE)

    def _run(self) -> None:
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.chmod(0o700)
            with _opened(self._folder, os.O_RDONLY | os.O_NOFOLLOW) as folder:
                while not _locked(folder):  # Another cockpit serves this home.
                    if self._closing.wait(_PATIENCE):
                        return
                self._serve()
        except OSError as error:
            _log.warning("Hooks will take the ordinary way: %s", error)

    def _serve(self) -> None:
        for leftover in self._folder.iterdir():
            leftover.unlink(missing_ok=True)
        os.mkfifo(self._folder / "door", 0o600)
        with _opened(self._folder / "door", os.O_RDWR) as door, ThreadPoolExecutor(_WORKERS, "lane") as pool:
            try:
                while not self._closing.is_set() and self._is_current():
                    self._sign_in()
                    if _ready(door, select.POLLIN, time.monotonic() + _PATIENCE):
                        for call in os.read(door, 1 << 16).split():
                            pool.submit(self._take, os.path.basename(os.fsdecode(call)))
            finally:
                self._sign.unlink(missing_ok=True)

    def _sign_in(self) -> None:
        """A launcher that waited in vain takes the sign down."""
        if not self._sign.exists():
            with contextlib.suppress(OSError):  # On a full disk, try again at the next round.
                draft = self._sign.with_suffix(".draft")
                draft.write_text(f"{os.getpid()} {BUILD}\n")
                draft.replace(self._sign)

    def _is_current(self) -> bool:
        """After an upgrade this process holds the old rules, and must not answer for the new ones."""
        return _code_on_disk() == self._code

    def _take(self, call: str) -> None:
        inward, outward = self._folder / f"{call}.in", self._folder / f"{call}.out"
        try:
            with _opened(outward, os.O_WRONLY) as replies, _opened(inward, os.O_RDWR) as requests:
                stdout = self._decide(_receive(requests))
                _send(replies, b"-\0" if stdout is None else b"+" + stdout.encode() + b"\0")
        except OSError:
            pass  # The launcher has gone, or has given up and taken the ordinary way.
        finally:
            inward.unlink(missing_ok=True)
            outward.unlink(missing_ok=True)

    def _decide(self, request: bytes) -> str | None:
        fields = [(field[:1], field[1:]) for field in request.split(b"\0")]
        arguments = [os.fsdecode(value) for tag, value in fields if tag == b"a"]
        variables = (os.fsdecode(value).partition("=") for tag, value in fields if tag == b"e")
        environ = {name: value for name, _, value in variables}
        if "CARNET_DELIVERY" not in environ or not self._is_current():
            return None
        try:
            return self._engine(arguments, dict(fields)[b"p"], environ)
        except Exception:
            _log.exception("A hook failed on the fast lane, and takes the ordinary way.")
            return None


def _code_on_disk() -> tuple[int, int] | None:
    try:
        found = (PACKAGE / "__init__.py").stat()
    except OSError:
        return None
    return found.st_ino, found.st_mtime_ns


@contextlib.contextmanager
def _opened(path: Path, flags: int) -> Iterator[int]:
    descriptor = os.open(path, flags | os.O_NONBLOCK)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def _locked(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _ready(descriptor: int, event: int, deadline: float) -> bool:
    poller = select.poll()
    poller.register(descriptor, event)
    return bool(poller.poll(max(0.0, deadline - time.monotonic()) * 1000))


def _receive(descriptor: int) -> bytes:
    request, deadline = bytearray(), time.monotonic() + _PATIENCE
    while not request.endswith(_END):
        if not _ready(descriptor, select.POLLIN, deadline):
            raise TimeoutError
        request += os.read(descriptor, 1 << 16)
    return bytes(request)


def _send(descriptor: int, reply: bytes) -> None:
    deadline = time.monotonic() + _PATIENCE
    while reply:
        if not _ready(descriptor, select.POLLOUT, deadline):
            raise TimeoutError
        reply = reply[os.write(descriptor, reply) :]
