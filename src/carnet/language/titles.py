"""A short title for a request."""

from __future__ import annotations

import re

from carnet.core.text import FOREIGN, shorten, visible
from carnet.language.own_words import READ_LIMIT, own_lines
from carnet.language.phrases import Phrases
from carnet.language.words import is_word, split_words

TITLE_LIMIT = 70
_ENOUGH_WORDS = 3
_LONGEST_OPENING = 12
_LEAD_INS = """
    so/also/and/now/then/btw/please | by the way | can/could/would you | i would? want/need/like you to
    alors/et/stp/maintenant/ensuite | au fait | s il te/vous plait | merci de/d
    peux/pourrais/pouvez/pourriez tu/vous | tu peux/pourrais | est ce que tu peux/pourrais
"""
# These can begin a request too ("ok button is misaligned"), so they go only before a pause or a lead-in.
_INTERJECTIONS = """
    hi/hello/hey/yo there/claude/again? | good morning/afternoon/evening | ok/oh/hmm/thanks/next | thank you
    great/perfect/nice/cool/good | that/it works | looks good | one more thing | quick question | i have a question
    bonjour/bonsoir/salut/coucou claude? | merci/ah/super/parfait/nickel | ca marche | autre chose | petite question
"""
_LEAD_IN = Phrases(_LEAD_INS)
_OPENINGS = Phrases(_LEAD_INS, _INTERJECTIONS)
_MARKUP = r"(?m)^#{2,6} +|(?<!\S)\*\*(\w[^*\n]*)\*\*"
_COLOURS = r"\x1b\[[\d;]*m"


def make_title(text: str) -> str:
    """The first of the person's own sentences, without greetings; the gist of the paste if that is all there is."""
    own = _own_pieces(text)
    pieces = _first_sentences(own[_opening_length(own) :]) or _first_sentences(own) or _pasted_pieces(text)
    title = visible(" ".join(pieces[:TITLE_LIMIT])).rstrip(" .,:;")
    if own and own[0].istitle():
        title = _with_capital(title)
    if len(title) > TITLE_LIMIT and (cut := title.rfind(" ", TITLE_LIMIT // 2, TITLE_LIMIT)) > 0:
        title = title[:cut].rstrip(" .,:;") + "…"
    return shorten(title, TITLE_LIMIT) or "…"


def _own_pieces(text: str) -> list[str]:
    """What stands between spaces, with a line break after each line. A JSON document has none."""
    if text.lstrip().startswith(("{", "[{", "[\n")) and text.rstrip().endswith(("}", "]")):
        return []
    own = "\n".join(line for line in own_lines(text) if any(map(str.isalnum, line))).replace(FOREIGN, " ")
    if "\x1b" in own:
        own = re.sub(_COLOURS, "", own)
    if "**" in own or "## " in own:
        own = re.sub(_MARKUP, r"\1", own)
    return [piece for line in own.splitlines() for piece in [*line.split(), "\n"]]


def _pasted_pieces(text: str) -> list[str]:
    text = text.strip()
    if text.startswith("Traceback (most recent call last)"):
        text = text.rpartition("\n")[2]
    return [piece for piece in text[:READ_LIMIT].split() if not piece.startswith(("```", FOREIGN))]


def _with_capital(title: str) -> str:
    """Gives back the capital that a dropped greeting took, except to a name such as `utils.py` or `iOS`."""
    first = title.partition(" ")[0].rstrip(",:")
    is_plain = first.islower() and all(letter.isalpha() or letter in "'\u2019" for letter in first)
    return title[0].upper() + title[1:] if is_plain else title


def _opening_length(pieces: list[str]) -> int:
    """How many pieces are greetings, politeness and their punctuation."""
    length, words = 0, list[str]()
    for index, piece in enumerate(pieces[:_LONGEST_OPENING]):
        words += filter(is_word, split_words(piece[:TITLE_LIMIT]))
        pauses = not piece[-1].isalnum()
        ends_with_lead_in = any(end == len(words) for _, end in _LEAD_IN.spans(words))
        if words and _OPENINGS.make_up(words) and (pauses or ends_with_lead_in):
            length = index + 1
    return length


def _first_sentences(pieces: list[str]) -> list[str]:
    kept: list[str] = []
    for piece in pieces[:TITLE_LIMIT]:
        if piece != "\n":
            kept.append(piece)
        ends = piece.endswith((".", "!", "?", "\n")) and piece not in ("e.g.", "i.e.", "cf.", "vs.")
        if ends and len(kept) >= _ENOUGH_WORDS and not kept[-1].endswith(":"):
            break
    return kept
