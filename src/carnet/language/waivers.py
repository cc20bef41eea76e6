"""Words that waive asking ("no need to check with me") and words that demand it ("ask me first")."""

from __future__ import annotations

from collections.abc import Iterator

from carnet.language.clauses import DURATION, LEAD_INS
from carnet.language.phrases import Phrases, Words, word_set
from carnet.language.words import NEGATIONS

_OK = "permission/permissions/approval/approvals/confirmation/confirmations/ok/sign-off/signoff/consent/validation"
_ACCORD = "accord/autorisation/permission/confirmation/confirmations/validation/validations/aval/avis/ok/go"

# A waiver is an opening, any linking words, what is waived, and a tail: "no need / to / ask / me first".
_OPENINGS = Phrases("""
    do/need not | never/without/stop/quit/skip/enough | no need/reason/more/point | not necessary | tired/sick of
    pas/plus besoin/oblige/obligee/necessaire/utile | pas/plus la peine | as/avez pas/plus a | aucun/nul besoin
    veux/faut/dois pas/plus | sans/inutile/arrete/arretez/cesse/marre/evite/ne/n/stop | fini/finies les
""")
_LINKING = Phrases("""
    to/need/needing/want/be/being/bother/bothering/keep/ever/even/for/with/the/a/any/my/further/explicit/get/getting
    have to | wait/waiting for/on | stop/stopping to | come/coming back to me? | all/these/those
    de/d/me/m/le/la/les/l/en/que/qu/tu/on/mon/ma/une/des/meme/jamais/rien/attendre/venir/revenir/etre/tes/ces
    attends/attendez pas/plus/jamais | te soucier/embeter | t arreter pour | autre
""")
_ASKING = Phrases("""
    ask/asking/asked/confirm/confirming/reconfirm/prompt/prompting/prompted/consult/consulting/consulted
    check/checking/double-check with me | check/checking in/back | bother/bothering/bug/bugging/nag me
    run/running/clear/clearing * by/past/with me | go/going through me | wait/waiting for me | show/showing me
    show/showing it/them/each * first/beforehand
    demander/demande/demandes/demandez/redemander/redemande/redemandes/consulter/consulte/solliciter/confirmer
    me deranger/derange/attendre | m attendre | me le/la/les? montrer/soumettre | passer/repasser par moi
    faire valider/relire/confirmer | pose/poser/repose/reposer plus/pas? la/de question/questions | revenir vers moi
""")
_APPROVAL = Phrases(f"{_OK}/{_ACCORD}/blessing/say-so/popups/prompts | green light | go ahead | feu vert")
# "You don't need my approval" waives it, and "you don't have my approval" does not.
_DOES_WITHOUT = word_set(
    "need needing wait waiting without skip enough more tired sick besoin attendre attends attendez sans marre les"
)
_ABOUT_DATA = Phrases("without/sans/skip validation $")
_IDIOMS = Phrases(f"""
    no {_OK} is? needed/required/necessary | {_OK} is? not needed/required/necessary | no questions asked
    no confirmations/prompts $ | aucune/aucun {_ACCORD} necessaire/requise/requis | me demande/redemande pas/plus/rien
    demande/redemande pas/plus/rien | attends pas/plus mon/ma {_ACCORD} | attends pas/plus mon feu vert | carte blanche
    you have my? standing/blanket/permanent {_OK} | standing/blanket {_OK} | is/are pre-approved | pre-approved $
    tu/t as mon/ma/l {_ACCORD} permanent/permanente
""")
_EVERY_TIME = """
    each/every single? time/one | each $ | again/anymore/ever/always | any more | next time | for each/every one?
    a chaque fois/coup/commande | les prochaines fois | la prochaine fois | les fois suivantes | par la suite
    pour la suite | between them/each | entre chaque/chacun/chacune | for the next/following/future one/ones
    pour les suivants/suivantes | for/pour the/le rest/reste | for future ones? | pour les prochains/prochaines $
    pour chacun/chacune | toujours | tout le temps
    this session | cette session | de la session | for/before each/every command
"""
_TAIL = Phrases(
    _EVERY_TIME,
    f"""
    me/us/anyone/anything/pas/plus/rien/jamais/first/beforehand | with/from me | avant $ | d abord | au prealable
    for my/a? {_OK}/go | my {_OK} | {_OK}/{_ACCORD} | mon/ma/la/l/de/d/une {_ACCORD} | mon/le feu vert | de ma part
""",
)
_AROUND_WAIVER = Phrases(
    _EVERY_TIME,
    """
    you/can/there/is/really/i/am/have/tu/t/n/ne/as/a/es
    y/c/ce/est/je/j/il/vraiment/please/stp/ok/thanks/merci/hein/surtout
    en ai | about/for it/that/this/them/these/those | pour ca/cela | just/seriously/first/beforehand/before/avant
""",
)
_INTRODUCES_SUBJECT = Phrases(
    "before/about/for/to/when/avant/pour/de/d/quand/you/tu/each/every/chaque/le/la/les/a/the/un/une/consider/all/whether/can"
)
_SOMEONE_ELSE = word_set("il ils elle elles he she they people users")
_ONE_TASK = Phrases("this/the/cette/la/ce task/tache/ticket/feature/fonctionnalite")
_JUST_ONCE = Phrases("""
    this time/once/one | just once | one time | for now | cette fois | une seule fois | ce coup
    celui-ci/celle-ci/celui | pour l instant | exceptionnellement | next time ask
    only/seulement/uniquement $ | only this/that/once | one-off/celui-la/celle-la/celle/exception
    that is all | c est tout
    one restart/push/email
""")
_PROHIBITIONS = NEGATIONS | word_set("stop quit avoid arrete arretez cesse evite interdit")
_UNTIL = "until/till/unless/before/after/once/when/if"
_DEMANDS = Phrases(f"""
    ask/consult/warn me | ask/check/confirm first/before | check/confirm with me | check in with me | be asked/consulted
    run * by/past me
    get/need/needs/await/require/requires/after/until/for/with/on my {_OK}/go/green/review/word/signal
    show/tell me * first/before/beforehand | let me know * first/before/beforehand | always ask | start/keep asking
    let me see/review/check/look/read/approve/confirm/proofread/test | i want/need to * first/before | wait for me
    {_UNTIL} i say/tell/confirm/approve/give | {_UNTIL} i have reviewed/approved/confirmed/checked/read/seen
    i will confirm/tell/say/approve | demande/demandez/redemande/consulte moi
    me demandes/demander/demandez/consultes/redemandes | demande avant/d/toujours
    previens/montre/dis moi * avant/abord
    attends/attendez/attendre/apres/avec/faut/faudra/sur mon/ma {_ACCORD}/feu/signal/relecture
    laisse moi voir/relire/verifier/valider/regarder/tester | je veux/voudrais/dois * avant/abord | fais * valider
    je te dis/dirai/dise/confirme/confirmerai/donnerai | je veux/voudrais/dois/vais le/la/les? relire/valider
    demande/demandez mon/ma/la/l? {_ACCORD}/feu
""")


def without_waivers(words: Words) -> list[str]:
    """Also without how long one lasts."""
    rest = DURATION.removed_from(words)
    for start, end in reversed([*_waivers(rest)]):
        del rest[start:end]
    return rest


def has_waiver(words: Words) -> bool:
    """Not in "send it so that he stops asking"."""
    return any(_SOMEONE_ELSE.isdisjoint(words[max(0, start - 1) : start]) for start, _ in _waivers(words))


def waiver_subject(words: Words) -> Words | None:
    """For a clause that is a waiver, what it is about: nothing for "don't ask me again". Else None."""
    words = DURATION.removed_from(words)
    for start, end in _waivers(words):
        before, after = (_AROUND_WAIVER.removed_from(side) for side in (words[:start], words[end:]))
        if not LEAD_INS.removed_from(before):
            return after[_INTRODUCES_SUBJECT.skip(after) :]
        if not after and (before[0] in ("for", "pour") or "pre-approved" in words[start:end]):
            return before[_INTRODUCES_SUBJECT.skip(before) :]
    return None


def demands_asking(words: Words) -> bool:
    """ "Ask me first", and also "not without asking"."""
    rest = without_waivers(words)
    is_without = any(words[start] in ("without", "sans") for start, _ in _waivers(words))
    return _DEMANDS.found_in(rest) or (is_without and not _PROHIBITIONS.isdisjoint(LEAD_INS.removed_from(rest)))


def is_for_one_task(words: Words) -> bool:
    return _ONE_TASK.found_in(words)


def is_just_once(words: Words) -> bool:
    return _JUST_ONCE.found_in(words)


def _waivers(words: Words) -> Iterator[tuple[int, int]]:
    start = 0
    while start < len(words):
        if end := _IDIOMS.match(words, start) or _waived_until(words, start):
            end = _TAIL.skip(words, end)
            yield start, end
        start = end or start + 1


def _waived_until(words: Words, start: int) -> int:
    position = _OPENINGS.match(words, start)
    while position:
        if end := _ASKING.match(words, position):
            return end
        if (end := _APPROVAL.match(words, position)) and not _DOES_WITHOUT.isdisjoint(words[start:position]):
            return 0 if _ABOUT_DATA.match(words, start) else end
        position = _LINKING.match(words, position)
    return 0
