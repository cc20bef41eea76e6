"""What the end of an agent's answer asks or offers, and which cards it speaks of."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from carnet.core.text import FOREIGN, shorten
from carnet.language.counts import count_in_prose
from carnet.language.own_words import own_words
from carnet.language.phrases import Phrases, word_set
from carnet.language.words import fold, is_word, split_words

_TAIL = 6000  # Only the end of an answer is read.
_LONGEST_QUESTION = 500
_CARD = r"(?<![\w$!:/.#=-])C(\d{1,9})(?:\.\d+)?(?![\w/(+-]|:[A-Z]\d|\.\w)|\b(?i:card|carte)s? (?:n° ?|#)?(\d{1,9})\b"
_AFTER_QUESTION = Phrases("""
    let me know | just say/tell/reply | if so/not/yes | otherwise | i can/could/would/will/recommend/suggest/lean
    either way/works/is | your call | reply/answer/say | thanks/merci | dis/dites moi | sinon | si oui/non
    je peux/recommande/suggere/penche | reponds/repondez | my recommendation/preference | once/when you | des que
""")
_ASKS_WITHOUT_MARK = Phrases("""
    let me know which/whether/what/how/where/when | tell me which/whether/what/how/where | please confirm/choose/pick
    dis/dites moi quel/quelle/quels/quelles/lequel/laquelle/comment/ou/ce | merci de confirmer/choisir/preciser
""")
_SIGN_OFFS = Phrases("just let me know | let me know | just say the word | thanks/merci | dis/dites moi")
_ASKS_APPROVAL = Phrases("""
    approve/approval/approuver/approuve/approuvez/approbation/valider/valide/validez/validation/accord/awaits/awaiting
    reply/answer/say/type/reponds/repondez/tape/tapez with/par? yes/oui | waiting/waits for/on you/your | pending
    your ok/go/decision/confirmation/yes | en attente | attend ton/votre/ta | feu vert | confirm/confirmer
""")
_SETTLED = Phrases("""
    approved/refused/denied/rejected/expired/settled/approuvee/validee/refusee/expiree | example/exemple/e.g/would
    you gave | after/with/following/thanks your/for | grace a | tu/vous as/avez | a ete
""")
_OTHER_C = word_set("""
    cell cells cellule cellules column row sheet spreadsheet excel formula formule colonne feuille tableur standard
    compiler gcc clang norme capacitor condensateur instance kanban trello credit sim sd graphics bancaire
""")
_C_STANDARDS = (89, 90, 99)
_REQUESTS = word_set("""
    also too add fix make create write update remove delete rename change run check implement refactor test deploy
    push commit then and but btw can could please why what how need should
    aussi ajoute corrige fais cree ecris mets supprime renomme lance verifie puis et mais ensuite peux pourquoi faut
""")
_CHOOSING = Phrases("""
    the/option/number/one/use/take/pick/choose/keep/go/with/for/lets/i/would/prefer/think/please/thanks/ok/is/fine/it
    first/second/third/last/former/latter/both/neither/either/a/b/c/d/#/yes/no/whichever/you/your/call/decide/up/to
    le/la/les/l/premier/premiere/deuxieme/seconde/troisieme/dernier/derniere/deux/prends/utilise/garde/choisis/je
    prefere/plutot/stp/merci/oui/non/va/pour/pars/sur/avec/on/part/comme/tu/veux/choix/solution/un/une
""")
_NOTHING_TO_DO = Phrases("""
    nothing new? to do/report/fix/change/update/commit/review | nothing needs/needed/requires/required/changed/new
    no action/actions/change/changes/work/update/updates is/are/was/were? needed/required/necessary | no new
    everything is already? up to date | already up to date | all clear/quiet | rien a faire/signaler/corriger/changer
    rien de nouveau/neuf | aucune/aucun action/modification/changement n? est? necessaire/requise/requis | ras
    tout est deja? a jour | deja a jour
""")
_NO_TROUBLE = Phrases("no/aucune/aucun/sans new? error/errors/failing/failed/erreur/echec")
_BUT_SOMETHING = Phrases("""
    but/however/except/failed/failing/error/errors/mais/cependant/sauf/echec/erreur/echoue | could not
    i fixed/updated/added/changed/created/opened/removed/found | j ai corrige/ajoute/modifie/cree/ouvert/supprime/trouve
""")


def closing_question(body: str) -> str | None:
    """The question that the answer ends on, with the options listed after it."""
    question, options = _question_and_options(body)
    return question and shorten(" ".join([question, *options]), _LONGEST_QUESTION)


def closing_options(body: str) -> list[str]:
    """The options listed after the closing question, without their markers."""
    question, options = _question_and_options(body)
    return list(map(_without_marker, options)) if question else []


def closing_offer(body: str) -> str | None:
    """What the answer ends by offering to do, in the words of a task. What a card holds is no offer."""
    from carnet.language.offers import offered_work

    lines, items = _split_at_last_list(body)
    if items and lines and lines[-1].endswith(":"):
        lines[-1] += " " + ", ".join(map(_without_marker, items))
    else:
        lines += items
    while lines and _only_signs_off(lines[-1]):
        lines.pop()
    if not lines:
        return None
    above = _sentences(lines[-2])[-1] if len(lines) > 1 else ""
    sentences = [sentence[:_LONGEST_QUESTION] for sentence in [above, *_sentences(lines[-1])][-3:]]
    for previous, sentence in reversed(list(pairwise(sentences))):
        if work := offered_work(sentence, previous):
            return None if named_cards(work) else work
    return None


def named_cards(body: str) -> set[int]:
    return set(_cards(body[-10 * _TAIL :]))


def presented_cards(body: str) -> set[int]:
    """The cards that the answer shows as waiting for a decision."""
    presented: set[int] = set()
    for line in _prose_lines(body):
        if not (cards := set(_cards(re.sub(r"`(?!C\d+(\.\d+)?`|carnet approve )[^`]*`", "", line)))):
            continue
        words = split_words(line)
        if _ASKS_APPROVAL.found_in(words) and not _SETTLED.found_in(words) and _OTHER_C.isdisjoint(words):
            says_card = not {"card", "carte", "carnet"}.isdisjoint(words)
            presented |= {card for card in cards if says_card or card not in _C_STANDARDS}
    return presented


def asks_something_else(body: str, card: int) -> bool:
    """Whether a bare yes could be the answer to something other than this card."""
    sentences = [sentence for line in _prose_lines(body) for sentence in _sentences(line)]
    return any((_asks(sentence) or closing_offer(sentence)) and card not in _cards(sentence) for sentence in sentences)


def only_answers(text: str, question: str, options: Sequence[str]) -> bool:
    """Whether the message answers the question and requests nothing new."""
    typed = own_words(text) if len(text) <= _LONGEST_QUESTION else [FOREIGN]
    words = [word for word in typed if is_word(word)]
    if not words or "?" in typed or FOREIGN in typed:
        return False
    offered = set(split_words(" ".join([question[:_LONGEST_QUESTION], *options])[:_TAIL]))
    new = [word for word in _CHOOSING.removed_from(words) if word.lstrip(FOREIGN) not in offered]
    # One bare value, such as a port or a name, is an answer too.
    return not new or (len(new) == 1 and len(words) <= 3 and new[0] not in _REQUESTS and words[0] not in _REQUESTS)


def reports_nothing_to_do(body: str) -> bool:
    """Whether a short answer says that there was nothing to do, and reports no work, trouble or question."""
    if len(body) > 600 or "?" in body:
        return False
    words = split_words(body)
    untroubled = _NO_TROUBLE.removed_from(words)
    return _NOTHING_TO_DO.found_in(words) and not _BUT_SOMETHING.found_in(untroubled)


def _cards(text: str) -> Iterator[int]:
    return (int(code or number) for code, number in re.findall(_CARD, text)) if "c" in text.lower() else iter(())


def _question_and_options(body: str) -> tuple[str | None, list[str]]:
    lines, options = _split_at_last_list(body)
    if options and _asks(options[-1]):
        lines, options = lines + options, []
    sentences = [sentence for line in lines[-2:] for sentence in _sentences(line)]
    while sentences and not _asks(sentences[-1]) and _trails_question(sentences[-1]):
        sentences.pop()
    return (sentences[-1] if sentences and _asks(sentences[-1]) else None), options


def _split_at_last_list(body: str) -> tuple[list[str], list[str]]:
    """The lines of the answer, and apart from them the items of the list that ends it."""
    lines = _prose_lines(body)
    items: list[str] = []
    while lines and _is_option(lines[-1]):
        items.insert(0, lines.pop())
    return lines, items


def _without_marker(item: str) -> str:
    return item if item.startswith("Option") else item.partition(" ")[2].strip()


def _prose_lines(body: str) -> list[str]:
    """Without emphasis; a block of code is one FOREIGN line."""
    fenced = body.count("```", 0, -_TAIL) % 2 == 1
    lines = []
    for line in body[-_TAIL:].replace("**", "").splitlines():
        bare = line.strip()
        if bare.count("```") % 2:
            fenced = not fenced
            lines.append(FOREIGN)
        elif not fenced and bare.strip("-_*"):
            lines.append(bare)
    return lines


def _sentences(line: str) -> list[str]:
    return re.split(r"(?<=[.!?])(?<!^\d\.)(?<!^\d\d\.)(?<!\.[^\W\d]\.)\s+(?=[^\s?!])", line)


def _asks(sentence: str) -> bool:
    bare = sentence.rstrip("*_) ")
    while bare and not bare[-1].isascii() and not bare[-1].isalpha() and bare[-1] not in "»”？":
        bare = bare[:-1].rstrip()
    if bare.endswith(("?", "？")):
        return not bare.startswith("#")
    return any(cue in fold(bare) for cue in (" me ", "moi", "please", "merci")) and _ASKS_WITHOUT_MARK.found_in(
        split_words(bare)
    )


def _is_option(line: str) -> bool:
    marker = line.split()[0]
    numbered = marker.endswith((".", ")")) and len(label := marker.strip("().")) <= 2 and label.isalnum()
    return numbered or marker in ("-", "*", "•", "Option")


def _trails_question(sentence: str) -> bool:
    words = split_words(sentence)
    only_signs = FOREIGN not in words and not any(map(is_word, words))
    return only_signs or sentence.startswith("(") or bool(_AFTER_QUESTION.match(words))


def _only_signs_off(line: str) -> bool:
    words = [word for word in split_words(line) if is_word(word)]
    is_count = len(_sentences(line)) == 1 and not _asks(line) and count_in_prose(line) is not None
    return is_count or (FOREIGN not in line and _SIGN_OFFS.make_up(words))
