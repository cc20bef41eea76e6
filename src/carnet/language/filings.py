"""The grammar of a closing line: `done 12, blocked 14 (needs the key), merged 16 into 15 · 2 open`."""

from __future__ import annotations

import re
from typing import Literal

from carnet.core.record import Record
from carnet.language.counts import OPEN, TASK, bare_count_at, count_at, number_after
from carnet.language.phrases import Phrases, word_set
from carnet.language.words import fold

Verb = Literal["done", "answered", "blocked", "later", "todo", "doing", "dropped", "merged"]

_VERBS: dict[Verb, Phrases] = {
    "done": Phrases("done/finished/finish/completed/complete/closed/fixed/resolved/fait/faite/faits/faites",
                    "fini/finie/finis/finies/termine/terminee/termines/terminees/traite/traitee/traitees"),
    "answered": Phrases("answered/answer/replied/repondu/repondue/repondus/repondues/reponse"),
    "blocked": Phrases("blocked/block/waiting/bloque/bloquee/bloques/bloquees | en attente"),
    "later": Phrases("later/deferred/postponed/reporte/reportee/reportes/reportees | plus tard"),
    "todo": Phrases("todo/queued/pending | to -? do | a faire"),
    "doing": Phrases("doing/started/start/wip/ongoing/commence/commencee | in -? progress | working on | en cours"),
    "dropped": Phrases("dropped/drop/cancelled/canceled/abandoned/abandonne/abandonnee/abandonnees/annule/annulee"),
    "merged": Phrases("merged/merge/fusion/fusionne/fusionnee/fusionnes/fusionnees/rattache/rattachee"),
}  # fmt: skip
_BEFORE_COUNT = Phrases(f"{OPEN} {TASK}? :/=? | reste/restent :?")
# These are verbs too, and give the count only as the line's last words, behind its dot.
_LOOSELY_OPEN = Phrases("pending $ | en attente/cours $")
_BEFORE_IDS = Phrases(f":/=/→/n/°/a/la/les/{TASK}")
_NAMES_TASK = Phrases(f"{TASK} | n °")
# "fixed 3 bugs" does not finish task 3.
_COUNTED = word_set("tasks requests items things bugs tests files issues errors taches demandes fichiers erreurs")
_BEFORE_VERB = Phrases(":/=/→/-/—/–/>/is/are/est/sont/now/still/remains/stays/reste")
_BEFORE_TARGET = Phrases(f"into/in/to/with/dans/avec/vers/en/sur/a/la/→/-/>/=/{TASK}")
_FILLERS = Phrases(
    "nothing to file | nothing/none new/filed? | no change/changes/filings | rien a classer/signaler",
    "leaving/leaves/total/marked/still/also/then/k/il/encore/toujours/aussi/puis",
)
_SEPARATORS = word_set(", ; · • | / . — – - & + and but et mais ⋅ ∙ ・ → > =")
_JOINS_IDS = word_set(", & + / and et")
_LONGEST_RANGE = 50
_TOKEN = r"\((?:[^()]|\([^()]*\))*\)?|\[[^\]]*\]|\"[^\"]*\"|“[^”]*”|«[^»]*»|\d+|[^\W\d_]+|\.\.|[^\s*_`#~\\]"


class Filing(Record):
    verb: Verb
    task: int
    why: str = ""
    into: int | None = None


def read_line(line: str) -> tuple[tuple[Filing, ...], int | None, tuple[str, ...]]:
    """The filings, the count of open tasks, and the pieces that are neither."""
    return _Reader(line).read()


class _Reader:
    """Each `_x_at` method looks at one position and returns what it found with the position after it."""

    def __init__(self, line: str) -> None:
        self.line = line
        self.tokens = [token for token in re.finditer(_TOKEN, line) if fold(token[0]).strip()]
        self.words = [fold(token[0]) for token in self.tokens]

    def read(self) -> tuple[tuple[Filing, ...], int | None, tuple[str, ...]]:
        filings: list[Filing] = []
        unread: list[str] = []
        count, position = None, 0
        while position < len(self.words):
            if counted := self._count_at(position):
                count, end = counted
            elif filed := self._filings_at(position, filings[-1].verb if filings and not unread else None):
                filings += filed[0]
                end = filed[1]
            elif self.words[position] in _SEPARATORS or not any(map(str.isalnum, self.words[position])):
                end = position + 1
            elif not (end := _FILLERS.match(self.words, position)):
                end = self._end_of_text(position)
                unread.append(self._text(position, end))
            position = end
        # Filling in the reminder's pattern, a model writes "answered 0" for none.
        return tuple(dict.fromkeys(entry for entry in filings if entry.task)), count, tuple(unread)

    def _word(self, position: int) -> str:
        return self.words[position] if position < len(self.words) else ""

    def _is_id(self, position: int) -> bool:
        return self._word(position).isdecimal() and len(self.words[position]) < 10

    def _is_aside(self, position: int) -> bool:
        return self._word(position).startswith(tuple('(["“«')) and len(self.words[position]) > 1

    def _text(self, start: int, end: int) -> str:
        return self.line[self.tokens[start].start() : self.tokens[end - 1].end()].strip(" *`.") if start < end else ""

    def _count_at(self, position: int) -> tuple[int, int] | None:
        if self._word(position).startswith(("(", "[")):
            aside = _Reader(self.words[position].strip("()[]"))
            inner = aside._count_at(0)
            return (inner[0], position + 1) if inner and not aside._word(inner[1]).isalpha() else None
        found = count_at(self.words, position) or bare_count_at(self.words, position) or self._loose_count_at(position)
        if found is None:
            return None
        count, end = found
        if self._word(end) == "=" or (self._word(end - 1) == "remains" and self._verb_at(end)):
            return None  # The number is a task's in "todo=14 open=1" and in "14 remains todo".
        if self._word(end) == ":" and self._is_id(end + 1):  # "2 open: #14, #15" lists them.
            end = self._ids_at(end + 1)[1]
        return count, end + self._is_aside(end)

    def _loose_count_at(self, position: int) -> tuple[int, int] | None:
        """What only a closing line can mean as a count: "open 2", "· 2 pending"."""
        if not self._is_id(position):
            return number_after(_BEFORE_COUNT, self.words, position)
        end = _LOOSELY_OPEN.match(self.words, position + 1)
        behind_dot = self.line[: self.tokens[position].start()].rstrip(" *`").endswith("·")
        return (int(self.words[position]), end) if end and behind_dot else None

    def _verb_at(self, position: int) -> tuple[Verb, int] | None:
        return next(((verb, end) for verb, said in _VERBS.items() if (end := said.match(self.words, position))), None)

    def _ids_at(self, position: int, *, verb_first: bool = False) -> tuple[list[int], int]:
        ids: list[int] = []
        end = position
        while self._is_id(position) and not self._count_at(position):
            if ids and verb_first and self._owns_next_verb(position):
                break
            first = last = int(self.words[position])
            if self._is_range(position):
                position += 2
                last = int(self.words[position])
            ids += range(first, last + 1)
            end = position = position + 1
            while self._word(position) in _JOINS_IDS:
                position += 1
        return ids, end

    def _ids_after_verb(self, position: int) -> tuple[list[int], int]:
        if re.fullmatch(r"[(\[][#\d, ]+[)\]]", self._word(position)):
            return _Reader(self.words[position][1:-1])._ids_at(0)[0], position + 1
        ids, end = self._ids_at(position, verb_first=True)
        return ([], position) if self._word(end) in _COUNTED else (ids, end)

    def _is_range(self, position: int) -> bool:
        if self._word(position + 1) not in ("-", "–", "..", "to", "a", "through") or not self._is_id(position + 2):
            return False
        length = int(self.words[position + 2]) - int(self.words[position])
        return 0 < length <= _LONGEST_RANGE and not self._count_at(position + 2) and not self._follows_merge(position)

    def _follows_merge(self, position: int) -> bool:
        return self.words[position + 1] in ("to", "a") and bool(
            _VERBS["merged"].match(self.words, max(position - 1, 0))
        )

    def _owns_next_verb(self, position: int) -> bool:
        """In "done 12, 13 blocked", 13 goes with the verb after it."""
        verb = self._verb_at(_BEFORE_VERB.skip(self.words, position + 1))
        return verb is not None and not self._is_id(_BEFORE_IDS.skip(self.words, verb[1]))

    def _head_at(self, position: int) -> tuple[Verb, list[int], int] | None:
        """A verb and its tasks, in either order."""
        if verb := self._verb_at(position):
            ids, end = self._ids_after_verb(_BEFORE_IDS.skip(self.words, verb[1]))
            return (verb[0], ids, end) if ids else None
        ids, end = self._ids_at(_NAMES_TASK.skip(self.words, position))
        verb = self._verb_at(_BEFORE_VERB.skip(self.words, end)) if ids else None
        return (verb[0], ids, verb[1]) if verb else None

    def _filings_at(self, position: int, previous: Verb | None) -> tuple[list[Filing], int] | None:
        head = self._head_at(position)
        if not head and previous and position and self.words[position - 1] in _JOINS_IDS:
            ids, end = self._ids_at(position)  # "blocked 14 (no key), 15 (no access)" says its verb once.
            goes_on = previous == "merged" or not self._word(end).isalpha()
            head = (previous, ids, end) if ids and goes_on else None
        if not head:
            return None
        verb, ids, end = head
        into = None
        if verb == "merged":
            target = _BEFORE_TARGET.skip(self.words, end)
            if target == end or not self._is_id(target):
                return None
            into, end = int(self.words[target]), target + 1
        # Only where a reason is required can one follow a comma.
        why, end = self._reason_at(end, after_comma=verb in ("blocked", "later", "dropped"))
        return [Filing(verb, task, why, into) for task in ids], end

    def _reason_at(self, position: int, *, after_comma: bool) -> tuple[str, int]:
        opener = self._word(position)
        start = position + (opener in (":", "-", "—", "–", "because", "car") or (after_comma and opener == ","))
        if self._begins_part(start) or self._word(start) in _SEPARATORS or (opener == "," and self._is_id(start)):
            return "", position
        if self._is_aside(start):
            aside = self.tokens[start][0]
            return (aside[1:-1] if aside[-1] in ')]"”»' else aside[1:]).strip(), start + 1
        end = self._end_of_text(start)
        text = self._text(start, end)
        return text if any(map(str.isalnum, text)) else "", end

    def _begins_part(self, position: int) -> bool:
        position = _FILLERS.skip(self.words, position)
        return bool(self._count_at(position) or self._head_at(position))

    def _end_of_text(self, start: int) -> int:
        """Free text runs to a strong separator, or to a weak one that a filing or the count follows."""
        for position in range(start + 1, len(self.words)):
            word = self.words[position]
            if word in ("·", "•", "|", ";"):
                return position
            if word in _SEPARATORS and self._begins_part(position + 1):
                return position
        return len(self.words)
