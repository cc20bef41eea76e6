"""Masks values in a stream, wherever its chunks happen to be cut."""

from __future__ import annotations

import base64
import math
import re
from collections.abc import Mapping
from urllib.parse import quote, quote_plus

from carnet.store.fingerprints import SHORTEST, mask_of, spellings


class Masker:
    def __init__(self, values: Mapping[str, str]) -> None:
        self._masks = {form: mask_of(name).encode() for name, value in values.items() for form in _forms(value)}
        self._pattern = re.compile(b"|".join(map(re.escape, sorted(self._masks, key=len, reverse=True))))
        self._held = b""

    def feed(self, chunk: bytes) -> bytes:
        """Holds back only an ending that could be the start of a value, so prompts and progress still show."""
        data = self._held + chunk
        return self._release(data, min(_start_of_partial(data, form) for form in self._masks))

    def finish(self) -> bytes:
        return self._release(self._held, len(self._held))

    def _release(self, data: bytes, until: int) -> bytes:
        parts, position = [], 0
        for found in self._pattern.finditer(data):
            if found.start() >= until:
                break
            parts += [data[position : found.start()], self._masks[found.group()]]
            position = found.end()
        self._held = data[max(position, until) :]
        return b"".join([*parts, data[position:until]])


def _forms(value: str) -> set[bytes]:
    """The value, and the shapes in which programs commonly print it."""
    forms = spellings(value)
    if len(value) >= SHORTEST:
        forms |= {quote(value), quote(value, safe=""), quote_plus(value)}
        forms |= {line.strip() for line in value.splitlines() if len(line.strip()) >= 4 * SHORTEST}
        forms |= _in_base64(value.encode())
    return {form.encode() for form in forms}


def _in_base64(value: bytes) -> set[str]:
    # The `base64` program wraps its lines on Linux, as encodebytes does.
    encoders = (base64.b64encode, base64.urlsafe_b64encode, base64.encodebytes)
    forms = {encode(value + ending).decode().strip() for encode in encoders for ending in (b"", b"\n")}
    # Within a longer text, as in "Authorization: Basic", a value starts at any of three offsets. Each character
    # holds six bits, and those that hold only the value's are the same whatever surrounds it.
    for offset in range(3 if len(value) >= 2 * SHORTEST else 0):
        encoded = base64.b64encode(bytes(offset) + value).decode()
        forms.add(encoded[math.ceil(8 * offset / 6) : 8 * (offset + len(value)) // 6])
    return forms


def _start_of_partial(data: bytes, form: bytes) -> int:
    start = data.find(form[:1], max(len(data) - len(form) + 1, 0))
    while start >= 0 and not form.startswith(data[start:]):
        start = data.find(form[:1], start + 1)
    return len(data) if start < 0 else start
