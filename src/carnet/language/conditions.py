"""Whether an order waits for something: a condition, a date, or someone's approval."""

from __future__ import annotations

from carnet.language.clauses import AND, BUT, LEAD_INS, Clause, sentence_of
from carnet.language.kinds import WORDINGS
from carnet.language.phrases import Phrases, Words, word_set
from carnet.language.verbs import is_imperative
from carnet.language.waivers import waiver_subject, without_waivers

_HARMLESS_TIMING = Phrases("""
    when you find/see/spot/hit | quand tu trouves/vois/reperes
    when/once/whenever/after you are? done/finished/ready/finish | when/once done/finished/ready | as soon as possible
    when/once it/that/they is/are done/ready/fixed | whenever/when/if/as you want/like/need/wish/can/go | after that
    whenever/if/when/as needed/necessary/ready | after each/every/committing | after you commit
    whenever it makes sense | whenever you * | as soon as they/it are/is ready | check/see/verify/know/me/out if/when
    if you do not mind | quand/si tu/vous le? veux/voulez/peux | quand tu/t as/auras fini/termine | si besoin/necessaire
    apres ca/chaque | des qu ils/elles/il/elle sont/est prets/pretes/pret/prete | des que possible/necessaire
    quand c est fait/pret/fini | regarde/verifie/voir/moi si/s | s il te/vous plait | quand/si tu/t en as besoin/envie
    quand il le? faut | quand meme | any/every/each time you | anytime you | a chaque fois que tu/t | whenever $
    no need to wait | besoin d attendre | voir * * si/s | des que tu/t en? as besoin | des que tu veux/peux
    quand ca te * | une fois fini/termine/fait | une fois que tu/t as fini/termine | des que tu/t as/auras fini/termine
    just this once
    apres on/tu/je/j
""")
_CONDITIONS = Phrases("""
    if/unless/once/when/whenever/after/until/till/provided/providing/assuming/pending/depending/upon/otherwise/wait
    as soon/long as | in case | subject to | on condition/approval/green/success | only then/with/on | the moment/minute
    si/quand/lorsque/lorsqu/apres/sauf/attends/attendez/attendre/jusqu/pourvu/condition/reserve/selon | s il/ils
    des que/qu | une fois | tant que/qu | a moins | au cas | en cas | dans ce cas | in that case | le jour ou?
    should the/it/they/that/this/anything | sitot/aussitot | des reception/validation/confirmation/accord | au pire
    worst case | last resort | dernier recours
""")
_LATER = Phrases("""
    overnight/nightly/daily/weekly/automatically/automatiquement | cette nuit | ce midi/week-end | en fin de
    the second/instant/day the/it/ci/tests/you/i | every day/night/morning/hour/week | tous/toutes les jours/soirs/nuits
    on logout/login/signup/startup/exit/save/submit/failure/error/merge | a chaque nouvelle/nouveau/commande/connexion
    later/tomorrow/tonight/eventually/someday/monday/tuesday/wednesday/thursday/friday/saturday/sunday/weekend/soon/yet
    next week/month/sprint/time | this evening/afternoon | at some point | at #/noon/midnight
    in #/an/a hour/hours/minutes | demain/lundi/mardi/mercredi/jeudi/vendredi/samedi/dimanche/bientot/apres-midi
    plus tard | ce soir | un jour | semaine prochaine | dans #/une heure/heures/minutes/jours | tout a l heure
    next time | la prochaine fois | in a few/bit/while | end of the? day
""")
_PREREQUISITES = Phrases("""
    first/beforehand/prealable/prealablement $ | d abord | avant $ | avant ca/cela/de/d | before that/you/doing
    check/confirm/clear it? with | vois/valide/verifie avec | sign/signs off | green light | feu vert
    get/need/needs/requires/obtain/faut/obtiens * approval/ok/sign-off/review/permission/accord/validation/aval
    has/have/needs/need to? approve/confirm/agree/validate | must/doit/doivent * approve/confirm/valider/approuver
""")
_BEFORE_TIMING = Phrases("only/not/just/obviously/seulement/uniquement/pas/juste/que/ok/enfin/well | of course")
_REFERS_BACK = Phrases("do it/that/this | fais le/ca | that/this/it is for | c est pour | that/it can wait")
_SPEAKER = word_set("i we je j on")
_TELLS = word_set("say mention dis precise")
_NEWS = word_set("that saying about que qu dire say")


def is_harmless_timing(words: Words) -> bool:
    """ "When you're done" and "if you like" leave the moment to the agent."""
    return _HARMLESS_TIMING.make_up(words)


def is_conditional(order: Clause, clauses: list[Clause], kind: str) -> bool:
    if "?" in order.links and not AND.isdisjoint(order.links):
        return True  # "Tests green? Then push."
    for clause in clauses:
        words = _HARMLESS_TIMING.removed_from(without_waivers(clause.words))
        if not words or waiver_subject(clause.words) == []:
            continue
        if clause == order:
            conditional = _waits_itself(words)
        elif clause.start < order.start:
            conditional = _holds_what_follows(words, clause, order)
        else:
            conditional = _holds_what_precedes(words, clause, order, clauses, kind)
        if conditional:
            return True
    return False


def _waits_itself(words: Words) -> bool:
    # "Tell them that we ship tomorrow" postpones nothing.
    news = next((index for index, word in enumerate(words) if word in _NEWS and index > 1), len(words))
    at_an_hour = any(
        word[0].isdigit() and word.rstrip("0123456789").endswith(("am", "pm", "h")) for word in words[:news]
    )
    return _CONDITIONS.found_in(words) or _needs_approval(words) or _LATER.found_in(words[:news]) or at_an_hour


def _holds_what_follows(words: Words, clause: Clause, order: Clause) -> bool:
    if clause.sentence == order.sentence:
        core = words[LEAD_INS.skip(words) :] or words
        return (
            _opens_on_timing(words)
            or _needs_approval(words)
            or (_CONDITIONS.found_in(core) and not is_imperative(core))
        )
    leads_to_it = clause.sentence == order.sentence - 1
    return leads_to_it and ((_opens_on_timing(words) and _CONDITIONS.found_in(words)) or _needs_approval(words))


def _needs_approval(words: Words) -> bool:
    """Before an order, "first" only sets the order of the work."""
    return any(end - start > 2 or words[start] == "check" for start, end in _PREREQUISITES.spans(words))


def _holds_what_precedes(words: Words, clause: Clause, order: Clause, clauses: list[Clause], kind: str) -> bool:
    if _PREREQUISITES.found_in(words):
        return True
    if not (_CONDITIONS.found_in(words) or _LATER.found_in(words)):
        return False
    if not BUT.isdisjoint(clause.links) or _REFERS_BACK.found_in(words) or WORDINGS[kind].mentions.found_in(words):
        return True
    if clause.sentence == order.sentence:
        return words[0] not in _SPEAKER and words[0] not in _TELLS
    # "If it fails, tell me" has its own order; "Only if it is green." has none.
    return _opens_on_timing(words) and clause == sentence_of(clause, clauses)[-1]


def _opens_on_timing(words: Words) -> bool:
    start = _BEFORE_TIMING.skip(words)
    return bool(_CONDITIONS.match(words, start) or _LATER.match(words, start))
