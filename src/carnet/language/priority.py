"""Guesses how soon a request is wanted, from the words that frame it and never from its subject."""

from __future__ import annotations

from collections.abc import Iterator

from carnet.core.text import FOREIGN
from carnet.language.own_words import own_words
from carnet.language.phrases import Phrases, Words, word_set
from carnet.language.verbs import COMMON_VERBS, is_imperative
from carnet.language.words import DETERMINERS, NEGATIONS, PAUSES, SENTENCE_ENDS, is_slip_for, is_word, runs

URGENT, NORMAL, LAST = 1, 3, 5

# Idioms mean the same wherever they stand.
_URGENT_IDIOMS = Phrases("""
    asap $ | asap please/stp/thanks/merci | urgently | as soon/fast/quickly as possible
    as soon/fast/quickly as you possibly? can | this/it/that is the most urgent | utmost/absolute priority/urgency
    urgence absolue | before else | now/becoming/getting urgent $ | priority one is | ahead of everything/anything
    urgentissime | urgent request/ask from | demande urgente de/du/des
    drop/stop/pause everything $ | drop/stop/pause everything else | drop/stop/pause what/whatever you are doing
    everything else on hold | can not wait $ | can not wait until/till/any/another | before anything/everything else
    before you do anything | do/fix/handle this/that/it first | first thing $ | hurry up | no time to lose/waste
    top/highest priority $ | takes priority/precedence | your top/first/highest/number one? priority
    first/top priority is | treat * as urgent/critical/p0 | need/needs an? urgent/emergency | it is urgent that/to
    have/is/got an emergency $ | have/got an emergency with/on/in/here | fix/do it/this/that now $ | to the top of your
    au plus vite/tot | aussi vite/tot/rapidement que possible | c est le plus urgent | en tout premier $
    la priority du jour | devient urgent | le plus vite/tot/rapidement possible | des que possible | urgemment
    en urgence | de/en toute urgence | en priority | laisse/laissez tout tomber
    lache/arrete/stoppe/lachez/arretez tout $ | toutes affaires cessantes | peut/peux pas/plus attendre $
    peut pas attendre demain/lundi | avant tout le reste | avant toute autre? chose | le reste de cote | ca presse/urge
    depeche toi | avant tout $ | c est assez? presse | fais/faites/traite/regarde/corrige ca/le en premier
    fais/faites ca/le d abord | a faire/traiter en premier | ta priority | besoin urgent | il est urgent de/d/que
    priority max/absolue/maximale sur/pour | passe avant tout | a faire/traiter/corriger sans attendre/delai/tarder
    ai/a une urgence | le feu $
    fais le/ca sur-le-champ/immediatement/maintenant $ | fais le/ca tout de suite
""")
_LAST_IDIOMS = Phrases("""
    no/zero rush/hurry/urgency/urgence/pressure | far from urgent | at the end of this/everything $
    after the other tasks | not in a/any rush/hurry | no need to rush/hurry | take your time
    this/it/that/which/one can wait | can wait $ | at your leisure/convenience | nice to have $ | back burner
    when/once your done/finished | when/once/after/whenever you are done/finished/free/through/bored/idle
    when/once/after you have? finish/finished
    when/whenever/if you have/get/find a/the/some? spare/free? chance/time/moment/minute/sec/downtime
    when/if you have nothing else/better | when/whenever you can $ | whenever you want/like $ | if time permits/allows
    when/whenever you get a? round/around to | if there is time | when/whenever convenient | after everything else
    after/once the rest | once everything else | do/leave/save/keep this/that/it for/until/till? the? last/later/end $
    when/once done/finished $ | when everything/the else/rest is done/finished | as a/the last/final step
    once that/this/everything is done/finished | after/once your/the current task | bottom of your
    this/it/that at/to the bottom/end of the/your list/queue/pile $ | this/it/that is the least urgent/important
    when/once/after you have? wrap/wrapped up | ca en bas de la/ta pile/liste $ | c est le moins urgent/important
    pas/inutile * te/vous presser/depecher | apres avoir tout? fini/termine | a temps perdu
    loin d etre urgent | apres les autres taches | a voir/faire plus tard $ | quand c est fini de ton cote
    quand/si tu/t as/auras un/l creux/occasion
    sans urgence | pas d urgence | rien ne/de? presse/pressant | ca ne? presse/urge pas | pas presse/pressee
    sans te/vous presser | y a pas le feu | pas de rush | prends/prenez ton/votre temps | ca/cela attendra
    ca/cela peut/pourra attendre | peut/pourra attendre $ | a l occasion $ | a/dans tes/ton temps/heures perdu/perdues
    quand/lorsque/si tu/t/vous as/auras/avez/aurez le/un/du/une/deux/cinq/# temps/moment/minute/minutes/min/instant
    quand/lorsque/si tu/t/vous n? as/auras/avez/aurez plus? rien d/de/a
    quand/lorsque tu/t/vous en? as/auras/avez/aurez tout? fini/termine | quand tu/vous peux/pourras/pouvez/pourrez $
    une fois que tu/t/vous as/auras/avez/aurez tout? fini/termine | apres tout? le reste | une fois le reste
    une fois ta/tes/ton * fini/finie/finies/termine/terminee | un de ces jours/quatre | s il te/vous? reste du temps
    fais/faites/garde ca/le en/pour dernier | a faire/traiter en dernier | garde/laisse ca/le pour la/plus fin/tard
""")
# Labels also name things ("the urgent flag"), so they count only when said of the request.
_URGENT_LABELS = Phrases("""
    urgent/urgente/urgents/urgence/emergency/critical/critique/prioritaire/p0/p1/blocker/bloquant/pressing/vite/asap
    high/highest/top/first/max/haute priority | priority haute/absolue/max/maximale/high/one/un
    time sensitive/critical | time-sensitive/time-critical/hurry | priority number/numero one/un | d urgence
    le plus urgent aujourd'hui? | most urgent
""")
_LAST_LABELS = Phrases("""
    low/lower/lowest/basse/faible priority | priority basse/faible/low/minimale | someday/eventually/whenever/lastly
    later on? | for later | plus tard | pour plus tard | at some point | one day | un jour | en tout? dernier lieu?
    at the end | a la toute? fin | tout a la fin | pour finir/terminer | pour la fin | afterwards | last thing
    last $ | a l occasion | nice to have | when/once done/finished | une fois fini/termine | secondaire
""")
_PRIORITY = Phrases("priority | important")
# Adverbs of time also describe what a program does.
_AT_ONCE = Phrases("""
    immediately | right now/away | right this minute/second/instant | straight away | immediatement | tout/tt de suite
    sans attendre/delai/tarder | d urgence | sur le champ | sur-le-champ | without delay
""")
_AFTERWARDS = Phrases("later on? | plus tard | at the end | a la toute? fin | at some point | en dernier | last")
_INTENSIFIERS = word_set("""
    very really definitely totally absolutely probably particular particularly especially real big huge all
    largement vraiment tres bien specialement particulierement franchement
""")
_NOT_ABOUT_TIME = Phrases("""
    urgent and/et/vs/or/ou not/non urgent/urgents | arret/bouton/contact/contacts/numero/procedure/plan/sortie d urgence
    and/or later | [ urgent/asap ] , | low/faible/basse , * urgent | urgent , high/normal/medium/haute/moyen
    save/bookmark/sauvegarder/enregistrer * * later/tard | date au plus tot
""")
_PADDING = Phrases("""
    this/it/its/that/is/one/a/an/the/super/quite/pretty/so/too/extremely/kinda/at/also/just/now/fyi/btw | kind/sort of
    please/hey/hi/ok/oh/sorry/though/we/have/got/there/i/am/fix/bug/request/task/issue/problem/thing/stuff/here/maybe
    c/est/ca/ce/assez/hyper/ultra/trop/plutot/stp/du/de/d/tout/un/une/y/il/on/truc/demande/la/si/en/thanks/merci
""")
_BREAKS = SENTENCE_ENDS | PAUSES | word_set("but mais and et then puis because car so donc")
_NAMING = DETERMINERS - word_set("this that all ce tout") | word_set("what called named word label mot nomme by par")
_SUBJECT_NOUNS = word_set("mode flag label badge tag option button field column queue filter status bouton champ")
_SUBORDINATES = word_set("if when whether which where who whose are si quand qui lorsque sont as comme")
_DESCRIBING = _SUBORDINATES - {"as"} | word_set("""
    is does should must why how they make makes instead not est doit doivent devrait pourquoi comment il elle pas
""")
_BEHAVIOUR = word_set("""
    add put append move insert place show display print return retry redirect close load appear call sort let allow
    ajoute mets deplace insere affiche renvoie redirige ferme charge appelle trie supprime remove strip permets cree
""")
_OPENS_REQUEST = DETERMINERS - {"du", "des"} | word_set("""
    please can could we i prod production il on je tu peux faut stp
""")
_TO_BE_DONE = Phrases("a faire/corriger/traiter/regler/reparer/regarder | i/we need | il me/nous faut")
_REPAIRS = word_set("fix corrige repare revert")
_KEY_WORDS = ("urgent", "urgently", "urgence", "emergency", "immediately", "immediatement", "priority", "rush", "hurry")


def guess_priority(text: str) -> int:
    """1 for urgent, 5 for last, else 3. Urgency wins where a message says both."""
    words = _NOT_ABOUT_TIME.removed_from([word for word in own_words(text) if word not in _INTENSIFIERS])
    words = [_respelled(word, before) for before, word in zip(["", *words], words, strict=False)]
    return min((signal for clause in runs(words, _BREAKS) for signal in _signals(clause)), default=NORMAL)


def _respelled(word: str, before: str) -> str:
    if word == "1" and before in ("priority", "numero", "number"):
        return "one"
    if not is_word(word):
        return word if word in _BREAKS or word == FOREIGN else ","
    return word if word in _KEY_WORDS else next((key for key in _KEY_WORDS if is_slip_for(word, key)), word)


def _signals(clause: Words) -> Iterator[int]:
    for start, end in _LAST_IDIOMS.spans(clause):
        if not _is_named(clause, start, end):
            yield LAST
    for start, end in _URGENT_IDIOMS.spans(clause):
        if not _is_named(clause, start, end):
            yield LAST if _is_denied(clause, start, end) and clause[start] != "peut" else URGENT
    for start, end in _URGENT_LABELS.spans(clause):
        if _labels_request(clause, start, end):
            yield LAST if _is_denied(clause, start, end) else URGENT
    for start, end in _LAST_LABELS.spans(clause):
        if _labels_request(clause, start, end) and not _is_denied(clause, start, end):
            yield LAST
    for start, end in _PRIORITY.spans(clause):
        if _is_denied(clause, start, end) and _labels_request(clause, start, end):
            yield LAST
    yield from _timing(clause)


def _timing(clause: Words) -> Iterator[int]:
    for start, end in _AT_ONCE.spans(clause):
        if start <= 2 and _is_denied(clause, start, end):
            yield LAST
        elif _times_request(clause, start, end) or (start == 0 and clause[end:] and is_imperative(clause[end:])):
            yield URGENT
    if any(_times_request(clause, start, end) for start, end in _AFTERWARDS.spans(clause)):
        yield LAST
    if clause[0] in _REPAIRS and clause[-1] in ("now", "maintenant") and clause[-2] not in ("for", "pour"):
        yield URGENT


def _times_request(clause: Words, start: int, end: int) -> bool:
    """ "Fix it right away", and not "close the socket right away"."""
    if not _PADDING.make_up(clause[end:]) or _is_named(clause, start, end):
        return False
    before = clause[:start]
    if _TO_BE_DONE.match(before):
        return True
    if clause[start] == "d" and len(before) > 1 and before[-2] in DETERMINERS and before[0] not in _REPAIRS:
        return False  # "Le bouton d'urgence."
    verbs = [word for previous, word in zip(["", *before], before, strict=False) if previous not in DETERMINERS]
    return not before or (before[0] not in DETERMINERS and (_DESCRIBING | _BEHAVIOUR).isdisjoint(verbs))


def _is_named(clause: Words, start: int, end: int) -> bool:
    return (start > 0 and clause[start - 1] in _NAMING) or not _SUBJECT_NOUNS.isdisjoint(clause[end : end + 1])


def _is_denied(clause: Words, start: int, end: int) -> bool:
    before = _PADDING.removed_from(clause[:start])
    if clause[end : end + 1] == ["pas"]:
        return True
    return bool(before) and (before[-1] in NEGATIONS or (before[-1] in ("need", "besoin") and len(before) > 1))


def _opens_request(words: Words) -> bool:
    return bool(words) and (words[0] in _OPENS_REQUEST or (len(words) > 1 and is_imperative(words)))


def _labels_request(clause: Words, start: int, end: int) -> bool:
    before, after = [word for word in clause[:start] if word not in NEGATIONS], clause[end:]
    if _PADDING.make_up(before):
        return _PADDING.make_up(after) or (_opens_request(after) and not _is_named(clause, start, end))
    if not _PADDING.make_up(after) or not _SUBORDINATES.isdisjoint(before):
        return False
    if len(before) == 1 and _is_denied(clause, start, end) and before[0] not in COMMON_VERBS:
        return True  # "Détail pas urgent."
    rest = len(before)
    while rest and before[rest - 1] not in ("is", "its", "est", "c") and _PADDING.match(before, rest - 1):
        rest -= 1
    return before[rest - 1] in ("is", "its", "est", "c") or (
        before[0] in _REPAIRS and rest == len(before) and not after
    )
