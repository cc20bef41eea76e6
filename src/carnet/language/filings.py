"""The grammar of a closing line: `done 12, blocked 14 (needs the key), merged 16 into 15 · 2 open`."""

from __future__ import annotations

import re
from typing import Literal

from carnet.core.record import Record
from carnet.language.phrases import Phrases, Words, word_set
from carnet.language.words import fold, split_words

Verb = Literal["done", "answered", "blocked", "later", "todo", "doing", "dropped", "merged"]

_VERBS: dict[Verb, Phrases] = {
    "done": Phrases("done/finished/finish/completed/complete/closed/fixed/resolved/fait/faite/faits/faites",
                    "fini/finie/finis/finies/termine/terminee/termines/terminees"),
    "answered": Phrases("answered/answer/replied/repondu/repondue/repondus/repondues/reponse"),
    "blocked": Phrases("blocked/block/waiting/bloque/bloquee/bloques/bloquees | en attente"),
    "later": Phrases("later/deferred/postponed/reporte/reportee/reportes/reportees | plus tard"),
    "todo": Phrases("todo/queued/pending | to -? do | a faire"),
    "doing": Phrases("doing/started/start/wip/ongoing/commence/commencee | in -? progress | working on | en cours"),
    "dropped": Phrases("dropped/drop/cancelled/canceled/abandoned/abandonne/abandonnee/abandonnees/annule/annulee"),
    "merged": Phrases("merged/merge/fusionne/fusionnee/fusionnes/fusionnees/rattache/rattachee"),
}  # fmt: skip
_NUMBER_WORDS = {
    word: number
    for number, words in enumerate((
        "zero no none nothing aucun aucune rien", "one un une", "two deux", "three trois", "four quatre", "five cinq",
        "six", "seven sept", "eight huit", "nine neuf", "ten dix",
    ))
    for word in words.split()
}  # fmt: skip
_TASK = "task/tasks/request/requests/tache/taches/demande/demandes"
_OPEN = "open/remaining/remain/remains/left/outstanding/ouvert/ouverte/ouverts/ouvertes/restante/restantes/restant"
_STILL = "is/are/still/remain/remains/left/now/est/sont/reste/restent/encore/toujours/n/ne/d"
_TASKS_OPEN = f"more/other/autre/autres? {_TASK} {_STILL}? {_STILL}? {_STILL}? {_OPEN}"
_AFTER_COUNT_IN_PROSE = Phrases(
    f"{_TASK} {_STILL}? {_STILL}? {_STILL}? {_OPEN} | more/other/autre/autres {_TASKS_OPEN.partition(' ')[2]}",
    f"open/remaining/outstanding {_TASK} | {_TASK} in my/the queue | {_TASK} dans ma/la file",
)
_OPEN_ALONE = Phrases(f"{_OPEN} | {_STILL} {_STILL}? {_OPEN}")
_BEFORE_COUNT = Phrases(f"open/remaining {_TASK} :/= | {_TASK} {_OPEN} :/=")
_BEFORE_COUNT_IN_LINE = Phrases(f"{_OPEN} {_TASK}? :/=? | reste/restent :?")
_FRENCH_COUNTS = Phrases(f"plus/pas de {_TASK} {_OPEN}")
_BEFORE_IDS = Phrases(f":/=/→/n/°/{_TASK}")
_BEFORE_VERB = Phrases(":/=/→/-/—/–/>/is/are/est/sont/now/still")
_BEFORE_TARGET = Phrases(f"into/in/to/with/dans/avec/vers/en/sur/a/la/→/-/>/=/{_TASK}")
_NOTHING_FILED = Phrases(
    "nothing to file | nothing/none new/filed? | no change/changes/filings | rien a classer/signaler"
)
_SEPARATORS = word_set(", ; · • | / . — – - & + and et ⋅ ∙")
_JOINS_IDS = word_set(", & + / and et")
_LONGEST_RANGE = 50
_TOKEN = r"\((?:[^()]|\([^()]*\))*\)?|\[[^\]]*\]|\"[^\"]*\"|“[^”]*”|«[^»]*»|\d+|[^\W\d_]+|\.\.|[^\s*_`#~]"


class Filing(Record):
    verb: Verb
    task: int
    why: str = ""
    into: int | None = None


def read_line(line: str) -> tuple[tuple[Filing, ...], int | None, tuple[str, ...]]:
    """The filings, the count of open tasks, and the pieces that are neither."""
    return _Reader(line).read()


def count_in_prose(text: str) -> int | None:
    """The last count of open tasks in `text`: "2 tasks remain open", but not "2 open PRs"."""
    if not any(
        cue in text.lower() for cue in ("open", "remain", "left", "outstanding", "queue", "ouvert", "rest", "file")
    ):
        return None
    words = [word for word in split_words(text.replace("(s)", "s")) if word not in "*`"]
    for position in reversed(range(len(words))):
        count = _count(words[position])
        if _FRENCH_COUNTS.match(words, position):
            return 0
        if count is not None and _counts_tasks(words, position):
            return count
    return None


def _counts_tasks(words: Words, position: int) -> bool:
    before = words[max(position - 3, 0) : position]
    if _AFTER_COUNT_IN_PROSE.match(words, position + 1) or _BEFORE_COUNT.match(before):
        return True
    if "reste" in before[-2:] and "".join(words[position + 1 : position + 2]) in ("tache", "taches"):
        return True
    # A bare "2 open" counts only as a phrase of its own.
    end = _OPEN_ALONE.match(words, position + 1)
    beside = [*before[-1:], *words[end : end + 1]]
    return (
        end > 0 and words[end - 1].startswith(("open", "ouvert")) and not any(w.isalnum() or w == ":" for w in beside)
    )


def _count(word: str) -> int | None:
    return int(word) if word.isdecimal() and len(word) < 10 else _NUMBER_WORDS.get(word)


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
            elif not (end := _NOTHING_FILED.match(self.words, position)):
                end = self._end_of_text(position)
                unread.append(self._text(position, end))
            position = end
        return tuple(dict.fromkeys(filings)), count, tuple(unread)

    def _word(self, position: int) -> str:
        return self.words[position] if position < len(self.words) else ""

    def _is_id(self, position: int) -> bool:
        return self._word(position).isdecimal() and len(self.words[position]) < 10

    def _is_aside(self, position: int) -> bool:
        return self._word(position).startswith(tuple('(["“«')) and len(self.words[position]) > 1

    def _text(self, start: int, end: int) -> str:
        return self.line[self.tokens[start].start() : self.tokens[end - 1].end()].strip(" *`.") if start < end else ""

    def _count_at(self, position: int) -> tuple[int, int] | None:
        words = self.words
        if self._word(position).startswith("(") and (inner := _Reader(words[position].strip("()"))._count_at(0)):
            return inner[0], position + 1
        count = _count(self._word(position))
        end = _AFTER_COUNT_IN_PROSE.match(words, position + 1) or _OPEN_ALONE.match(words, position + 1)
        if count is None or not end:
            end = _BEFORE_COUNT.match(words, position) or _BEFORE_COUNT_IN_LINE.match(words, position)
            count = _count(self._word(end)) if end else None
            return None if count is None else (count, end + 1)
        if self._word(end) == ":" and self._is_id(end + 1):  # "2 open: #14, #15" lists them.
            end = self._ids_at(end + 1)[1]
        return count, end + self._is_aside(end)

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
            ids, end = self._ids_at(_BEFORE_IDS.skip(self.words, verb[1]), verb_first=True)
            return (verb[0], ids, end) if ids else None
        ids, end = self._ids_at(position + (self._word(position) in _TASK.split("/")))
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
        why, end = self._reason_at(end)
        return [Filing(verb, task, why, into) for task in ids], end

    def _reason_at(self, position: int) -> tuple[str, int]:
        start = position + (self._word(position) in (":", "-", "—", "–", "because", "car"))
        if self._count_at(start) or self._head_at(start) or self._word(start) in _SEPARATORS:
            return "", position
        if self._is_aside(start):
            aside = self.tokens[start][0]
            return (aside[1:-1] if aside[-1] in ')]"”»' else aside[1:]).strip(), start + 1
        end = self._end_of_text(start)
        text = self._text(start, end)
        return text if any(map(str.isalnum, text)) else "", end

    def _end_of_text(self, start: int) -> int:
        """Free text runs to a strong separator, or to a weak one that a filing or the count follows."""
        for position in range(start + 1, len(self.words)):
            word = self.words[position]
            if word in ("·", "•", "|", ";"):
                return position
            if word in _SEPARATORS and (self._count_at(position + 1) or self._head_at(position + 1)):
                return position
        return len(self.words)
