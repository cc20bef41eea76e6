"""Reads what there is of a payload that was cut off, so that the request in it is not lost."""

from __future__ import annotations

import json
import re
from typing import Any

_TOKEN = re.compile(r'"(?:[^"\\]+|\\.)*+("?)|[{}\[\],]', re.DOTALL)
_CLOSERS = {"{": "}", "[": "]"}
_DEEPEST = 100


def salvage(text: str) -> Any:
    """Closes what the cut left open. None if the text never was JSON."""
    closing, at_last_comma, in_string = "", "", False
    comma = 0
    for token in _TOKEN.finditer(text):
        first = token.group()[0]
        in_string = first == '"' and not token.group(1)
        if first in _CLOSERS:
            closing = _CLOSERS[first] + closing
        elif first in "}]":
            closing = closing[1:]
        elif first == ",":
            comma, at_last_comma = token.start(), closing
        if len(closing) > _DEEPEST:
            return None
    # The cut may fall inside an escape, which is up to five characters into it.
    endings = [text[: len(text) - cut] + '"' + closing for cut in range(6)] if in_string else [text + closing]
    for attempt in (*endings, text[:comma] + at_last_comma):
        try:
            return json.loads(attempt, strict=False)
        except ValueError:
            continue
    return None
