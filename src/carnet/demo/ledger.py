"""The demo's temporary ledger."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import keyring
from keyring.backends import fail

from carnet.app.carnet import Carnet
from carnet.demo import day
from carnet.demo.stage import Stage
from carnet.language.translation import mark, use_language
from carnet.store.settings_file import change_settings
from carnet.wiring import open_carnet

NOTICE = mark("Demo: an invented day in a temporary ledger. No agent is listening, so try anything.")


@contextmanager
def replayed(language: str) -> Iterator[Carnet]:
    """With a home of its own, no keyring and no PATH, nothing done in it reaches real settings, secrets or agents."""
    keyring.set_keyring(fail.Keyring())  # type: ignore[no-untyped-call]
    with tempfile.TemporaryDirectory(prefix="carnet-demo-") as folder:
        carnet = open_carnet({"HOME": folder, "CARNET_HOME": str(Path(folder, "ledger")), "PATH": folder})
        change_settings(carnet.home, {"language": language, "mode": "cards"})
        use_language(language, {})
        day.play(Stage(carnet))
        yield carnet
