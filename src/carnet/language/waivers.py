"""Words that waive asking ("no need to check with me") and words that demand it ("ask me first")."""

from __future__ import annotations

from carnet.language.clauses import DURATION, LEAD_INS
from carnet.language.phrases import Phrases, Words, word_set
from carnet.language.words import NEGATIONS

_ASK = (
    "ask/asking/confirm/confirming/check/checking/prompt/prompting/consult/consulting/bother/bothering/bug/bugging/ping"
)
_ME = "with/in? with? me/us? for? my/a? permission/confirmation/approval/ok?"
_OK = "permission/approval/confirmation/confirmations/ok/sign-off/signoff/consent/go/green/validation/blessing"
_DEMANDER = "demander/redemander/consulter/solliciter/deranger/confirmer/valider"
_ACCORD = "accord/autorisation/permission/confirmation/validation/aval/avis/ok/go/feu"
_MON_ACCORD = f"mon/ma/la/l/de/d/une? {_ACCORD}? vert?"
_NO_NEED = ("no need to", "do not need/have to", "need not", "do not bother", "never need/have to", "no reason to")
_PAS_BESOIN = ("pas/plus besoin", "pas/plus la peine", "inutile", "arrete/arretez/cesse", "pas oblige")

_WAIVERS = Phrases(
    f"without even/ever? {_ASK} {_ME} | without waiting for me",
    f"without waiting/needing? for? my/any? {_OK} light/ahead?",
    f"do not ever/even? ask/prompt/consult {_ME} | never ask/prompt {_ME} | stop/quit asking/prompting {_ME}",
    f"do not keep asking {_ME} | do not check/confirm with/in with? me | stop checking/confirming with/in with? me",
    *(f"{no_need} keep? {_ASK} {_ME} | {no_need} run * by/past me" for no_need in _NO_NEED),
    *(f"{no_need} wait for me | {no_need} wait/get for? my? {_OK} light/ahead?" for no_need in _NO_NEED),
    f"do not need my/any? {_OK} light/ahead? | do not wait for my? {_OK} light/ahead?",
    f"no need for my/a/any? {_OK} light?",
    f"no {_OK} needed/required/necessary | no questions asked | without running * by/past me | no more asking",
    f"you have my? standing/blanket {_OK} | do not want to be asked | consider it/them/this pre-approved",
    f"sans meme/jamais/rien? me/m? le/en/rien? {_DEMANDER} {_MON_ACCORD} | sans attendre? mon/ma? {_ACCORD} vert?",
    *(
        f"{pas} de/d me/m? le? {_DEMANDER} {_MON_ACCORD} | {pas} de/d attendre? mon/ma? {_ACCORD} vert?"
        for pas in _PAS_BESOIN
    ),
    f"ne me? le? demande/demandez/redemande/consulte pas/plus/rien/jamais rien? {_MON_ACCORD} | sans m attendre",
    f"me demande/redemande pas/plus/rien rien? {_MON_ACCORD} | demande/redemande pas/plus {_MON_ACCORD}",
    f"n attends pas mon/ma {_ACCORD} vert? | attends pas mon/ma {_ACCORD} vert? | pas a me demander {_MON_ACCORD}",
    "carte blanche",
)
_EVERY_TIME = """
    each/every single? time | again/anymore/ever | any more | a chaque fois | les prochaines fois | la prochaine fois
    next time | for each/every one? | pour chacun/chacune | always/toujours | tout le temps
"""
_AROUND_WAIVER = Phrases(
    _EVERY_TIME,
    """
    you/there/is/really/i/have/tu/t/n/as/a/es/y/c/est/vraiment/first/beforehand/before/avant/please/stp/ok/thanks/merci
    about/for it/that/this/them/these/those | pour ca/cela | de ma part | from me | hein/surtout/just/seriously
""",
)
_INTRODUCES_SUBJECT = Phrases(
    "before/about/for/to/when/avant/pour/de/d/quand/you/tu/each/every/chaque/le/la/les/a/the/un/une"
)
_ONE_TASK = Phrases("this/the/cette/la/ce task/tache/ticket/feature/fonctionnalite")
_JUST_ONCE = Phrases("""
    this time/once/one | just once | one time | for now | cette fois | une seule fois | ce coup
    celui-ci/celle-ci/celui | pour l instant | exceptionnellement | next time ask
""")
_PROHIBITIONS = NEGATIONS | word_set("stop quit avoid arrete arretez cesse evite interdit")
_DEMANDS = Phrases(f"""
    ask/consult/warn me | ask/check/confirm first/before | check/confirm with me | check in with me | be asked/consulted
    run * by/past me | get/need/needs/await/require/requires/after/until/for/with/on my {_OK}/review/word/signal/say-so
    show/tell me * first/before/beforehand | let me know * first/before/beforehand | always ask | start/keep asking
    let me see/review/check/look/read/approve/confirm/proofread/test | i want/need to * first/before | wait for me
    i say/tell/confirm/approve/give | i have reviewed/approved/confirmed/checked/read/seen
    i will confirm/tell/say/approve | demande/demandez/redemande/consulte moi
    me demandes/demander/demandez/consultes/redemandes | demande avant/d/toujours
    previens/montre/dis moi * avant/abord
    attends/attendez/attendre/apres/avec/faut/sur mon/ma {_ACCORD}/signal/relecture
    laisse moi voir/relire/verifier/valider/regarder/tester | je veux/voudrais/dois * avant/abord | fais * valider
    je te dis/dirai/dise/confirme/confirmerai/donne/donnerai | je veux/voudrais/dois/vais le/la/les? relire/valider
    demande/demandez mon/ma/la/l? {_ACCORD}
""")


def without_waivers(words: Words) -> list[str]:
    """Also without how long it lasts."""
    return _WAIVERS.removed_from(DURATION.removed_from(words))


def has_waiver(words: Words) -> bool:
    return _WAIVERS.found_in(words)


def waiver_subject(words: Words) -> Words | None:
    """For a clause that opens on a waiver, what it is about: nothing for "don't ask me again". Else None."""
    words = DURATION.removed_from(words)
    for start, end in _WAIVERS.spans(words):
        if not LEAD_INS.removed_from(_AROUND_WAIVER.removed_from(words[:start])):
            rest = _AROUND_WAIVER.removed_from(words[end:])
            return rest[_INTRODUCES_SUBJECT.skip(rest) :]
    return None


def demands_asking(words: Words) -> bool:
    """ "Ask me first", and also "not without asking"."""
    rest = without_waivers(words)
    denied = any(words[start] in ("without", "sans") for start, _ in _WAIVERS.spans(words))
    return _DEMANDS.found_in(rest) or (denied and not _PROHIBITIONS.isdisjoint(LEAD_INS.removed_from(rest)))


def is_for_one_task(words: Words) -> bool:
    return _ONE_TASK.found_in(words)


def is_just_once(words: Words) -> bool:
    return _JUST_ONCE.found_in(words)
