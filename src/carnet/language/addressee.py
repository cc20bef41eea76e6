"""Whether a verb is an imperative, and not the end of "I will commit and push" or "a script to tag and push"."""

from __future__ import annotations

from carnet.language.clauses import ADDRESSING, AND, LEAD_INS, OR, Clause
from carnet.language.conditions import is_harmless_timing
from carnet.language.phrases import Phrases, Words, word_set
from carnet.language.targets import USUAL_BRANCHES
from carnet.language.verbs import COMMON_VERBS, SUBJECTS, is_imperative
from carnet.language.waivers import waiver_subject, without_waivers
from carnet.language.words import DETERMINERS, NEGATIONS

_SOMEONE_ELSE = Phrases("""
    will/would/should/shall/must/did/going/used/vais/va/vont/allons/doit/doivent/devrait/devrais | let me | laisse moi
    i can/want/usually/always/prefer | je peux/veux/prefere | c est moi | how/why/who/pourquoi/whether | me to/de/d/a
    script/hook/button/job/workflow/function/command/alias/bot/action/target/pipeline/ci/app/tool * to/that/which
    script/hook/bouton/job/workflow/fonction/commande/alias/bot/action/cible/outil * qui/pour | comment faire/on/je
    make/have/let/teach/tell the/it/them/my/our/him/her/users | fais en sorte | dis/demande a/lui/leur | est ce que/qu
""")
_SETS_A_SCENE = word_set("""
    on in inside upon for at during before with given under instead dans sur au lors pour avant pendant avec sous plutot
""")
_FRENCH_ON = Phrases("on a/est/va/verra/fera/peut/en/y/n/ne/s/se/vient/dirait/part/passe/recommence/repart/utilise")
_BEFORE_EXCEPTION = Phrases("""
    do everything/anything $ | forbidden/banned/prohibited/interdit/interdite/defendu | off the table | off limits
    never/not do $ | pas/jamais faire $
""")
_SO = word_set("so donc")
_PROHIBITION = Phrases("""
    do not | never/not/nor/neither/jamais/pas/ni/surtout/interdit | no $ | under/in/by no | en/sous aucun | no way
""")
_SPARES = Phrases("pas besoin/grave/mal/urgent/de/la | not bad/urgent/great/perfect")
_FRENCH_PROHIBITION = Phrases("ne/n * pas/plus/rien")
_STATE = Phrases("""
    i am/like/love/trust/agree | i have? checked/reviewed/read/tested | we/you/they are | je suis/valide | t as raison
    j ai relu/teste/verifie | on est | il manque/reste/y | to me | good to | ca marche/passe/va/me
    c/ce est/sont/un/une | it/that is/looks/works/seems/passes/builds | you got/nailed/found | tu as raison
    is/are/looks/look/seems/works/pass/passes/passed/done/fixed/est/sont/marche/passe/passent/fonctionne/semble/repond
""")
_HABIT = Phrases("workflow/routine/procedure/habit/habitude/steps/etapes | i/we/you always/usually/often | en general")
_BEFORE_A_NOUN = DETERMINERS | {"de", "d", "of"}
_ARTICLES = word_set("the le la les l")


def is_addressed(order: Clause, sentence: list[Clause]) -> bool:
    place = sentence.index(order)
    if any(not OR.isdisjoint(clause.links) for clause in sentence[place : place + 2]):
        return False
    if _is_excepted(order, sentence[:place]):
        return False
    opening = sentence[place - 1] if place and not sentence[place - 1].core else order  # "Go ahead and push."
    if any(ADDRESSING.found_in(clause.lead) and AND.isdisjoint(clause.links) for clause in (opening, order)):
        return True
    return all(_lets_an_order_follow(clause, sentence[index + 1 :]) for index, clause in enumerate(sentence[:place]))


def _is_excepted(order: Clause, before: list[Clause]) -> bool:
    """ "Do everything but push", "one thing is forbidden, push"."""
    if not {"except", "sauf"}.isdisjoint(order.links):
        return True
    if not before or not AND.isdisjoint(order.links) or not USUAL_BRANCHES.isdisjoint(before[-1].words):
        return False
    return _BEFORE_EXCEPTION.found_in(before[-1].words)


def _own_core(clause: Clause) -> Words:
    """Empty for a clause that is only politeness or a waiver."""
    if waiver_subject(clause.words) is not None:
        return ()
    words = without_waivers(clause.words)
    return words[LEAD_INS.skip(words) :]


def _lets_an_order_follow(clause: Clause, rest: list[Clause]) -> bool:
    core = _own_core(clause)
    if not core or is_harmless_timing(core):
        return True
    if core[0] in _SETS_A_SCENE and not _FRENCH_ON.match(core):
        return False
    links = rest[0].links
    if not _SOMEONE_ELSE.found_in(core) and (is_imperative(core) or clause.lead[-1:] == ["go"]):
        return True
    if not AND.isdisjoint(links) and "," not in links:
        # Only "the docs" in "update the tests and the docs and push".
        return not AND.isdisjoint(clause.links) and len(core) <= 2 and clause.words[0] in _ARTICLES
    return not _may_open_a_list(clause, core, rest)


def _may_open_a_list(clause: Clause, core: Words, rest: list[Clause]) -> bool:
    """In "I will commit, push and merge" and "don't commit, push", the verbs after the comma share its subject."""
    if not _SO.isdisjoint(rest[0].links) or _FRENCH_PROHIBITION.match(core):
        return False
    if _PROHIBITION.match(core) and not _SPARES.match(core):
        return not (rest[0].lead and len(core) > 2)
    if _HABIT.found_in(core):
        return True
    if not (_SOMEONE_ELSE.found_in(core) or not (DETERMINERS | SUBJECTS).isdisjoint(clause.words)):
        return False
    ends_on_a_verb = core[-1] in COMMON_VERBS and _BEFORE_A_NOUN.isdisjoint(clause.words[-2:-1])
    goes_on = any(not (AND | OR).isdisjoint(later.links) and _own_core(later) for later in rest)
    holds_a_verb = len(core) <= 4 and not COMMON_VERBS.isdisjoint(core)
    return ends_on_a_verb or ((goes_on or holds_a_verb) and not _is_remark(core))


def _is_remark(core: Words) -> bool:
    """It says how things stand, and names nobody who could be the subject of the verb that follows."""
    rest = _STATE.removed_from(core)
    is_brief = len(core) <= 2 and NEGATIONS.isdisjoint(core)
    return SUBJECTS.isdisjoint(rest) and (is_brief or len(rest) < len(core)) and not _SOMEONE_ELSE.found_in(core)
