"""Reads a repository's `.carnet.toml`. Anyone can commit one, so it can only tighten."""

from __future__ import annotations

import tomllib
from collections.abc import Iterator, Mapping

from carnet.core.actions import Level
from carnet.core.errors import BadFile, Refused
from carnet.gate.risk.policy import AddedRule, Policy, known_kind, known_level, valid_pattern
from carnet.language.translation import tr
from carnet.store.settings_file import read_typed_text


def read_project_file(path: str) -> tuple[Policy, list[str]]:
    """What the file asks for, and what is wrong with it. One bad entry does not void the others."""
    try:
        text = read_typed_text(path)
        document = _lowered(tomllib.loads(text))
    except BadFile as error:
        return Policy(), [str(error)]
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        return Policy(), [f"{path}: {error}"]
    floors: dict[str, Level] = {}
    rules: list[AddedRule] = []
    troubles = []
    for section, name, value in _entries(document):
        try:
            if section == "levels":
                floors[known_kind(name)] = known_level(str(value))
            elif section == "rules" and isinstance(value, Mapping):
                rules.append(_rule(len(rules) + 1, _lowered(value)))
            else:
                raise Refused(tr("Unknown entry {name}. This file takes [levels] and [[rules]].", name=name))
        except Refused as error:
            troubles.append(tr("{path}, line {line}: {cause}", path=path, line=_line_of(name, text), cause=error))
    return Policy(floors=floors, rules=tuple(rules)), troubles


def _entries(document: Mapping[str, object]) -> Iterator[tuple[str, str, object]]:
    for section, value in document.items():
        if section == "levels" and isinstance(value, Mapping):
            for name, level in value.items():
                # Without quotes, TOML reads `git.push` as a table and a key.
                nested = level.items() if isinstance(level, Mapping) else [("", level)]
                yield from ((section, f"{name}.{rest}".rstrip("."), item) for rest, item in nested)
        elif section == "rules" and isinstance(value, list):
            for rule in value:
                yield (
                    section,
                    str(_lowered(rule).get("pattern") or section) if isinstance(rule, Mapping) else section,
                    rule,
                )
        else:
            yield "", section, value


def _rule(number: int, fields: Mapping[str, object]) -> AddedRule:
    kind, pattern, reason = (str(fields.get(name, "")) for name in ("kind", "pattern", "reason"))
    return AddedRule(f"repository.{number}", known_kind(kind), valid_pattern(pattern), reason)


def _lowered(table: Mapping[str, object]) -> dict[str, object]:
    return {key.lower(): value for key, value in table.items()}


def _line_of(name: str, text: str) -> int:
    return text.count("\n", 0, max(text.lower().find(name.lower()), 0)) + 1
