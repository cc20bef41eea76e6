"""JSON with comments and trailing commas, edited so that whatever did not change keeps its exact text."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from typing import Any

from carnet.language.translation import tr

MAX_DEPTH = 100
_FILLER = re.compile(r"(?:[ \t\r\n]+|//[^\r\n]*|/\*.*?\*/)*", re.DOTALL)
_INDENT = re.compile(r'^([ \t]+)"', re.MULTILINE)
_CLOSERS = {"{": "}", "[": "]"}


@dataclass
class _Node:
    value: Any
    text: str
    items: list[_Item] = field(default_factory=list)
    tail: str = ""  # Blanks and comments before the closing bracket.
    trailing_comma: bool = False


@dataclass
class _Item:
    lead: str  # Blanks and comments before it.
    key: str
    label: str  # From the key to the value; empty in an array.
    node: _Node
    gap: str = ""  # Blanks and comments before its comma.


class JsonText:
    """Raises json.JSONDecodeError on text that it cannot read. Blank text is an empty object."""

    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._step = found[1] if (found := _INDENT.search(text)) else "  "
        self._head = self._filler()
        if self._at == len(text):
            self._head = text.rstrip() + self._newline if text.strip() else ""
            self._root, self._foot = _Node({}, "{}"), self._newline
            return
        self._root = self._value(0)
        self._foot = self._filler()
        if self._at < len(text):
            raise self._error(tr("there is text after the end of the settings"))

    @property
    def value(self) -> Any:
        return self._root.value

    def rewritten(self, value: Any) -> str:
        return self._head + self._patched(self._root, value, "") + self._foot

    def _error(self, cause: str) -> json.JSONDecodeError:
        return json.JSONDecodeError(cause, self._text, self._at)

    def _filler(self) -> str:
        found = _FILLER.match(self._text, self._at)
        assert found  # The pattern matches the empty string.
        self._at = found.end()
        return found[0]

    def _takes(self, char: str) -> bool:
        taken = self._text.startswith(char, self._at)
        self._at += taken
        return taken

    def _value(self, depth: int) -> _Node:
        start = self._at
        if depth > MAX_DEPTH:
            raise self._error(tr("it is nested more than {limit} levels deep", limit=MAX_DEPTH))
        for opener, closer in _CLOSERS.items():
            if self._takes(opener):
                node = self._container(closer, depth)
                return replace(node, text=self._text[start : self._at])
        try:
            value, self._at = json.JSONDecoder().raw_decode(self._text, start)
        except ValueError:
            raise self._error(tr("a value is missing, cut off or badly quoted")) from None
        return _Node(value, self._text[start : self._at])

    def _container(self, closer: str, depth: int) -> _Node:
        items: list[_Item] = []
        filler, comma = self._filler(), False
        while not self._takes(closer):
            if items and not comma:
                raise self._error(tr("a comma or {closer} is missing", closer=closer))
            key, label = self._label() if closer == "}" else ("", "")
            item = _Item(filler, key, label, self._value(depth + 1))
            items.append(item)
            filler = self._filler()
            if comma := self._takes(","):
                item.gap, filler = filler, self._filler()
        value = {item.key: item.node.value for item in items} if closer == "}" else [item.node.value for item in items]
        return _Node(value, "", items, filler, comma)

    def _label(self) -> tuple[str, str]:
        start = self._at
        if not self._text.startswith('"', start):
            raise self._error(tr("a name in double quotes, or the closing brace, is missing"))
        key = self._value(0).value
        self._filler()
        if not self._takes(":"):
            raise self._error(tr("a colon is missing"))
        self._filler()
        return key, self._text[start : self._at]

    def _patched(self, node: _Node, value: Any, indent: str | None) -> str:
        """`indent` is that of the line on which the node starts; None inside a one-line container."""
        if _canonical(node.value) == _canonical(value):
            return node.text
        if not isinstance(value, dict | list) or type(value) is not type(node.value):
            return self._fresh(value, indent)
        inner = self._inner_indent(node, indent)
        pairs = _pair_members(node, value) if isinstance(value, dict) else _pair_elements(node, value)
        parts: list[str] = []
        comments, tail = "", node.tail
        last_old = max((place for place, (item, _, _) in enumerate(pairs) if item), default=-1)
        for place, (item, key, wanted) in enumerate(pairs):
            if item is None:
                if place > last_old:  # A comment that ends the last line stays on that line.
                    comments, tail = comments + tail.rstrip(), tail[len(tail.rstrip()) :]
                lead = self._newline + inner if inner is not None else " " * bool(parts)
                label = "" if key is None else self._fresh(key, None) + ": "
                parts.append(self._joined(comments, lead) + label + self._fresh(wanted, inner))
            elif wanted is _REMOVED:
                comments = self._joined(comments, item.lead.rstrip())
                continue
            else:
                text = self._patched(item.node, wanted, inner)
                parts.append(self._joined(comments, item.lead) + item.label + text + item.gap)
            comments = ""
        if not node.items and inner is not None:
            tail = f"{self._newline}{indent}"
        tail = self._joined(comments, tail)
        body = ",".join(parts) + "," * node.trailing_comma + tail if parts else tail * bool(tail.strip())
        return node.text[0] + body + node.text[-1]

    def _inner_indent(self, node: _Node, indent: str | None) -> str | None:
        if not node.items:
            return None if indent is None else indent + self._step
        lines = [item.lead.rpartition("\n")[2] for item in node.items if "\n" in item.lead]
        return lines[-1][: len(lines[-1]) - len(lines[-1].lstrip())] if lines else None

    def _joined(self, comments: str, filler: str) -> str:
        """A `//` comment must not swallow what follows it."""
        swallows = "//" in comments.rpartition("\n")[2] and not filler.lstrip(" \t").startswith(("\r", "\n"))
        return comments + self._newline * swallows + filler

    def _fresh(self, value: Any, indent: str | None) -> str:
        text = json.dumps(value, ensure_ascii=False, indent=None if indent is None else self._step)
        return text.replace("\n", f"{self._newline}{indent}")


_REMOVED = object()
# An old item or None, the key if it is a member, and the value that it must take.
_Pair = tuple[_Item | None, str | None, Any]


def _canonical(value: Any) -> str:
    """Python takes True for 1; JSON does not."""
    return json.dumps(value, sort_keys=True)


def _pair_members(node: _Node, value: dict[str, Any]) -> list[_Pair]:
    last = {item.key: item for item in node.items}  # Of two members with one name, hosts read the last.
    pairs: list[_Pair] = []
    for item in node.items:
        shadowed = item.key in value and last[item.key] is not item
        pairs.append((item, item.key, item.node.value if shadowed else value.get(item.key, _REMOVED)))
    return pairs + [(None, key, wanted) for key, wanted in value.items() if key not in last]


def _pair_elements(node: _Node, value: list[Any]) -> list[_Pair]:
    matcher = SequenceMatcher(None, [*map(_canonical, node.value)], [*map(_canonical, value)], autojunk=False)
    pairs: list[_Pair] = []
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        old, new = node.items[old_start:old_end], value[new_start:new_end]
        pairs += [(item, None, new[place] if place < len(new) else _REMOVED) for place, item in enumerate(old)]
        pairs += [(None, None, wanted) for wanted in new[len(old) :]]
    return pairs
