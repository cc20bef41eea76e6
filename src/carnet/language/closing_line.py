"""Finds the `carnet:` line that ends an agent's answer, and the number of open tasks that the answer gives."""

from __future__ import annotations

import re

from carnet.core.record import Record
from carnet.language.counts import count_in_prose
from carnet.language.filings import Filing, read_line
from carnet.language.phrases import Phrases
from carnet.language.words import split_words

__all__ = ["Closing", "Filing", "read_closing", "read_filings"]

_TAIL = 4000  # Only the end of an answer is read.
_LONGEST_SIGN_OFF = 160
_DECORATION = " \t*_`~>#-•+[]()|"
_INTRODUCES_EXAMPLE = Phrases("""
    example/exemple/e.g/format/syntax/syntaxe | such as | for instance | like this/so? : | comme ceci/ca/suit
    would write/be/look/end | ressemble/ressemblerait a
""")


class Closing(Record):
    filings: tuple[Filing, ...] = ()
    count: int | None = None  # The number of open tasks, from the line or else from the prose.
    unread: tuple[str, ...] = ()  # Pieces of the line that were not understood.
    body: str = ""  # The answer without the line.


def read_filings(line: str) -> Closing:
    """Reads what follows `carnet:`."""
    return Closing(*read_line(line[:_TAIL]))


def read_closing(answer: str) -> Closing:
    answer = answer.rstrip()
    head, lines = answer[:-_TAIL], answer[-_TAIL:].split("\n")
    closing = Closing(body=answer)
    last = next((index for index in reversed(range(len(lines))) if _split_at_prefix(lines[index])), None)
    if last is not None and (found := _read_block(lines, last)):
        closing = found.replace(body=(head + found.body).strip())
    return closing if closing.count is not None else closing.replace(count=count_in_prose(closing.body[-_TAIL:]))


def _read_block(lines: list[str], last: int) -> Closing | None:
    """The line at `last` with those that continue it, unless it is an example or the answer goes on after it."""
    start, end = last, last + 1
    while start and (previous := _split_at_prefix(lines[start - 1])) and not previous[0]:
        start -= 1
    while end < len(lines) and _continues(lines[end]):
        end += 1
    parts = [_split_at_prefix(line) or ("", line.lstrip(_DECORATION)) for line in lines[start:end]]
    before, after = [*lines[:start], parts[0][0]], lines[end:]
    if sum(line.lstrip().startswith("```") for line in before) % 2:
        after = [line for line in after if line.strip() != "```"]
        before = before[:-2] if before[-2].lstrip().startswith("```") else [*before[:-1], "```"]
    prose, sign_off = "\n".join(before).rstrip().removesuffix("\n---").rstrip(), "\n".join(after).strip()
    if len(sign_off) > _LONGEST_SIGN_OFF or sign_off.count("\n") > 2 or _introduces_example(prose):
        return None
    closing = read_filings(" ; ".join(part[1] for part in parts))
    return closing.replace(body=f"{prose}\n\n{sign_off}".rstrip())


def _split_at_prefix(line: str) -> tuple[str, str] | None:
    """The prose before `carnet:` on this line, and what follows it."""
    if "</" in line:
        line = re.sub(r"</?(?:sub|sup|small|em|strong|code|[bip])>", "", line)
    lowered = line.replace("İ", "I").lower()
    start = lowered.find("carnet")
    while start >= 0:
        before, after = line[:start].rstrip(_DECORATION), line[start + len("carnet") :].lstrip(" \xa0\u202f*_`")
        after = after.removeprefix("status").removeprefix("update")
        starts_line = not any(map(str.isalpha, before))
        if starts_line and after.startswith((":", "：", "]", "—", "–", "- ", "·", "|", "→")):
            return "", after[1:]
        if starts_line and after and _continues(after) and read_line(after)[1] is not None:
            return "", after
        if before.endswith((".", "!", "?", ":", "—", "✅")) and after.startswith(":"):
            return before, after[1:]
        start = lowered.find("carnet", start + 1)
    return None


def _continues(line: str) -> bool:
    filings, count, unread = read_line(line.lstrip(_DECORATION))
    return bool(filings or count is not None) and not unread


def _introduces_example(prose: str) -> bool:
    lead = prose.rpartition("\n")[2].rpartition(". ")[2]
    return lead.endswith((":", "e.g.")) and _INTRODUCES_EXAMPLE.found_in(split_words(lead))
