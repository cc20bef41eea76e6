"""Reading a field of a host's JSON, which may be missing or of another type than its documentation says."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

Payload = Mapping[str, Any]


def field(value: object, *path: str) -> Any:
    """What stands at `path` in nested objects, else None."""
    for name in path:
        if not isinstance(value, Mapping):
            return None
        value = value.get(name)
    return value


def text(value: object, *path: str) -> str:
    found = field(value, *path)
    return found if isinstance(found, str) else ""


def first_text(value: object, *names: str) -> str:
    """The first of `names` that holds some text, for fields whose name changes between versions."""
    return next(filter(None, (text(value, name) for name in names)), "")


def mapping(value: object, *path: str) -> Payload:
    found = field(value, *path)
    return found if isinstance(found, Mapping) else {}


def items(value: object, *path: str) -> list[Any]:
    found = field(value, *path)
    return found if isinstance(found, list) else []


def texts(value: object, *path: str) -> tuple[str, ...]:
    return tuple(item for item in items(value, *path) if isinstance(item, str))


def process_id(value: object) -> int | None:
    """From a number or an environment variable. 0 and 1 are no agent's."""
    digits = str(value)
    return int(digits) if digits.isdecimal() and len(digits) < 10 and int(digits) > 1 else None


def fingerprint(*parts: str) -> str:
    """A short key for text that the host gives no id. Cheap rather than secure: never rest consent on it."""
    from binascii import crc32

    data = "\0".join(parts).encode("utf-8", "replace")
    return f"{crc32(data):08x}{len(data):x}"
