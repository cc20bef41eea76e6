"""Sets of phrases, matched on lists of words. They cost nothing until used, unlike a regular expression."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property

Words = Sequence[str]
_LONGEST_GAP = 4


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


class Phrases:
    """Phrases are separated by `|` or a new line, and written as `words.split_words` spells them.

    `a/b` is either word; `#` is any number, and `<url>`, `<address>` and `<channel>` any of those. Past the first
    word, `a?` is optional, `*` is up to four words of any kind, and `$` is the end.
    """

    def __init__(self, *sources: str) -> None:
        self._sources = sources

    @cached_property
    def _by_first_word(self) -> dict[str, list[list[str]]]:
        index: dict[str, list[list[str]]] = {}
        for phrase in "|".join(self._sources).replace("\n", "|").split("|"):
            if slots := phrase.split():
                for first in slots[0].split("/"):
                    index.setdefault(first, []).append(slots[1:])
        return index

    def match(self, words: Words, start: int = 0) -> int:
        """Where the longest phrase that begins at `start` ends, or 0."""
        if start >= len(words):
            return 0
        candidates = self._by_first_word.get(_slot_name(words[start]))
        return max(_end(slots, words, start + 1) for slots in candidates) if candidates else 0

    def skip(self, words: Words, start: int = 0) -> int:
        """Where the run of phrases that begins at `start` ends."""
        while end := self.match(words, start):
            start = end
        return start

    def spans(self, words: Words) -> Iterator[tuple[int, int]]:
        position = 0
        while position < len(words):
            if end := self.match(words, position):
                yield position, end
            position = end or position + 1

    def found_in(self, words: Words) -> bool:
        return any(self.spans(words))

    def make_up(self, words: Words) -> bool:
        return self.skip(words) == len(words)

    def removed_from(self, words: Words) -> list[str]:
        covered = {index for start, end in self.spans(words) for index in range(start, end)}
        return [word for index, word in enumerate(words) if index not in covered]


def _slot_name(word: str) -> str:
    if word.isalpha():
        return word
    if word.removeprefix("#").isdecimal():
        return "#"
    if "://" in word:
        return "<url>"
    return "<address>" if "@" in word[1:] else "<channel>" if word.startswith("#") else word


def _end(slots: Words, words: Words, position: int) -> int:
    for index, slot in enumerate(slots):
        if slot == "*":
            gaps = range(position, min(position + _LONGEST_GAP, len(words)) + 1)
            return next((end for gap in gaps if (end := _end(slots[index + 1 :], words, gap))), 0)
        if position == len(words):
            if slot != "$" and not slot.endswith("?"):
                return 0
        elif _slot_name(words[position]) in slot.removesuffix("?").split("/"):
            if slot.endswith("?"):
                return _end(slots[index + 1 :], words, position + 1) or _end(slots[index + 1 :], words, position)
            position += 1
        elif not slot.endswith("?"):
            return 0
    return position
