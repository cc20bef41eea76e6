"""Whether a verb is an imperative, and not the end of "I will commit and push" or "a script to tag and push"."""

from __future__ import annotations

from itertools import pairwise

from carnet.language.clauses import ADDRESSING, AND, LEAD_INS, OR, Clause
from carnet.language.conditions import is_harmless_timing
from carnet.language.phrases import Phrases, Words, word_set
from carnet.language.waivers import waiver_subject, without_waivers
from carnet.language.words import NEGATIONS

_IMPERATIVES = word_set("""
    add amend apply build bump change check cherry-pick clean close comment commit connect correct create delete deploy
    do document draft drop edit extract fetch file finish fix format generate get git go implement install lint log look
    make merge move open patch polish post pull push put read rebase rebuild refactor regenerate reformat remove rename
    replace reply rerun reset resolve restart revert review rewrite run save send set sort split squash ssh stage start
    stash switch sync tag take test tidy try undo update upgrade use verify wrap write address handle drop sudo apt
    ajoute amende applique change committe commite connecte corrige cree ecris ecrire enleve envoie envoyer fais faire
    faites ferme finis finir formate genere installe lance mets mettre modifie nettoie ouvre ouvrir passe poste pousse
    prepare redemarre redige refais regarde regle relance relis remplace renomme repare reponds resous retire supprime
    tague termine teste traite va verifie vire range reprends commiter committer
""")
_SOMEONE_ELSE = Phrases("""
    will/would/should/shall/must/did/going/used/vais/va/vont/allons/doit/doivent/devrait/devrais | let me | laisse moi
    i can/want/usually/always/prefer | je peux/veux/prefere | c est moi | how/why/who/pourquoi/whether | me to/de/d/a
    script/hook/button/job/workflow/function/command/alias/bot/action/target/pipeline/ci/app/tool * to/that/which
    script/hook/bouton/job/workflow/fonction/commande/alias/bot/action/cible/outil * qui/pour | comment faire/on/je
    make/have/let/teach/tell the/it/them/a/my/our/him/her/users | fais en sorte | dis/demande a/lui/leur | est ce que/qu
""")
_SETS_A_SCENE = word_set("on in inside upon for at during before dans sur au lors pour avant pendant instead plutot")
_NAMES_A_SUBJECT = word_set("i we you he she they to every each je j tu t on nous vous il ils elle chaque")
_STATE = Phrases("""
    i am/like/love/trust/agree | i have? checked/reviewed/read/tested | we/you/they are | je suis/valide | t as raison
    j ai relu/teste/verifie | on est | il manque/reste/y | to me | good to
    is/are/looks/look/seems/works/pass/passes/passed/done/fixed/est/sont/marche/passe/passent/fonctionne/semble/repond
""")
_ARTICLES = word_set("the le la les l")


def is_addressed(order: Clause, sentence: list[Clause]) -> bool:
    place = sentence.index(order)
    if any(not OR.isdisjoint(clause.links) for clause in sentence[place : place + 2]):
        return False
    opening = sentence[place - 1] if place and not sentence[place - 1].core else order  # "Go ahead and push."
    if any(ADDRESSING.found_in(clause.lead) and AND.isdisjoint(clause.links) for clause in (opening, order)):
        return True
    for clause, following in pairwise(sentence[: place + 1]):
        core = _own_core(clause)
        if core and not _lets_an_order_follow(core, clause, following):
            return False
    return True


def _own_core(clause: Clause) -> Words:
    """Empty for a clause that is only politeness or a waiver."""
    if waiver_subject(clause.words) is not None:
        return ()
    words = without_waivers(clause.words)
    return words[LEAD_INS.skip(words) :]


def _lets_an_order_follow(core: Words, clause: Clause, following: Clause) -> bool:
    if _SOMEONE_ELSE.found_in(core) or core[0] in _SETS_A_SCENE:
        return False
    if _is_imperative(core):
        return True
    if not AND.isdisjoint(following.links) and "," not in following.links:
        # Only "the docs" in "update the tests and the docs and push".
        return not AND.isdisjoint(clause.links) and len(core) <= 2 and clause.words[0] in _ARTICLES
    if core[0] in NEGATIONS or core[:2] == ["do", "not"]:
        return bool(following.lead) and len(core) > 2  # "Don't commit, push or merge" forbids the whole list.
    return is_harmless_timing(core) or _is_remark(core)


def _is_remark(core: Words) -> bool:
    """It says how things stand, and names nobody who could be the subject of the verb that follows."""
    rest = _STATE.removed_from(core)
    is_brief = len(core) <= 2 and NEGATIONS.isdisjoint(core)
    return _NAMES_A_SUBJECT.isdisjoint(rest) and (is_brief or len(rest) < len(core))


def _is_imperative(core: Words) -> bool:
    if core[0] == "tu":
        return len(core) > 1 and (core[1] in _IMPERATIVES or core[1].removesuffix("s") in _IMPERATIVES)
    is_verb = core[0] in _IMPERATIVES or (core[0].endswith(("r", "z")) and core[0][:-1] in _IMPERATIVES)
    return is_verb and NEGATIONS.isdisjoint(core[:3])
