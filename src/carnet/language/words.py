"""Typed text as plain words: one spelling whatever the case, accents, apostrophes and common slips."""

from __future__ import annotations

import re
from collections.abc import Iterator

from carnet.core.text import FOREIGN
from carnet.language.phrases import Words, word_set

SENTENCE_ENDS = frozenset(".!?\n")
PAUSES = frozenset(",;:()[]-—–…")
NEGATIONS = word_set("not no never nothing none nor neither ne n pas jamais rien aucun aucune ni non nullement")
DETERMINERS = word_set("""
    the a an this that these those my your our its their all any each every some both
    le la les l un une des du ce cet cette ces mon ma mes ton ta tes notre nos votre vos son sa ses leur leurs
    tout tous toute toutes chaque
""")

_TOKEN = FOREIGN + r"\S*|(?:(?<!\S)[-+#@~./]{1,3})?\w+(?:(?:[-'./@+=]|://|:(?=\d))\w+)*/?|\S|\n"
_ELIDED = word_set("c d j l m n s t qu jusqu lorsqu puisqu quelqu")
_AFTER_HYPHEN = word_set("y moi toi le la les lui leur en tu vous nous il on je ce meme etre")
_AFTER_FRENCH_DONT = word_set("je j tu t on il elle ils nous vous le la les l")
_CONTRACTIONS = {"ll": "will", "re": "are", "ve": "have", "m": "am", "d": "would", "s": "is"}
_TAKES_IS = word_set("it that there here what he she who everything")
# fmt: off
_SPELLINGS = {
    "can't": "can not", "cant": "can not", "cannot": "can not", "won't": "will not", "wont": "will not",
    "dont": "do not", "doesnt": "does not", "didnt": "did not", "isnt": "is not", "shouldnt": "should not",
    "let's": "lets", "youre": "you are", "im": "i am", "ill": "i will", "thats": "that is", "u": "you", "ur": "your",
    "pls": "please", "plz": "please", "plese": "please", "thx": "thanks", "ty": "thanks", "okay": "ok", "okey": "ok",
    "oki": "ok", "okie": "ok", "w/o": "without", "nvm": "never mind", "nevermind": "never mind", "gonna": "going to",
    "cest": "c est", "daccord": "d accord", "n'importe": "nimporte", "dacord": "d accord", "jai": "j ai", "tas": "t as",
    "pa": "pas", "vasy": "vas y", "vazy": "vas y", "vazi": "vas y", "vasi": "vas y", "qd": "quand", "svp": "stp",
    "sil": "s il", "e-mail": "email", "e-mails": "emails", "prio": "priority", "pri": "priority",
    "priorite": "priority", "a.s.a.p": "asap", "high-priority": "high priority", "low-priority": "low priority",
    "top-priority": "top priority", "non-urgent": "not urgent", "pull-request": "pull request", "go-ahead": "go ahead",
    "force-push": "force push", "psuh": "push", "puhs": "push", "pouse": "pousse", "comit": "commit", "teh": "the",
    "aks": "ask", "dmander": "demander", "mrc": "merci", "mtn": "maintenant", "preapproved": "pre-approved",
    "nn": "non",
}
# fmt: on


def fold(text: str) -> str:
    """In lower case, without accents, and with straight apostrophes."""
    text = text.lower()
    if text.isascii():
        return text
    import unicodedata

    for apostrophe in "’‘ʼ´":
        text = text.replace(apostrophe, "'")
    # Marks cover accents and emoji variants; the range holds the skin tones.
    letters = unicodedata.normalize("NFKD", text)
    return "".join(char for char in letters if unicodedata.category(char) != "Mn" and not "🏻" <= char <= "🏿")


def split_words(text: str) -> list[str]:
    """Words and signs. Contractions are spelled out; paths, addresses and identifiers stay whole."""
    tokens = re.findall(_TOKEN, fold(text))
    words: list[str] = []
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        if token == "dont" and following.partition("'")[0] in _AFTER_FRENCH_DONT:
            words.append(token)
        else:
            words += _spelled_out(token)
    return words


def _spelled_out(token: str) -> list[str]:
    if token in _SPELLINGS:
        return _SPELLINGS[token].split()
    if token.isalnum() or len(token) > 60 or token.startswith(FOREIGN):
        return [token]
    head, apostrophe, tail = token.partition("'")
    if apostrophe and tail:
        if head in _ELIDED:
            return [head, *_spelled_out(tail)]
        if tail == "t":
            return [head.removesuffix("n"), "not"]
        if tail in _CONTRACTIONS and (tail != "s" or head in _TAKES_IS):
            return [head, _CONTRACTIONS[tail]]
    head, _, tail = token.rpartition("-")
    return [*_spelled_out(head), tail] if head and tail in _AFTER_HYPHEN else [token]


def is_slip_for(word: str, meant: str) -> bool:
    """Two letters swapped or, in a longer word, one left out or doubled."""
    if word[0] != meant[0] or abs(len(word) - len(meant)) > 1:
        return False
    for index in range(1, len(meant)):
        head, letter, tail = meant[:index], meant[index], meant[index + 1 :]
        if tail and word == head + tail[0] + letter + tail[1:]:
            return True
        if len(meant) > 5 and word in (head + tail, head + letter * 2 + tail):
            return True
    return False


def is_word(token: str) -> bool:
    return token[-1].isalnum() or len(token) > 1


def runs(words: Words, separators: frozenset[str]) -> Iterator[Words]:
    """The non-empty stretches between separators."""
    start = 0
    for index, word in enumerate(words):
        if word in separators:
            if index > start:
                yield words[start:index]
            start = index + 1
    if start < len(words):
        yield words[start:]


def up_to(words: Words, ends: frozenset[str]) -> Words:
    return words[: next((index for index, word in enumerate(words) if word in ends), len(words))]


def positions(part: Words, words: Words) -> Iterator[int]:
    """Each place where `part` stands in `words`."""
    return (index for index, word in enumerate(words) if word == part[0] and words[index : index + len(part)] == part)
