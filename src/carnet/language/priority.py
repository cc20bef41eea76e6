"""Guesses how soon a request is wanted, from the words that frame it and never from its subject."""

from __future__ import annotations

from collections.abc import Iterator

from carnet.core.text import FOREIGN
from carnet.language.own_words import own_words
from carnet.language.phrases import Phrases, Words, word_set
from carnet.language.words import DETERMINERS, NEGATIONS, PAUSES, SENTENCE_ENDS, is_word, runs

URGENT, NORMAL, LAST = 1, 3, 5

# Idioms mean the same wherever they stand.
_URGENT_IDIOMS = Phrases("""
    asap | urgently | as soon/fast/quickly as possible | as soon/fast/quickly as you can | drop everything $
    drop everything else | drop/stop what/whatever you are doing | stop everything $ | can not wait $
    before anything/everything else | do this/that/it first | first thing $ | hurry up | no time to lose/waste
    top/highest priority $ | au plus vite/tot | le plus vite/tot/rapidement possible | des que possible | urgemment
    d urgence $ | en urgence | de/en toute urgence | en priority | laisse/laissez tout tomber
    lache/arrete/lachez/arretez tout $ | toutes affaires cessantes | peut/peux pas attendre $ | avant tout le reste
    avant toute autre? chose | ca presse | ca urge | depeche toi | fais/faites/traite/regarde/corrige ca/le en premier
    fais/faites ca/le d abord | a faire/traiter en premier | avant tout $ | c est tres/assez? presse
    fix/do it/this/that now $
""")
_LAST_IDIOMS = Phrases("""
    no/zero rush/hurry/urgency/pressure | not in a/any rush/hurry | no need to rush/hurry | take your time
    this/it/that/which can wait | can wait $ | at your leisure/convenience | nice to have $ | back burner
    when/once/after/whenever you are all? done/finished/free/through | when/once/after you have? finish/finished
    when/whenever/if you have/get/find a/the/some? spare/free? chance/time/moment/minute/sec/second
    when/whenever you can $ | whenever you want/like $ | when/whenever you get a? round/around to | if time permits
    if there is time | when/whenever convenient | after everything else | after/once the rest | once everything else
    do/leave/save/keep this/that/it for/until/till? the? last/later/end $ | when/once done/finished $
    when everything/the else/rest is done/finished | sans urgence | pas d urgence | rien ne/de? presse/pressant
    ca ne? presse pas | pas presse/pressee | sans te/vous presser | y a pas le feu | pas de rush
    prends/prenez ton/votre temps | ca/cela peut/pourra attendre | peut/pourra attendre $ | a l occasion $
    quand/lorsque/si tu/t/vous as/auras/avez/aurez le/un/du/une/deux/cinq/# temps/moment/minute/minutes/min/instant
    quand/lorsque tu/t/vous as/auras/avez/aurez tout? fini/termine | quand tu/vous peux/pourras/pouvez/pourrez $
    une fois que tu/t/vous as/auras/avez/aurez fini/termine | apres tout? le reste | a/dans tes/ton temps perdu
    une fois le reste | un de ces jours/quatre | fais/faites/garde ca/le en/pour dernier | a faire/traiter en dernier
    garde/laisse ca/le pour la/plus fin/tard | s il te/vous? reste du temps
""")
# Labels also name things ("the urgent flag"), so they count only when said of the request.
_URGENT_LABELS = Phrases("""
    urgent/urgente/urgents/urgence/emergency/critical/critique/prioritaire/p0/p1/blocker/bloquant/pressing/vite
    high/highest/top/first/max/haute priority | priority haute/absolue/max/maximale/high/one/1 | time sensitive/critical
    time-sensitive/time-critical/hurry | priority number/numero one/un/1/#
""")
_LAST_LABELS = Phrases("""
    low/lower/lowest/basse/faible priority | priority basse/faible/low/minimale | someday/eventually/whenever/lastly
    later on? | for later | plus tard | pour plus tard | at some point | one day | un jour | en dernier lieu?
    at the very? end | a la toute? fin | tout a la fin | pour finir/terminer/la fin? | afterwards | last thing
    last $ | a l occasion | nice to have | when/once done/finished | une fois fini/termine | secondaire
""")
_PRIORITY = Phrases("priority | important")
# Adverbs of time also describe what a program does.
_AT_ONCE = Phrases("immediately | right now/away | straight away | immediatement | tout de suite | sans attendre/delai")
_AFTERWARDS = Phrases("later on? | plus tard | at the very? end | a la toute? fin | at some point | en dernier | last")
_PADDING = Phrases("""
    this/it/its/that/is/one/a/an/the/very/really/super/quite/pretty/so/too/extremely/kinda/all/at/also/just/now/fyi/btw
    please/hey/hi/ok/oh/sorry/though/we/have/got/there/i/am/fix/bug/request/task/issue/problem/thing/stuff/here/maybe
    c/est/ca/ce/tres/vraiment/assez/hyper/ultra/trop/plutot/stp/du/de/d/tout/un/une/y/il/on/truc/demande/la/si/en
""")
_BREAKS = SENTENCE_ENDS | PAUSES | word_set("but mais and et then puis because car so donc")
_NAMING = DETERMINERS - word_set("this that all ce tout") | word_set("what called named word label mot nomme by par")
_SUBJECT_NOUNS = word_set("mode flag label badge tag option button field column queue filter status bouton champ")
_EMERGENCY_THINGS = word_set("arret bouton contact contacts numero appel sortie procedure plan message")
_SUBORDINATES = word_set("if when whether which where who whose are si quand qui lorsque sont as comme")
_DESCRIBING = _SUBORDINATES - {"as"} | word_set("""
    is does should must why how it they make makes instead not est doit doivent devrait pourquoi comment il elle pas
""")
_BEHAVIOUR = word_set("""
    add put append move insert place show display print return retry redirect close load appear call sort
    ajoute mets deplace insere affiche renvoie redirige ferme charge appelle trie supprime remove strip
""")
_OPENS_REQUEST = DETERMINERS | word_set("""
    fix please can could we i prod production look check run revert add update clean write do make remove rename
    corrige repare regarde lance il on je tu peux faut stp ajoute mets fais pense nettoie ecris supprime renomme
""")
_REPAIRS = word_set("fix corrige repare revert")


def guess_priority(text: str) -> int:
    """1 for urgent, 5 for last, else 3. Urgency wins where a message says both."""
    words = [
        _respelled(word) if is_word(word) or word in _BREAKS or word == FOREIGN else "," for word in own_words(text)
    ]
    return min((signal for clause in runs(words, _BREAKS) for signal in _signals(clause)), default=NORMAL)


def _respelled(word: str) -> str:
    if word.startswith(("ur", "ug", "ru")) and 5 <= len(word) <= 9 and len(set(word) ^ set("urgent")) <= 1:
        return word if word in ("urgently", "urgence", "urgency") else "urgent"
    if word.startswith(("imm", "ime")) and word.endswith(("tly", "tely", "tement", "tment")) and "dia" in word:
        return "immediately"
    return word


def _signals(clause: Words) -> Iterator[int]:
    for start, end in _LAST_IDIOMS.spans(clause):
        if not _is_named(clause, start, end):
            yield LAST
    for start, end in _URGENT_IDIOMS.spans(clause):
        if not _is_named(clause, start, end):
            yield LAST if _is_denied(clause, start) and clause[start] != "peut" else URGENT
    for start, end in _URGENT_LABELS.spans(clause):
        if _labels_request(clause, start, end):
            yield LAST if _is_denied(clause, start) else URGENT
    for start, end in _LAST_LABELS.spans(clause):
        if _labels_request(clause, start, end) and not _is_denied(clause, start):
            yield LAST
    for start, end in _PRIORITY.spans(clause):
        if _is_denied(clause, start) and _labels_request(clause, start, end):
            yield LAST
    yield from _timing(clause)


def _timing(clause: Words) -> Iterator[int]:
    for phrases, priority in ((_AT_ONCE, URGENT), (_AFTERWARDS, LAST)):
        for start, end in phrases.spans(clause):
            before = clause[:start]
            if not _PADDING.make_up(clause[end:]) or _is_named(clause, start, end):
                continue
            if priority == URGENT and _is_denied(clause, start) and len(before) <= 2:
                yield LAST
            elif not (_DESCRIBING - {"it"} | _BEHAVIOUR).intersection(before) and clause[0] not in DETERMINERS:
                yield priority


def _is_named(clause: Words, start: int, end: int) -> bool:
    if start > 0 and clause[start] == "d" and clause[start - 1] in _EMERGENCY_THINGS:
        return True
    return (start > 0 and clause[start - 1] in _NAMING) or not _SUBJECT_NOUNS.isdisjoint(clause[end : end + 1])


def _is_denied(clause: Words, start: int) -> bool:
    before = _PADDING.removed_from(clause[:start])
    return bool(before) and (before[-1] in NEGATIONS or (before[-1] in ("need", "besoin") and len(before) > 1))


def _labels_request(clause: Words, start: int, end: int) -> bool:
    before, after = [word for word in clause[:start] if word not in NEGATIONS], clause[end:]
    if _PADDING.make_up(before):
        return _PADDING.make_up(after) or (after[0] in _OPENS_REQUEST and after[0] not in ("du", "des"))
    if not _PADDING.make_up(after) or not _SUBORDINATES.isdisjoint(before):
        return False
    rest = len(before)
    while rest and before[rest - 1] not in ("is", "its", "est", "c") and _PADDING.match(before, rest - 1):
        rest -= 1
    return before[rest - 1] in ("is", "its", "est", "c") or (
        before[0] in _REPAIRS and rest == len(before) and not after
    )
