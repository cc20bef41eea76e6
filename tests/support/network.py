"""A network with nothing but loopback, so that a real agent under test can reach no other machine."""

import ctypes
import fcntl
import os
import socket
import struct
import sys
from contextlib import contextmanager

_CLONE_NEWNET = 0x40000000
_SIOCSIFFLAGS = 0x8914
_IFF_UP = 1
_OWN = "/proc/thread-self/ns/net"


@contextmanager
def loopback_only():
    """Moves this thread, with the threads and processes that it starts, into a new network namespace.

    Yields the namespace's name, or None where the system refuses: it takes Linux and root.
    """
    if sys.platform != "linux":
        yield None
        return
    libc = ctypes.CDLL(None, use_errno=True)
    with open(_OWN, "rb") as outside:
        if libc.unshare(_CLONE_NEWNET) != 0:
            yield None
            return
        try:
            with socket.socket() as control:
                fcntl.ioctl(control, _SIOCSIFFLAGS, struct.pack("16sh22x", b"lo", _IFF_UP))
            yield os.readlink(_OWN)
        finally:
            if libc.setns(outside.fileno(), _CLONE_NEWNET) != 0:
                raise OSError(ctypes.get_errno(), "could not leave the test's network namespace")


def namespace_of(pid):
    return os.readlink(f"/proc/{pid}/ns/net")
