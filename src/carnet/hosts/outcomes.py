"""What came of a headless run, for hosts that report it by exit status and a last line of text."""

from __future__ import annotations

import re

from carnet.core.launching import RunOutcome
from carnet.core.text import shorten
from carnet.language.translation import tr

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_QUOTA = re.compile(
    r"quota|credit balance|out of (?:credits|extra usage)|(?:usage|rate|spending)[ _]limit|hit your [\w ]*limit"
    r"|limit reached|resource[ _]exhausted|\b(?:402|429)\b|insufficient (?:credit|balance)|payment required"
    r"|billing[ _]error|too many requests|exhausted your capacity",
    re.IGNORECASE,
)


def outcome(status: int, output: str) -> RunOutcome:
    """Only the last lines of a failed run count: an agent's own answer may well speak of quotas."""
    if status == 0:
        return RunOutcome()
    lines = [line.strip() for line in _COLOUR.sub("", output).splitlines() if line.strip()][-3:]
    start = next((place for place, line in enumerate(lines) if line.startswith(("Error", "API Error"))), 0)
    cause = " ".join(lines[start:])
    return RunOutcome(shorten(cause, 300) or tr("Exit status {status}", status=status), bool(_QUOTA.search(cause)))
