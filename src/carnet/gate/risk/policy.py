"""What the person and the repository have changed in the risk table."""

from __future__ import annotations

from collections.abc import Mapping

from carnet.core.actions import LEVELS, Level
from carnet.core.errors import Refused
from carnet.core.record import Record
from carnet.gate.risk.kinds import KINDS, NEVER_LOWERED
from carnet.gate.risk.shell.syntax import program_name
from carnet.language.translation import tr

_SUBJECTS = ("mcp", "read", "write")


class AddedRule(Record):
    id: str
    kind: str
    pattern: str  # As in the built-in table; or `mcp TOOL`, `read PATH`, `write PATH`.
    reason: str = ""


class Policy(Record):
    levels: Mapping[str, Level] = {}  # The person's, by kind.
    floors: Mapping[str, Level] = {}  # The repository's, which can only tighten.
    rules: tuple[AddedRule, ...] = ()

    def level_of(self, kind: str) -> Level:
        default = KINDS[kind].level
        floor = default if kind in NEVER_LOWERED else "free"
        return strictest(self.levels.get(kind, default), self.floors.get(kind, "free"), floor)


def strictest(*levels: Level) -> Level:
    return max(levels, key=LEVELS.index, default="free")


def known_kind(name: str) -> str:
    kind = name.strip().lower()
    if kind not in KINDS:
        raise Refused(tr("Unknown kind {name}. Choose among: {kinds}.", name=name, kinds=", ".join(KINDS)))
    return kind


def known_level(name: str) -> Level:
    for level in LEVELS:
        if level == name.strip().lower():
            return level
    raise Refused(tr("Unknown level {name}. Choose among: {levels}.", name=name, levels=", ".join(LEVELS)))


def valid_pattern(text: str) -> str:
    """Spelled as it is matched: `./ship.sh` is the program `ship.sh`, and `mcp__crm__sync` is `mcp crm/sync`."""
    words = (text.replace("__", " ", 1).replace("__", "/", 1) if text.startswith("mcp__") else text).split()
    if not words or words[0].startswith(("-", "!")) or words[0].endswith("/") or " ".join(words) in _SUBJECTS:
        raise Refused(
            tr('A pattern starts with a program, as in "acme ship", or is mcp TOOL, read PATH or write PATH.')
        )
    return " ".join(["|".join(map(program_name, words[0].split("|"))), *words[1:]])
