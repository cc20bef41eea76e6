"""The words of a text that matter, for searching and for telling that two texts say the same."""

from __future__ import annotations

import re

from carnet.language.phrases import word_set
from carnet.language.words import fold

_FILLERS = word_set("the a an please always le la les l un une des du de d stp svp toujours")
_COMMON = _FILLERS | word_set("""
    and or but not no of to in on at by for from with as is are was were be been it its this that these those i me my we
    our you your he she they them do does did don t s can could should would will have has had what which who how why
    when where there here if then so also just now some any all about into out up more very ok yes thanks
    add fix make use get let need want like look see try change update new
    et ou mais ne n pas non oui au aux en dans sur par pour avec sans est sont etre ete ce cet cette ces ca c j je tu il
    elle on nous vous ils moi toi mon ma mes ton ta tes son sa ses notre nos votre vos qui que qu quoi quel quelle
    comment quand si alors aussi plus tres tout tous y ai as avoir peux peut faut fais fait faire merci
    ajoute corrige mets
""")
_MOST_READ = 2000
_WORD = r"[^\W_]+"
_SIGN = r"[+#<>=%$€£]|(?<!\S)-(?=\w)"
# Letters that have no accent to drop, as people type them on another keyboard.
_LETTERS = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})


def words_of(text: str) -> list[str]:
    return re.findall(_WORD, _plain(text))


def search_terms(text: str, limit: int) -> list[str]:
    return list(dict.fromkeys(word for word in words_of(text) if word not in _COMMON))[:limit]


def fingerprint(text: str) -> str:
    """The same whatever the case, accents, punctuation, articles and politeness. "C++" is still not "C#"."""
    import hashlib

    words = " ".join(word for word in re.findall(f"{_WORD}|{_SIGN}", _plain(text)) if word not in _FILLERS)
    return hashlib.sha256((words or text).encode()).hexdigest()[:16]


def _plain(text: str) -> str:
    return fold(text[:_MOST_READ].casefold()).translate(_LETTERS)
