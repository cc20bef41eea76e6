"""Finds the vault's values in a text without opening the vault, which a hook must not wait for.

Of each value it keeps the length, the first character, whether it has spaces and a short salted hash, in a
private file.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from typing import Any

from carnet.core.home import Home

# Redacting anything shorter would shred ordinary text.
SHORTEST = 4


def redact_vault_values(home: Home, text: str) -> str:
    prints: list[list[Any]] = [[*one, name] for name, own in _load(home).items() for one in own]
    for length, first, has_spaces, salt, digest, name in sorted(prints, reverse=True):
        # Hashing is slow, and prose has few words as long as a token.
        stretches = [text] if has_spaces else [word for word in text.split() if len(word) >= length]
        candidates = (piece for stretch in stretches for piece in _pieces(stretch, first, length))
        if found := next((piece for piece in candidates if _digest(piece, salt) == digest), None):
            text = text.replace(found, mask_of(name))
    return text


def mask_of(name: str) -> str:
    return f"[secret {name}]"


def spellings(value: str) -> set[str]:
    """As it is, and as it stands in JSON, such as a tool's arguments."""
    return {value, value.strip(), json.dumps(value)[1:-1], json.dumps(value, ensure_ascii=False)[1:-1]}


def keep_fingerprint(home: Home, name: str, value: str | None) -> None:
    """None forgets it."""
    from carnet.store.files import write_atomically

    known = {other: prints for other, prints in _load(home).items() if other != name}
    if value is not None:
        salt = os.urandom(16).hex()
        known[name] = [
            [len(form), form[0], form.split() != [form], salt, _digest(form, salt)]
            for form in spellings(value)
            if len(form) >= SHORTEST
        ]
    write_atomically(_path(home), json.dumps(known).encode())


def _pieces(text: str, first: str, length: int) -> Iterator[str]:
    start = text.find(first)
    while 0 <= start <= len(text) - length:
        yield text[start : start + length]
        start = text.find(first, start + 1)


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
