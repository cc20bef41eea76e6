"""Reads a short reply as a yes, a no, or neither. A yes is a message with nothing else in it."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import groupby
from typing import Literal

from carnet.core.record import Record
from carnet.core.text import FOREIGN
from carnet.language.own_words import own_words
from carnet.language.phrases import Phrases, Words, word_set
from carnet.language.words import PAUSES, SENTENCE_ENDS, is_word, split_words

Ref = tuple[int, int | None]

_LONGEST_REPLY = 2000
_YES = Phrases("""
    alrighty/yes/yeah/yep/yup/yea/ya/yah/y/aye
    ok/k/sure/alright/absolutely/definitely/certainly/affirmative/lgtm/sgtm/agreed
    approve/approved/confirm/confirmed/granted/allowed/authorized/authorised/accepted/proceed/go/okey-dokey/+1
    approve/confirm/allow/accept it/that/this/them | i approve/confirm/agree/accept/consent/authorize it/that/this?
    go ahead/on | go right ahead | go for it | do/run it/that | ship/send it | please do $ | lets go
    lets do it/this/that | of course | sure thing | for sure | all right | by all means | make it so | green light
    permission granted | sounds/looks good/great/fine | fine by/with me | works for me | that works | that/it is fine/ok
    sure , why not | fine $ | good to go | you have/got my/the ok/approval/permission/blessing/go ahead?
    you have/got got? my/the green light | that/it is a yes | be my guest | you can/may go/proceed ahead?
    you can/may do it | you may $ | totally/indeed/obviously/gladly | yes sir/indeed | you bet
    i am ok/fine with it/that | 👍/✅/👌/✔/☑/🆗
    oui/ouais/ouaip/ouep/oue/ui/dac/dacc/carrement/absolument/evidemment/volontiers/banco/fonce/foncez/affirmatif
    valide/validee/approuve/confirme/accorde/autorise/accepte/entendu | d accord/acc/ac | bien sur/entendu
    bien sur que oui | tout a fait | vas/va/allez/allons y | ca marche/roule/passe | ca me va/convient
    c est? bon/ok/parti/valide/d accord? | feu vert | je/j valide/confirme/approuve/autorise/accepte | je suis d accord
    tu/vous peux/pouvez y aller | on y va | fais/faites le | tu/vous peux/pouvez le faire
    tu/vous/t as/avez mon/le feu/accord/ok/go vert? | avec plaisir
    je te/vous donne mon/le feu/accord vert? | bon pour accord/moi | tu peux $ | allez $ | fais $ | mais oui
    oh/ah que oui | je t/vous en prie | c est oui | je dis oui | je veux bien $
""")
_NO = Phrases("""
    no/nope/nah/naw/n/never/negative/deny/denied/reject/rejected/refuse/refused/decline/declined/abort/cancel/stop/veto
    no way | absolutely/definitely/certainly/better not | of course not | hell no | not now/yet/today/ok/approved
    not this/that time/one | not a chance | not at all | do not | do not do/run it/that/this | never mind | hold off/on
    forget/skip/leave/drop it/that | i would? rather not | i would? rather you did/do not | not on your life
    i refuse/decline/reject/disagree | i do not approve/agree/want | permission denied | no go | lets not
    👎/❌/🚫/⛔/🛑/✖/-1 | no-go | wait | i said no | that/it is a no | nuh uh | nuh-uh | do not you dare
    do not proceed/continue | do not go ahead/on | god no
    non/nan/jamais/negatif/annule/annulez/annuler/arrete/arretez/refus/refusee/rejete/rejette/niet/interdit/attends
    pas d accord | pas question/maintenant/encore/ok | pas du tout | pas pour le/l moment/instant | pas tout de suite
    pas cette fois ci? | surtout/absolument/certainement/surement pas | hors de question | bien sur que non
    laisse/laissez tomber/beton | je refuse | je ne? veux/valide/prefere pas | je ne? suis pas d accord | oublie
    n y va/vas/allez pas | ne le? fais/faites/lance/touche pas/rien | ne fais/faites surtout pas | fais/lance pas
    jamais de la vie | en aucun cas | vaut mieux pas | c est non
    j ai dit non | je dis non | vraiment pas | n y va/vas/allez surtout pas | touche a rien | ne touche a rien
    n en fais/faites rien | oh/ah que non | mais non
""")
_AFTER_NO = Phrases("""
    do/run/go/proceed ahead? | it/that/this/them/ca/cela/ça/tout/y/yet/now/anything | for now | pour l/le instant/moment
    sorry/desole/desolee
""")
_THANKS = Phrases("""
    thanks a? lot/again? | thank you very/so? much? | many thanks | cheers | merci bien/beaucoup? | mille mercis | 🙏
""")
_COURTESY = Phrases("""
    please/great/good/perfect/cool/nice/awesome/excellent/oh/ah/well/then/and/just/now/mate/🚀/🙂/😊/🎉/💯/❤
    no problem/problems/worries/prob/objection/objections/issue/issues/concerns | np | to/for/by/with me | all good
    very good | hell | stp/parfait/super/nickel/top/genial/impeccable/impec/bien/bon/bah/ben/alors/allez/et/maintenant
    tres bien | s il te/vous plait | pas de souci/soucis/probleme/pb | aucun/sans souci/probleme/hesiter | pour moi
    c est? parfait/top/nickel
""")
_CARRY_ON = Phrases("""
    continue/continuez/resume/next/noted/understood/gotcha/reprends/poursuis/suite/compris/vu/recu/bravo/fine/hm/hmm
    keep going | carry on | got it | i see | good/nice/great job/work | well done | makes sense | je vois | c est note
    tu/vous peux/pouvez continuer | you can continue | on continue | bien joue/note | beau travail/boulot | la suite
""")
_APPRECIATES = Phrases("""
    it/that works now? | works now | that/it is great/perfect/awesome/good/better | much appreciated
    exactly/right/roger | appreciate it | no need $ | claude | ca fonctionne | exactement | pas besoin $ | c est mieux
""")
_WELCOMES = Phrases("""
    continue/continuez/please/stp | carry on | keep going | why not | pourquoi pas | je veux bien | ok thanks/merci
    good/great/bonne idea/idee | that would be great/nice/helpful/good
""")
_STILL_ASKS = Phrases("run/send/ship it/that | not/pas ok")
_PARTS = {"yes": _YES, "no": _NO, "thanks": _THANKS, "courtesy": _COURTESY, "carry on": _CARRY_ON}
_BEFORE_REF = Phrases("to/for/on/pour/a/sur/la/the/card/cards/carte/cartes")
_CONDITIONS = word_set("""
    if once when after but only unless except until provided first later si quand apres mais seulement sauf fois
""")
_SEPARATORS = (SENTENCE_ENDS | PAUSES | {"*", "&"}) - {"?"}
_STRETCHED = word_set("yes yeah yep yup ok k go sure no nope nah oui ouais non nan merci stop")
_SLIPS = {"yse": "yes", "yas": "yes", "ys": "yes", "okay": "ok", "oiu": "oui", "oki": "ok", "ahaed": "ahead"}


class ReplyReading(Record):
    verdict: Literal["yes", "no", "other"]
    refs: tuple[Ref, ...] = ()  # The (card, line) pairs that it names.
    reason: str = ""  # What follows a no.
    why_not: str = ""  # Why something close to a yes settles nothing, for the agent.
    names_kinds: tuple[str, ...] = ()  # The kinds of action that "yes, push it" names.


class _Opening(Record):
    """The stock phrases that a reply starts with."""

    parts: frozenset[str]
    refs: tuple[Ref, ...]
    rest: Words


def read_reply(text: str) -> ReplyReading:
    if len(text) > _LONGEST_REPLY:
        return ReplyReading("other")
    words = _reply_words(text)
    opening = _read_opening(words)
    parts, rest = opening.parts, opening.rest
    if "no" in parts and "yes" not in parts:
        return _read_refusal(text, words, opening)
    if "yes" in parts and parts.isdisjoint(("no", "carry on")) and not _hesitates(text, words):
        kinds = _echoed_kinds(rest) if rest else ()
        if kinds or not rest:
            return ReplyReading("yes", opening.refs, names_kinds=kinds)
    elif parts >= {"yes", "carry on"} and "no" not in parts and not rest and {"continue", "fine"}.intersection(words):
        return ReplyReading("yes", opening.refs)
    return ReplyReading("other", why_not=_why_not(text, words, opening))


def is_acknowledgement(text: str) -> bool:
    """Whether the message only says ok, thanks, go on, yes or no."""
    if len(text) > _LONGEST_REPLY:
        return False
    words = _reply_words(text)
    opening = _read_opening(words, _PARTS | {"welcome": _WELCOMES, "praise": _APPRECIATES})
    # With no card to answer, "run it" is a request; and the number of "top 10" is no card's.
    has_a_number = bool(opening.refs) and opening.parts.isdisjoint(("yes", "no"))
    return bool(opening.parts) and not (opening.rest or has_a_number or _STILL_ASKS.found_in(words))


def accepts_offer(text: str) -> bool:
    """Whether the message takes up what the agent has just offered to do."""
    if len(text) > _LONGEST_REPLY:
        return False
    words = _reply_words(text)
    others = _read_opening(_WELCOMES.removed_from(words))
    welcomes = _WELCOMES.found_in(words) and not others.rest and "no" not in others.parts
    return welcomes or read_reply(text).verdict == "yes"


def _reply_words(text: str) -> list[str]:
    return [_unstretched(word) for word in own_words(text.replace(":)", " ").replace(":+1:", "👍").strip())]


def _unstretched(word: str) -> str:
    squeezed = "".join(letter for letter, _ in groupby(word))
    return squeezed if squeezed in _STRETCHED else _SLIPS.get(squeezed, word)


def _read_opening(words: Words, kinds: Mapping[str, Phrases] = _PARTS) -> _Opening:
    parts: set[str] = set()
    refs: list[Ref] = []
    position = 0
    while position < len(words):
        end, part = max((phrases.match(words, position), name) for name, phrases in kinds.items())
        ref_at = _BEFORE_REF.skip(words, position)
        if end:
            parts.add(part)
        elif ref_at < len(words) and (ref := _ref(words[ref_at])):
            refs.append(ref)
            end = ref_at + 1
        elif words[position] in _SEPARATORS:
            end = position + 1
        else:
            end = _AFTER_NO.match(words, position) if "no" in parts else 0
            if not end or not _ends_phrase(words, _AFTER_NO.skip(words, position)):
                break
        position = end
    return _Opening(frozenset(parts), tuple(dict.fromkeys(refs)), words[position:])


def _ends_phrase(words: Words, position: int) -> bool:
    return position == len(words) or words[position] in _SEPARATORS or bool(_COURTESY.match(words, position))


def _ref(word: str) -> Ref | None:
    card, dot, line = word.removeprefix("c").partition(".")
    if card.isdecimal() and len(word) < 12 and (line.isdecimal() or not dot):
        return int(card), int(line) if dot else None
    return None


def _hesitates(text: str, words: Words) -> bool:
    """A yes that trails off, or an "ok, thanks" that only says that the answer was read."""
    if text.rstrip().endswith(("..", "…")) or "~" in text:
        return True
    return _THANKS.found_in(words) and [word for word in _THANKS.removed_from(words) if is_word(word)] == ["ok"]


def _echoed_kinds(rest: Words) -> tuple[str, ...]:
    from carnet.language.orders import echoed_kinds

    return echoed_kinds(_THANKS.removed_from(rest))


def _read_refusal(text: str, words: Words, opening: _Opening) -> ReplyReading:
    rest = opening.rest
    if not rest:
        return ReplyReading("no", opening.refs)
    said = words[: len(words) - len(rest)]
    if rest[0] == "?":
        return ReplyReading("other")
    if said[-1] in _SEPARATORS or rest[0] in ("because", "car", "parce") or said[-1] in ("non", "nope", "nah", "nan"):
        return ReplyReading("no", opening.refs, _text_after(text, len(said)))
    if opening.refs and _ref(said[-1]):
        return ReplyReading("no", opening.refs, _text_after(text, len(said)))
    from carnet.language.retraction import read_retraction

    retraction = read_retraction(text)
    if retraction and retraction.kinds:
        return ReplyReading("no", opening.refs, text.strip(), names_kinds=retraction.kinds)
    return ReplyReading("other")


def _text_after(text: str, count: int) -> str:
    """`text` as it was typed, less its first `count` words."""
    pieces = text.split()
    for index, piece in enumerate(pieces):
        count -= len(split_words(piece))
        if count < 0:
            return " ".join(pieces[index:])
    return ""


def _why_not(text: str, words: Words, opening: _Opening) -> str:
    if "yes" not in opening.parts:
        if "thanks" in opening.parts and not opening.rest:
            return "thanks are not a yes"
        quoted = any(word.startswith(FOREIGN) for word in words) and len(words) < 8
        return "a yes in a quotation or a paste is not theirs" if quoted and _YES.found_in(split_words(text)) else ""
    if "?" in words:
        return "it has a question mark"
    if "no" in opening.parts:
        return "it mixes yes and no, which need a message each"
    if any(word.startswith(FOREIGN) for word in words):
        return "it holds a quotation or a paste"
    if not _CONDITIONS.isdisjoint(opening.rest):
        return "it comes with a condition"
    return "it says more than yes" if opening.rest else "it is not a clear yes"
