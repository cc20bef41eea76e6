"""Reads the quotes, escapes and expansions inside one word, and whole commands that hold nothing else."""

from __future__ import annotations

from collections.abc import Mapping

from carnet.gate.risk.shell.syntax import BREAK, Simple, Substitution, Text, Variable, Word

_SYNTAX = frozenset(";&|<>()`$#\n")
_KEYWORDS = frozenset({"if", "for", "while", "until", "case", "select", "function", "{", "[[", "!"})
_SPECIAL = frozenset("\\'\"$`<> \t\n")
_OPERATORS = (":-", ":=", ":?", "[@]", "[*]", "-", "=", "?", "%/")


def read_plain(source: str) -> Simple | None:
    """The command, if it is only words and quotes. Most are, and need no parser."""
    spans: list[tuple[int, int]] = []
    start, quote, escaped = 0, "", False
    for index, char in enumerate(source + " "):
        if escaped:
            escaped = False
        elif char == "\\" and quote != "'":
            escaped = True
        elif quote:
            if quote == '"' and char in "$`":
                return None
            quote = "" if char == quote else quote
        elif char in "'\"":
            quote = char
        elif char in _SYNTAX:
            return None
        elif char in " \t":
            spans.append((start, index))
            start = index + 1
    spans = [(begin, end) for begin, end in spans if source[begin:end].replace("\\\n", "")]
    if start <= len(source) or (spans and source[slice(*spans[0])] in _KEYWORDS):
        return None
    return Simple(tuple(read_word(source, begin, end, {}) for begin, end in spans))


def read_word(source: str, start: int, end: int, closings: Mapping[int, int], *, document: bool = False) -> Word:
    """`closings` maps where an expansion starts to where it ends. In a here-`document`, quotes are ordinary text."""
    if _SPECIAL.isdisjoint(source[start:end]):
        return (Text(source[start:end], document),)
    return _WordReader(source, start, end, closings, document).read()


def is_name(text: str) -> bool:
    return text.isascii() and text.isidentifier()


def unescaped(text: str) -> str:
    """As `$'…'` and printf read backslashes."""
    import re

    def character(found: re.Match[str]) -> str:
        code = found[1]
        if code[0] in "01234567":
            return chr(int(code, 8))
        return chr(int(code[1:], 16)) if len(code) > 1 else {"n": "\n", "t": "\t"}.get(code, code)

    return re.sub(r"\\(x[0-9a-fA-F]{1,2}|u00[0-9a-fA-F]{2}|[0-7]{1,3}|[nt\\'\"])", character, text)


class _WordReader:
    def __init__(self, source: str, start: int, end: int, closings: Mapping[int, int], document: bool) -> None:
        self.source, self.at, self.end, self.closings = source, start, end, closings
        self.document = self.quoted = document
        self.parts: list[Text | Variable | Substitution] = []

    def read(self) -> Word:
        while self.at < self.end:
            char, following = self.source[self.at], self.source[self.at + 1 : min(self.at + 2, self.end)]
            if char == "\\":
                self._escape(following)
            elif char == '"' and not self.document:
                self.quoted = not self.quoted
                self._add(Text("", True), self.at + 1)
            elif char == "'" and not self.quoted:
                closing = self.source.find("'", self.at + 1, self.end)
                closing = self.end if closing < 0 else closing
                self._add(Text(self.source[self.at + 1 : closing], True), closing + 1)
            elif char == "`":
                closing = self._unescaped("`", self.at + 1)
                script = self.source[self.at + 1 : closing].replace("\\`", "`").replace("\\$", "$")
                self._add(Substitution(script, self.quoted), closing + 1)
            elif char == "$" and following:
                self._dollar(following)
            elif char in "<>" and following == "(" and not self.quoted:
                closing = self._closing("(", ")")
                self._add(Substitution(self.source[self.at + 2 : closing - 1], True, as_file=True), closing)
            else:
                self._text()
        return tuple(self.parts)

    def _add(self, part: Text | Variable | Substitution, resume: int) -> None:
        self.parts.append(part)
        self.at = resume

    def _text(self) -> None:
        if not self.quoted and self.source[self.at] in " \t\n":  # Only an array or a default value holds a bare space.
            self._add(Text(BREAK), self.at + 1)
            return
        stops = '\\"$`' if self.quoted else _SPECIAL
        stop = self.at + 1
        while stop < self.end and self.source[stop] not in stops:
            stop += 1
        self._add(Text(self.source[self.at : stop], self.quoted), stop)

    def _escape(self, following: str) -> None:
        if following == "\n":
            self.at += 2
        elif not self.quoted or following in ("\\$`" if self.document else '\\$`"'):
            self._add(Text(following, True), self.at + 2)
        else:
            self._add(Text("\\", True), self.at + 1)

    def _dollar(self, following: str) -> None:
        inside = self.at + 2
        if following == "(":
            closing = self._closing("(", ")")
            script = self.source[inside : closing - 1]
            if script.startswith("(") and script.endswith(")") and self.closings.get(self.at + 2) is None:
                self._add(Variable("", self.quoted, "", self._inner(inside, closing - 1)), closing)
            else:
                self._add(Substitution(script, self.quoted), closing)
        elif following == "{":
            self._braced(self._closing("{", "}"))
        elif following == "'" and not self.quoted:
            closing = self._unescaped("'", inside)
            self._add(Text(unescaped(self.source[inside:closing]), True), closing + 1)
        elif following == '"' and not self.quoted:
            self.at += 1
        elif following in "0123456789@*#?$!-":
            self._add(Variable(following, self.quoted), inside)
        elif is_name(following):
            stop = self._name_end(inside)
            self._add(Variable(self.source[self.at + 1 : stop], self.quoted), stop)
        else:
            self._text()

    def _braced(self, closing: int) -> None:
        start = self.at + 2
        stop = start + 1 if self.source.startswith("@", start) else self._name_end(start)
        operator = next((known for known in _OPERATORS if self.source.startswith(known, stop)), "")
        name = self.source[start:stop] if operator or stop == closing - 1 else ""
        self._add(Variable(name, self.quoted, operator, self._inner(stop + len(operator), closing - 1)), closing)

    def _inner(self, start: int, end: int) -> Word:
        return read_word(self.source, start, end, self.closings)

    def _name_end(self, index: int) -> int:
        while index < self.end and is_name("_" + self.source[index]):
            index += 1
        return index

    def _unescaped(self, char: str, index: int) -> int:
        while index < self.end and self.source[index] != char:
            index += 2 if self.source[index] == "\\" else 1
        return min(index, self.end)

    def _closing(self, opener: str, closer: str) -> int:
        """Just past the bracket that closes this expansion. The parser misses some in here-documents."""
        if self.at in self.closings:
            return self.closings[self.at]
        depth = 0
        for index in range(self.at + 1, self.end):
            depth += (self.source[index] == opener) - (self.source[index] == closer)
            if depth == 0:
                return index + 1
        return self.end + 1
