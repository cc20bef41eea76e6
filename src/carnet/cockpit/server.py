"""Running the cockpit on its own."""

from __future__ import annotations

import errno
import signal
import socket
from collections.abc import Callable
from types import FrameType

import uvicorn
from fastapi import FastAPI

from carnet.app import cockpit_address
from carnet.app.carnet import Carnet
from carnet.cockpit import keys
from carnet.core.errors import Refused
from carnet.language.translation import tr
from carnet.sessions.identity import HUMAN_AT_TERMINAL

_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


class Server(uvicorn.Server):
    def __init__(self, app: FastAPI) -> None:
        # No access log: it would hold sign-in links.
        super().__init__(
            uvicorn.Config(app, log_level="warning", access_log=False, ws="none", timeout_graceful_shutdown=3)
        )
        self._app = app

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Ends the event streams too, and makes a signal an ordinary end, which uvicorn would raise again."""
        self._app.state.background.stopping.set()
        self.should_exit = True


def serve(app: FastAPI, host: str, port: int, on_ready: Callable[[str], None]) -> None:
    """Until SIGINT or SIGTERM. `on_ready` gets a sign-in link once the port is ours; 0 takes any free one."""
    carnet: Carnet = app.state.carnet
    with _listen(carnet, host, port) as listener:
        server = Server(app)
        name = _EVERY_ADDRESS.get(host, host)
        address = f"http://{f'[{name}]' if ':' in name else name}:{listener.getsockname()[1]}"
        with carnet.writing(HUMAN_AT_TERMINAL) as work:
            link = keys.sign_in_link(work, address)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, server.handle_exit)
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # As it is under nohup.
            signal.signal(signal.SIGHUP, server.handle_exit)
        with cockpit_address.announced(carnet.home, address):
            on_ready(link)
            server.run([listener])


def _listen(carnet: Carnet, host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise Refused(
                tr("Cannot listen on {host}, port {port}: {cause}", host=host, port=port, cause=error)
            ) from error
        if any(address.endswith(f":{port}") for address in cockpit_address.running_addresses(carnet.home)):
            raise Refused(
                tr("Port {port} is already in use by your cockpit. `carnet open` signs you in.", port=port)
            ) from error
        raise Refused(tr("Port {port} is already in use. Choose another: carnet serve --port N", port=port)) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
