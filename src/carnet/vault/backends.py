"""Where values live: the OS keyring, or where there is none a private file."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import keyring

from carnet.core.errors import CarnetError
from carnet.core.home import Home
from carnet.language.translation import tr
from carnet.store.files import write_atomically
from carnet.store.secrets import Place


def has_keyring() -> bool:
    try:
        # Stand-ins that fail, drop values or keep them in clear rank below 1.
        return bool(keyring.get_keyring().priority >= 1)
    except (RuntimeError, ImportError, AttributeError, ValueError):
        return False  # The person's settings name a backend that is missing, or cannot run here.


def describe(home: Home) -> tuple[bool, str]:
    """For `doctor`."""
    if has_keyring():
        return True, tr("Secrets go to the OS keyring.")
    return False, tr("There is no OS keyring: secrets go to the private file {path}, unencrypted.", path=_file(home))


def put(home: Home, name: str, value: str) -> Place:
    if not has_keyring():
        _write_file(home, _read_file(home) | {name: value})
        return "file"
    with _keyring_failures():
        keyring.set_password(_service(home), name, value)
    remove(home, name, "file")
    return "keyring"


def get(home: Home, name: str, place: Place) -> str | None:
    if place == "file":
        return _read_file(home).get(name)
    with _keyring_failures():
        return keyring.get_password(_service(home), name)


def remove(home: Home, name: str, place: Place) -> None:
    if place == "keyring":
        try:
            if keyring.get_password(_service(home), name) is not None:
                keyring.delete_password(_service(home), name)
        except Exception:
            text = tr(
                "The OS keyring may still hold {name}. Delete it there, under {service}.",
                name=name,
                service=_service(home),
            )
            raise CarnetError(text) from None
    elif name in (values := _read_file(home)):
        _write_file(home, {other: value for other, value in values.items() if other != name})


def _service(home: Home) -> str:
    """Each home has its own secrets."""
    return f"carnet:{home.root}"


def _file(home: Home) -> Path:
    return Path(home.path("vault", "values.json"))


def _read_file(home: Home) -> dict[str, str]:
    try:
        return dict(json.loads(_file(home).read_bytes()))
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, TypeError):
        # The cause could quote a value.
        raise CarnetError(tr("{path} cannot be read. Mend or remove it.", path=_file(home))) from None


def _write_file(home: Home, values: dict[str, str]) -> None:
    write_atomically(str(_file(home)), json.dumps(values).encode())


@contextmanager
def _keyring_failures() -> Iterator[None]:
    """Each backend raises errors of its own, whose words could quote a value."""
    try:
        yield
    except Exception as error:
        text = tr("The OS keyring refused ({error}). Unlock it and try again.", error=type(error).__name__)
        raise CarnetError(text) from None
