"""Cuts a message into clauses, and finds where the verb of an order would stand in each."""

from __future__ import annotations

from carnet.core.record import Record
from carnet.core.text import FOREIGN
from carnet.language.own_words import own_words
from carnet.language.phrases import Phrases, Words, word_set
from carnet.language.words import PAUSES, SENTENCE_ENDS, is_word, positions

AND = word_set("and then et puis pis ensuite & + →")
OR = word_set("or nor ou ni sinon")
BUT = word_set("but mais though sauf except")
_LINKS = AND | OR | BUT | PAUSES | SENTENCE_ENDS | word_set("so donc")

_ASKING = """
    can/could/would/will you mind? | peux/pourrais/pouvez/pourriez/veux tu/vous | tu/vous peux/pourrais/pouvez/pourriez
    est ce que tu/vous peux/pourrais/pouvez/pourriez | mind
"""
_TELLING = """
    please/stp | go ahead | feel free to | you can/may/should | you are free/allowed/welcome/cleared/good to
    i want/need/authorize/allow you to | i would like you to | you have my? permission/ok/approval/blessing to
    you have my/the green light to | you need/have to | make/be sure to/you | remember/try to | essaie/essaye de/d
    do not forget/hesitate to | it is ok/fine to | ok/good to | ok pour | je te donne l autorisation de/d | par contre
    permission to | vas/allez y | merci de/d | s il te/vous plait | veuillez | pense/pensez a
    n oublie/oubliez pas de/d | n hesite/hesitez pas a | hesite/hesitez pas a | oublie pas de/d | tu pourras/dois
    je t/vous autorise a | tu/t as le droit de/d | tu/t as mon/le accord/feu/ok vert? pour | tu es autorise/libre a/de/d
    je te laisse | feu vert pour | tu/t as carte blanche pour | continue/continuez a/de/d
    il faut/faudrait que tu | faut/faudrait que tu | je veux/voudrais bien? que tu | j aimerais bien? que tu | allez on
    j ai besoin que tu | t as plus qu a | tu n as plus qu a | y a plus qu a | il ne? reste plus? qu? a
"""
_FILLERS = """
    ok/yes/yeah/yep/yup/sure/alright/great/good/nice/perfect/cool/lgtm/thanks/now/just/also/finally/next/always/go
    simply/first/oh/hey/well/lets/quickly/kindly/directly/fine/awesome/claude/urgent/anyway/#
    looks/sounds good/great/fine | all good | thank you | time to | after that | afterwards | at the end
    oui/ouais/bon/allez/alors/nickel/parfait/super/top/merci/maintenant/juste/aussi/enfin/bref/direct/directement/bien
    d accord | c est? bon/ok/parfait pour? moi? | ca marche | ca me va | apres ca? | a la fin | pour finir | d abord
    il faut/faudrait | faut/faudrait | me/m/le/la/les/l/lui/leur/te/y | in the meantime | en attendant | du coup
"""
_FROM_NOW_ON = """
    from now/here on | going forward | in the? future | for the/this rest? of? the/this? session/day/task
    today/desormais/dorenavant/aujourd'hui | a partir de maintenant | a l avenir | pour cette session/tache
    pour le reste de la/cette session/journee/tache | pour toute la session/tache | pour la suite | until further notice
    until tonight | until i am/get back | while i am away/out/gone/afk | jusqu a nouvel ordre | jusqu a ce soir
    jusqu a mon retour | pendant mon absence | pendant que je suis absent/absente/parti/partie/en reunion?
"""
ASKING = Phrases(_ASKING)
ADDRESSING = Phrases(_ASKING, _TELLING)
LEAD_INS = Phrases(_ASKING, _TELLING, _FILLERS, _FROM_NOW_ON)
DURATION = Phrases(_FROM_NOW_ON)


class Clause(Record):
    words: Words  # Without signs.
    start: int  # Where it stands among the words of the message.
    end: int
    sentence: int
    links: Words  # The signs and conjunctions before it.
    ending: Words = ()  # Those after it.

    @property
    def core(self) -> Words:
        """From its verb on, if it is an order: without "ok", "please" or "can you"."""
        return self.words[LEAD_INS.skip(self.words) :]

    @property
    def lead(self) -> Words:
        return self.words[: LEAD_INS.skip(self.words)]


def split_clauses(words: Words) -> list[Clause]:
    clauses: list[Clause] = []
    links: list[str] = []
    start = sentence = 0
    for index, word in enumerate([*words, "\n"]):
        if not _separates(word) or (word == "et" and words[index - 1] == "fur"):  # "Au fur et à mesure."
            continue
        if index > start:
            sentence += not SENTENCE_ENDS.isdisjoint(links)
            before, links = links, []
            clauses.append(Clause(words[start:index], start, index, sentence, before, links))
        links.append(word)
        start = index + 1
    return clauses


def clauses_of(text: str) -> list[Clause]:
    return split_clauses(own_words(text))


def sentence_of(clause: Clause, clauses: list[Clause]) -> list[Clause]:
    return [other for other in clauses if other.sentence == clause.sentence]


def is_question(clause: Clause, clauses: list[Clause]) -> bool:
    return "?" in sentence_of(clause, clauses)[-1].ending


def cited_clauses(quote: str, words: Words, clauses: list[Clause]) -> list[Clause]:
    """The clauses that `quote` touches where it stands word for word, line breaks and its last stop aside."""
    cited = [_unquoted(word) for word in own_words(quote.strip().rstrip(".!,; ")) if word != "\n"]
    if not cited:
        return []
    places = [index for index, word in enumerate(words) if word != "\n"]
    starts = positions(cited, [_unquoted(words[place]) for place in places])
    spans = [(places[start], places[start + len(cited) - 1]) for start in starts]
    return [clause for clause in clauses if any(first < clause.end and last >= clause.start for first, last in spans)]


def _unquoted(word: str) -> str:
    return word.lstrip(FOREIGN) or word


def _separates(word: str) -> bool:
    return word in _LINKS or not (is_word(word) or word == FOREIGN)
