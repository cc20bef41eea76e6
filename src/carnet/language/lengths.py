"""Lengths of time in words."""

from __future__ import annotations

from carnet.core.times import DAY, HOUR, MINUTE
from carnet.language.translation import tr


def span(seconds: float) -> str:
    """In its largest fitting unit."""
    if seconds < HOUR:
        return tr("{count} min", count=max(1, int(seconds // MINUTE)))
    if seconds < 2 * DAY:
        return tr("{count} h", count=int(seconds // HOUR))
    return tr("{count} d", count=int(seconds // DAY))
