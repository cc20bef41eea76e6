"""A short title for a request."""

from __future__ import annotations

from carnet.core.text import FOREIGN, shorten, visible
from carnet.language.own_words import READ_LIMIT, own_lines
from carnet.language.phrases import Phrases
from carnet.language.words import is_word, split_words

TITLE_LIMIT = 70
_ENOUGH_WORDS = 3
_LONGEST_OPENING = 8
_OPENINGS = Phrases("""
    hi/hello/hey/yo there/claude/again? | good morning/afternoon/evening | ok/so/also/and/oh/btw/please/thanks
    thank you | by the way | can/could/would you | i would? want/need/like you to
    bonjour/bonsoir/salut/coucou claude? | alors/et/stp/merci/ah | au fait | s il te/vous plait | merci de/d
    peux/pourrais/pouvez/pourriez tu/vous | tu peux/pourrais | est ce que tu peux/pourrais
""")


def make_title(text: str) -> str:
    """The first of the person's own sentences, without greetings; the start of the paste if that is all there is."""
    lines = [line for line in own_lines(text) if any(map(str.isalnum, line))]
    own = [piece for line in lines for piece in [*line.replace(FOREIGN, " ").split(), "\n"]]
    pieces = _first_sentences(own[_opening_length(own) :]) or _first_sentences(own)
    if not pieces:
        pieces = [piece for piece in text.lstrip()[:READ_LIMIT].split() if not piece.startswith(("```", FOREIGN))]
    title = visible(" ".join(pieces[:TITLE_LIMIT])).rstrip(" .,:;")
    if own and own[0].istitle():
        title = _with_capital(title)
    if len(title) > TITLE_LIMIT and (cut := title.rfind(" ", TITLE_LIMIT // 2, TITLE_LIMIT)) > 0:
        title = title[:cut].rstrip(" .,:;") + "…"
    return shorten(title, TITLE_LIMIT) or "…"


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
        if words and _OPENINGS.make_up(words):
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
