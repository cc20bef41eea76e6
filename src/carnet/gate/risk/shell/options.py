"""Splits a command's arguments into flags and operands, as getopt would."""

from __future__ import annotations

from collections.abc import Sequence


class Options:
    """`valued` lists the flags that take a value. With `stop`, the first operand ends the flags."""

    def __init__(self, args: Sequence[str], valued: str = "", *, stop: bool = False) -> None:
        self.flags: list[tuple[str, str]] = []
        self.operands: list[str] = []
        self._valued = valued.split()
        pending = list(reversed(args))
        while pending:
            word = pending.pop()
            if word == "--":
                break
            if word.startswith("-") and word != "-":
                self._flag(word, pending)
                continue
            self.operands.append(word)
            if stop:
                break
        self.operands.extend(reversed(pending))

    def _flag(self, word: str, pending: list[str]) -> None:
        name, equals, value = word.partition("=")
        if word.startswith("--") or name in self._valued:
            self.flags.append((name, pending.pop() if name in self._valued and not equals and pending else value))
            return
        for index, letter in enumerate(word[1:], start=2):
            if f"-{letter}" in self._valued:
                self.flags.append((f"-{letter}", word[index:] or (pending.pop() if pending else "")))
                return
            self.flags.append((f"-{letter}", ""))

    def has(self, names: str) -> bool:
        return bool(self.values(names))

    def values(self, names: str) -> list[str]:
        wanted = names.split()
        return [value for name, value in self.flags if name in wanted]

    def value(self, names: str) -> str:
        """The last one given, or nothing."""
        return next(reversed(self.values(names)), "")
