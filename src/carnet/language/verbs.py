"""Whether a clause opens on an imperative."""

from __future__ import annotations

from carnet.language.phrases import Words, word_set
from carnet.language.words import DETERMINERS, NEGATIONS

COMMON_VERBS = word_set("""
    add address amend apply apt build bump change check cherry-pick clean close comment commit connect continue correct
    count create debug delete deploy disable discard do document draft drop edit enable extract fetch file finish fix
    format generate get git give go handle implement install investigate lint log look make merge move open patch polish
    post pull push put read rebase rebuild refactor regenerate reformat reload remove rename replace reply rerun reset
    resolve restart revert review rewrite roll run save send set sort split squash ssh stage start stash sudo switch
    sync tag take test tidy try undo update upgrade use verify wrap write
    ajoute amende annule compte execute jette applique change choisis commite commiter committe committer connecte
    corrige cree donne ecrire ecris enleve envoie envoyer faire fais faites ferme finir finis formate genere installe
    lance mets mettre modifie nettoie ouvre ouvrir passe pense poste pousse prepare range redemarre redige refais
    regarde regle relance relis remplace renomme repare reponds reprends resous retire supprime tague termine teste
    traite va verifie vire
""")
SUBJECTS = word_set("i we you he she they it who which that to je j tu t on nous vous il ils elle elles qui ca c ce")
_PREPOSITIONS = word_set("with without of from by about like as than after avec sans de d par comme apres sous en")
_NOT_VERBS = SUBJECTS | DETERMINERS | NEGATIONS | _PREPOSITIONS | word_set("is are was est")
_OBJECT_STARTS = DETERMINERS - {"a"} | word_set("it them up out through over moi")
_INFLECTIONS = ("s", "ed", "ing", "ant", "ait")


def is_imperative(core: Words) -> bool:
    """`core` is a clause without its lead-ins."""
    if core[0] == "tu":
        return len(core) > 1 and (core[1] in COMMON_VERBS or core[1].removesuffix("s") in COMMON_VERBS)
    verb = core[0]
    is_common = verb in COMMON_VERBS or (verb.endswith(("r", "z")) and verb[:-1] in COMMON_VERBS)
    # Any bare word is a verb when it stands alone or before its object: "reformate", "reindent the file".
    could_be = verb not in _NOT_VERBS and not verb.endswith(_INFLECTIONS) and _OBJECT_STARTS.issuperset(core[1:2])
    return (is_common or could_be) and NEGATIONS.isdisjoint(core[:3])
