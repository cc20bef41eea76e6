"""Making other people's text safe to store, show and quote."""

from __future__ import annotations

# Stands in `MessageArrived.typed` for each span that the person did not type.
FOREIGN = "\ufffc"


def storable(text: str) -> str:
    """Without NUL and lone surrogates, which SQLite truncates at or refuses."""
    return text.replace("\0", "\ufffd").encode("utf-8", "replace").decode("utf-8")


def visible(text: str, keep: str = "") -> str:
    """With control and direction characters spelled out, so that they can hide nothing. `keep` lists exceptions."""
    if text.isprintable():
        return text
    return "".join(
        char if char.isprintable() or char in keep else char.encode("unicode_escape").decode("ascii") for char in text
    )


def shorten(text: str, limit: int) -> str:
    """On one line of at most `limit` characters."""
    line = " ".join(text.split(None, limit)[:limit])
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def quoted(text: str, limit: int) -> str:
    """As data for a model: one line, within quotes that it cannot close, with no tag that a host would read."""
    inner = shorten(visible(shorten(text, limit)), limit)
    return '"' + inner.replace('"', "'").replace("<", "‹").replace(">", "›") + '"'
