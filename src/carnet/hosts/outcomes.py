"""What came of a headless run, for hosts that report it by exit status and a last line of text."""

from __future__ import annotations

import re

from carnet.core.launching import RunOutcome
from carnet.core.text import shorten
from carnet.language.translation import tr

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_QUOTA = re.compile(
    r"quota|credit balance|out of (?:credits|extra usage)|(?:usage|rate|spending)[ _]limit|hit your [\w ]*limit"
    r"|limit reached|resource[ _]exhausted|\b429\b",
    re.IGNORECASE,
)


def outcome(status: int, output: str) -> RunOutcome:
    """Only the last lines of a failed run count: an agent's own answer may well speak of quotas."""
    if status == 0:
        return RunOutcome()
    lines = _COLOUR.sub("", output).splitlines()
    cause = " ".join([line for line in lines if line.strip()][-3:])
    return RunOutcome(shorten(cause, 300) or tr("Exit status {status}", status=status), bool(_QUOTA.search(cause)))
