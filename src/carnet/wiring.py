"""Joins the operations to the adapters, which they know only by Protocol."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Mapping

from carnet import hosts
from carnet.app.carnet import Carnet
from carnet.core.home import find_home


def open_carnet(environ: Mapping[str, str] = os.environ, clock: Callable[[], float] = time.time) -> Carnet:
    """Touches no file until a transaction starts."""
    return Carnet(find_home(environ), hosts, environ, clock)
