"""Finds the vault's values in a text without opening the vault, which a hook must not wait for.

Of each value it keeps the length, the first character and a short salted hash, in a private file.
"""

from __future__ import annotations

import json
import os
from typing import Any

from carnet.core.home import Home

# Redacting anything shorter would shred ordinary text.
SHORTEST = 4


def redact_vault_values(home: Home, text: str) -> str:
    for name, (length, first, salt, digest) in sorted(_load(home).items(), key=lambda entry: -entry[1][0]):
        start = text.find(first)
        while 0 <= start <= len(text) - length:
            if _digest(text[start : start + length], salt) == digest:
                text = text.replace(text[start : start + length], mask_of(name))
                break
            start = text.find(first, start + 1)
    return text


def mask_of(name: str) -> str:
    return f"[secret {name}]"


def keep_fingerprint(home: Home, name: str, value: str | None) -> None:
    """None forgets it."""
    from carnet.store.files import write_atomically

    known = {other: entry for other, entry in _load(home).items() if other != name}
    if value is not None and len(value) >= SHORTEST:
        salt = os.urandom(16).hex()
        known[name] = [len(value), value[0], salt, _digest(value, salt)]
    write_atomically(_path(home), json.dumps(known).encode())


def _load(home: Home) -> dict[str, list[Any]]:
    try:
        with open(_path(home), "rb") as file:
            return dict(json.load(file))
    except (OSError, ValueError):
        return {}


def _digest(value: str, salt: str) -> str:
    import hashlib

    return hashlib.blake2s(value.encode("utf-8", "replace"), key=salt.encode(), digest_size=8).hexdigest()


def _path(home: Home) -> str:
    return home.path("vault", "fingerprints.json")
