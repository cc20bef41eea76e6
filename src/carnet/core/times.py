"""Time is a float of seconds since the epoch everywhere, and UTC ISO 8601 at the edges."""

import time

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def iso(moment: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(moment))
