"""Rules as data, and the patterns that most of them are written in.

A pattern is a program followed by what its arguments must hold; `a|b` offers a choice and `*` stands for any text.

    delete         the next operand          --force         this flag, anywhere
    ...            any operands              --output=json   this flag with this value
    $              no further operand        !--local, !ls   not this flag, not this operand, anywhere
    *!ls, ...!ls   the same as `*` and `...`, but for this operand
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from carnet.core.actions import Action
from carnet.core.record import Record
from carnet.core.text import shorten
from carnet.gate.risk.kinds import KINDS
from carnet.gate.risk.policy import AddedRule
from carnet.gate.risk.shell.state import Command, Shell
from carnet.gate.risk.shell.syntax import UNKNOWN, shown
from carnet.language.translation import mark, tr

# A container has its own files and system, but for what is mounted in it.
_CONTAINED = ("files.delete", "files.wipe", "files.wipe_all", "system.change", "secrets.read", "tamper")
_TAKE_VALUES = ("--namespace", "--context", "--filter", "--profile", "--project", "--app", "--workspace", "--name")
_ONLY_QUIETEN = ("-y", "--yes", "-q", "--quiet", "-auto-approve", "--auto-approve", "--noinput", "--no-input")
_SYNONYMS = {"kubectl": {"-n": "--namespace"}, "helm": {"-n": "--namespace"}, "npm": {"run-script": "run"}}


class Rule(Record):
    id: str
    kind: str
    reason: str
    patterns: str = ""  # One a line. Empty where code decides.
    stops: tuple[str, ...] = ()  # Commands that must match,
    spares: tuple[str, ...] = ()  # and lookalikes that must not.

    def report(self, shell: Shell, summary: str, target: str | None = None, **details: Any) -> None:
        """`details` are further fields of the Action."""
        if shell.place == "container" and self.kind in _CONTAINED and not shell.is_mounted(target or ""):
            return
        if target and (UNKNOWN in target or shell.place != "here"):
            target = None
        names = (name for name in details.pop("names", ()) if name and UNKNOWN not in name)
        action = Action(self.kind, KINDS[self.kind].level, self.id, tr(self.reason), shorten(shown(summary), 160))
        shell.reading.actions.append(
            action.replace(
                target=target,
                names=tuple(dict.fromkeys(names)),
                leaving=shown(details.pop("leaving", "")),
                directory="" if UNKNOWN in shell.cwd else shell.cwd,
                **details,
            )
        )

    def report_command(self, command: Command, **details: Any) -> None:
        """For a command that is its own target: the same with any wrapper, and with its flags in any order."""
        shell = command.shell
        operands = [word for word in command.args if not word.startswith("-")]
        settings = [f"{name}={shell.value(name)}" for name in sorted(shell.exported - {"CI", "DEBIAN_FRONTEND"})]
        spelling = " ".join([*settings, command.words[0] if "." in command.program else command.program])
        target = " ".join([spelling, *_canonical(command), "in", shell.cwd])
        summary = self.label(" ".join([command.program, *command.args]))
        self.report(shell, summary, None if command.stdin else target, **{"names": operands, **details})

    def label(self, what: str) -> str:
        return tr("{action}: {what}", action=tr(KINDS[self.kind].description), what=what)

    def matches(self, command: Command) -> bool:
        lines = (line for line in self.patterns.splitlines() if command.program in line or "*" in line)
        return any(fits(line, command.program, command.args) for line in lines)


def _canonical(command: Command) -> list[str]:
    """An unknown flag keeps the words that follow it, since they may be its value."""
    synonyms = _SYNONYMS.get(command.program, {})
    groups, current = [list[str]()], 0
    for word in (synonyms.get(word, word) for word in command.args if word not in _ONLY_QUIETEN):
        if word.startswith("-"):
            groups.append(word.split("=", 1))
            current = 0 if "=" in word else -1
        else:
            groups[current].append(word)
            current = 0 if groups[current][0] in _TAKE_VALUES else current
    return [word for group in (groups[0], *sorted(groups[1:])) for word in group]


def fits(pattern: str, program: str, args: Sequence[str]) -> bool:
    programs, *terms = pattern.split() or [""]
    if not like(program, programs.lower()):
        return False
    operands = _operands(args)
    sequence = []
    for term in terms:
        if term.startswith("!"):
            if _has_flag(args, term[1:]) if term[1:2] == "-" else any(like(word, term[1:]) for word, _ in operands):
                return False
        elif not term.startswith("-"):
            sequence.append(term.lower())
        elif not _has_flag(args, term):
            return False
    return _follows(sequence, operands)


def like(text: str, choices: str) -> bool:
    """Whether `text` is one of `a|b*|*c`."""
    return any(_like(text, choice) if "*" in choice else text == choice for choice in choices.split("|"))


def words_of(name: str) -> list[str]:
    """Of `publishToMavenLocal`, `deploy:prod` or `merge_pull_request`, in lower case."""
    pairs = zip(" " + name, name, strict=False)
    spaced = "".join(f" {char}" if char.isupper() and before.islower() else char for before, char in pairs)
    return "".join(char if char.isalnum() else " " for char in spaced).lower().split()


def _like(text: str, pattern: str) -> bool:
    first, *middle, last = pattern.split("*")
    if not text.startswith(first):
        return False
    at = len(first)
    for piece in middle:
        if (at := text.find(piece, at)) < 0:
            return False
        at += len(piece)
    return text[at:].endswith(last)


def _operands(args: Sequence[str]) -> list[tuple[str, bool]]:
    """Each with whether it follows a flag, and so may be that flag's value. No table could list every such flag."""
    return [
        (word.lower(), before.startswith("-") and not like(before, "--|*=*|--no-*"))
        for before, word in zip(("", *args), args, strict=False)
        if not word.startswith(("-", "+")) and before not in _TAKE_VALUES
    ]


def _follows(terms: Sequence[str], operands: Sequence[tuple[str, bool]]) -> bool:
    places = {0}  # How many operands the terms so far may have used.
    for term in terms:
        wanted, _, excepted = term.partition("!")
        allowed = [not (excepted and like(word, excepted)) for word, _ in operands]
        for index, (_, may_be_value) in enumerate(operands):
            if index in places and (may_be_value or (wanted == "..." and allowed[index])):
                places.add(index + 1)
        if wanted == "$":
            return len(operands) in places
        if wanted != "...":
            fitting = (index for index, (word, _) in enumerate(operands) if allowed[index] and like(word, wanted))
            places = {index + 1 for index in fitting if index in places}
        if not places:
            return False
    return True


def _has_flag(args: Sequence[str], choices: str) -> bool:
    for word, following in zip(args, (*args[1:], ""), strict=False):
        if word == "--":
            break
        if not word.startswith("-") or word.endswith("=false"):
            continue
        spellings = [word, word.partition("=")[0], f"{word}={following}", f"{word[:2]}={word[2:]}"]
        if word[1:].isalpha() and len(word) <= 6:
            spellings += [f"-{letter}" for letter in word[1:]]
        if any(like(spelling, choices) for spelling in spellings):
            return True
    return False


def added_rule(added: AddedRule) -> Rule:
    return Rule(added.id, added.kind, added.reason or mark("A rule was added for this."))
