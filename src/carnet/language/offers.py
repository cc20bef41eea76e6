"""The work that a sentence offers to do, in the words of a task."""

from __future__ import annotations

import re

from carnet.language.phrases import Phrases
from carnet.language.words import DETERMINERS, fold, split_words

_YOU_WISH = "tu/vous le? veux/voulez/souhaites/souhaitez"
_THAT_I = "aussi/egalement? que je/j"
_OFFERS = Phrases(f"""
    shall/should/can/may i | shall/should we | do/would you also? want/like me to | want/need me to | you want me to
    let me know if/whether you would? want/like/need me to | let me know if i should | ready for me to
    if that/this works/sounds good? for? you? ,? i can/will | if you would? want/like/wish/prefer ,? i can/could/will
    if it/that? helps/needed/useful ,? i can/could | happy/glad to | i am/would be? happy/glad to
    say the word ,? and i can/will | would it help if i | how about i
    veux/voulez/souhaites/souhaitez/aimerais/aimeriez tu/vous {_THAT_I} | {_YOU_WISH} {_THAT_I} | dois/puis je
    est ce que {_YOU_WISH} {_THAT_I} | si {_YOU_WISH} ,? je peux | si besoin ,? je peux | faut il {_THAT_I}
    dis/dites moi si {_YOU_WISH} {_THAT_I} | ca te/vous dit {_THAT_I}
    n hesite/hesitez pas a me le? dire si {_YOU_WISH} {_THAT_I}
""")
# These offer only in a question.
_OFFERS_IF_ASKED = Phrases("i can/could | je peux/pourrais | ok to | is it ok to | est ce que je/j | je/j")
_OFFERS_A_THING = Phrases(f"want | do/would you want/like | veux/voulez/souhaites/souhaitez tu/vous | {_YOU_WISH}")
# These offer only before "if you want", or before a question such as "Shall I?".
_PROPOSES = Phrases("""
    i can/could | i would? suggest/recommend/propose | the next step is/would be? to | next step :
    je peux/pourrais | je te/vous? propose/suggere de/d | la prochaine etape est/serait de/d
""")
_SEEKS_ASSENT = Phrases("""
    sound/sounds good/ok | does that sound good/ok | ok | interested | want that | ca te/vous va | d accord
""")
_PADDING = Phrases("also/now/just/next/then/aussi/egalement/maintenant/ensuite ,? | go ahead and | :")
# What an offer that only points back says in place of the work.
_POINTS_BACK = Phrases(
    "proceed/continue/go/start/continuer/commence/do/fasse/procede ahead/on/it/that/this/so? $",
    "proceed/go ahead? with it/that/this $ | le fasse/fais $",
)
_COURTESIES = Phrases("help/assist/hear/see/report/say/be | answer any | t/vous aider")
_ANYTHING = Phrases("anything/something else | autre chose")
_IF_WANTED = (
    r"(?i)[\s,;—–-]{0,4}(?:if you(?:['’]d)? (?:want|like|wish|prefer)|if (?:that|it) helps|if (?:useful|helpful)"
    r"|just say (?:so|the word)|si (?:tu|vous) (?:le )?(?:veux|voulez|souhaite[sz])|si besoin"
    r"|(?:just )?let me know|dis-moi|dites-moi).*"
)
_OR_NOT = r"(?i),? (?:or|ou) (?:not|pas|non|leave (?:it|them|that)|is (?:this|that|it) \w+|stop here)\b[^?]*"
_CLAUSE_BREAK = r"[,;:] | [—–-] |—"
_PIECE = r"[JjDd]['’]|\S+"
_MOST_CLAUSES = 4
# "Que je mette" becomes "Mets". Regular verbs need no change.
_IMPERATIVES = {"mette": "mets", "fasse": "fais", "écrive": "écris", "prenne": "prends", "m'occupe": "occupe-toi"}


def offered_work(sentence: str, previous: str = "") -> str | None:
    """`previous` is the sentence before, which holds the work when this one only asks "Want me to?"."""
    sentence = re.sub(_OR_NOT, "", sentence.strip("*_"))
    words = split_words(sentence)
    if not {"or", "ou"}.isdisjoint(words):
        return None  # A yes chooses nothing.
    starts = [0, *(found.end() for found in re.finditer(_CLAUSE_BREAK, sentence))][:_MOST_CLAUSES]
    offers = (_offer_at_start(sentence[start:]) for start in starts)
    work = next((offer for offer in offers if offer is not None), None)
    if work is None and words[-1:] == ["?"] and _SEEKS_ASSENT.make_up(words[:-1]):
        work = ""
    if work is not None and (not work or _POINTS_BACK.match(split_words(work))):
        work = _after(_PROPOSES, previous)
    if not work or not _names_work(split_words(work)):
        return None
    verb, space, rest = work.partition(" ")
    verb = _IMPERATIVES.get(verb, verb)
    return verb[0].upper() + verb[1:] + space + rest


def _names_work(words: list[str]) -> bool:
    return not (_COURTESIES.match(words) or _ANYTHING.found_in(words) or DETERMINERS.issuperset(words))


def _offer_at_start(clause: str) -> str | None:
    if (work := _after(_OFFERS, clause)) is not None:
        return work
    if "?" not in clause:
        return _after(_PROPOSES, clause) if re.search(_IF_WANTED, clause) else None
    thing = _after(_OFFERS_A_THING, clause)
    return thing if thing and fold(thing.split()[0]) in DETERMINERS else _after(_OFFERS_IF_ASKED, clause)


def _after(openings: Phrases, clause: str) -> str | None:
    """What follows one of the openings, without politeness. None if the clause starts with none."""
    words = split_words(clause)
    opening = openings.match(words, _PADDING.skip(words))
    if not opening:
        return None
    length, rest = _PADDING.skip(words, opening), clause.strip()
    while length > 0 and (piece := re.match(_PIECE, rest)):
        length -= len(split_words(piece[0].rstrip("'’")))
        rest = rest[piece.end() :].lstrip()
    work = re.sub(rf"{_IF_WANTED}| (?:aussi|également)\b", "", rest).rstrip(" ?.!*_")
    return work.removesuffix(" too").removesuffix(" as well").removesuffix(" for you").rstrip(",")
