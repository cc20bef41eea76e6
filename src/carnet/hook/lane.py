"""The fast lane: a running cockpit answers hooks, so that the launcher need not start Python.

Everything goes through FIFOs in a folder that only the user can enter, so there is no port to reach or take over.
The launcher claims a spare pair `NAME.in` and `NAME.out` by creating `NAME.taken`, and writes NAME to `door`. A pair
serves once. The request is a series of fields, each ended by NUL and tagged by its first letter: `a` an argument,
`e` a variable, `p` the payload, `.` the end. The reply is one line: `-` sends the launcher the ordinary way, and
`+` says that the answer is in `NAME.taken`, ended by NUL. Bash reads a file in blocks, but a FIFO byte by byte.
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
from carnet.core.errors import StoreUnavailable
from carnet.core.home import Home
from carnet.core.times import MINUTE
from carnet.hook.answering import answer, read_payload
from carnet.store.database import open_database

# Takes the arguments, payload and environment of a hook. Gives its stdout, or None to decline.
Engine = Callable[[Sequence[str], bytes, Mapping[str, str]], str | None]

_ROUND = 1.0  # Seconds between two looks at the sign, and at the code on disk.
_PATIENCE = 5.0  # Seconds for a request to arrive whole.
_WORKERS = 4
_SPARE_PAIRS = 32
_READY_ROUNDS = 10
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
        self._home = home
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
        self._thread.join(_PATIENCE)

    def _run(self) -> None:
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._folder.chmod(0o700)
            with _opened(self._folder, os.O_RDONLY | os.O_NOFOLLOW) as folder:
                while not _locked(folder):  # Another cockpit serves this home.
                    if self._closing.wait(_ROUND):
                        return
                self._serve()
        except OSError as error:
            _log.warning("Hooks will take the ordinary way: %s", error)

    def _serve(self) -> None:
        for leftover in self._folder.iterdir():
            leftover.unlink(missing_ok=True)
        os.mkfifo(self._folder / "door", 0o600)
        for _ in range(_SPARE_PAIRS):
            self._add_pair()
        with _opened(self._folder / "door", os.O_RDWR) as door, ThreadPoolExecutor(_WORKERS, "lane") as pool:
            try:
                while self._is_open():
                    if self._take_calls(door, pool):
                        self._stay_ready(door, pool)
                    self._replace_abandoned()
            finally:
                self._sign.unlink(missing_ok=True)

    def _stay_ready(self, door: int, pool: ThreadPoolExecutor) -> None:
        """Closing the store's last connection waits for the disk. While hooks come, none of theirs is the last."""
        with contextlib.suppress(StoreUnavailable), open_database(self._home, patience=0):
            quiet_rounds = 0
            while self._is_open() and quiet_rounds < _READY_ROUNDS:
                quiet_rounds = 0 if self._take_calls(door, pool) else quiet_rounds + 1

    def _take_calls(self, door: int, pool: ThreadPoolExecutor) -> bool:
        """One round: whether any came."""
        self._sign_in()
        calls = os.read(door, 1 << 16).split() if _readable(door, time.monotonic() + _ROUND) else []
        for call in calls:
            pool.submit(self._take, os.path.basename(os.fsdecode(call)))
        return bool(calls)

    def _is_open(self) -> bool:
        return not self._closing.is_set() and self._is_current()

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
                os.write(replies, b"+\n" if stdout is not None and self._leave_answer(call, stdout) else b"-\n")
        except OSError:
            pass  # The launcher has gone, or has given up and taken the ordinary way.
        self._replace_pair(call)

    def _leave_answer(self, call: str, stdout: str) -> bool:
        try:
            with (self._folder / f"{call}.taken").open("r+b") as file:
                file.write(stdout.encode("utf-8", "replace") + b"\0")
        except OSError:
            return False
        return True

    def _add_pair(self) -> None:
        name = os.urandom(8).hex()
        for suffix in (".in", ".out"):
            os.mkfifo(self._folder / f"{name}{suffix}", 0o600)

    def _replace_pair(self, call: str) -> None:
        with contextlib.suppress(OSError):
            if (self._folder / f"{call}.out").exists():
                self._add_pair()
        # The claim goes last, so that nobody can claim the used pair.
        for suffix in (".out", ".in", ".taken"):
            (self._folder / f"{call}{suffix}").unlink(missing_ok=True)

    def _replace_abandoned(self) -> None:
        """The pairs of launchers that were killed before they knocked."""
        for claim in self._folder.glob("*.taken"):
            with contextlib.suppress(FileNotFoundError):
                if time.time() - claim.stat().st_mtime > MINUTE:
                    self._replace_pair(claim.stem)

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


def _readable(descriptor: int, deadline: float) -> bool:
    poller = select.poll()
    poller.register(descriptor, select.POLLIN)
    return bool(poller.poll(max(0.0, deadline - time.monotonic()) * 1000))


def _receive(descriptor: int) -> bytes:
    request, deadline = bytearray(), time.monotonic() + _PATIENCE
    while not request.endswith(_END):
        if not _readable(descriptor, deadline):
            raise TimeoutError
        request += os.read(descriptor, 1 << 16)
    return bytes(request)
