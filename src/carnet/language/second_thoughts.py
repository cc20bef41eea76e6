"""Whether the rest of a message takes back an order that it holds. Any sign of a change of mind counts."""

from __future__ import annotations

from carnet.language.clauses import AND, LEAD_INS, Clause
from carnet.language.kinds import WORDINGS
from carnet.language.orders import before_content, orders_kind
from carnet.language.phrases import Phrases, word_set
from carnet.language.retraction import REASSURANCES, forbids, stops_everything
from carnet.language.waivers import without_waivers
from carnet.language.words import NEGATIONS

_SECOND_THOUGHTS = Phrases("""
    actually/wait/finalement/attends/oups/oops/frozen/freeze/gele/gelee/nope/nah/nan/non/myself/rather/plutot/instead
    second thought/thoughts | hang/hold on/off | never mind | after all | en fait
    scratch/strike/ignore/forget that/it/this | changed my mind | change d avis | laisse tomber | oublie ca/ce
    moi meme | i will do/handle/take | je m en | leave it/that | wrong window/chat/terminal/tab/session
    mauvaise fenetre | trompe de | hold that | not for you | pas pour toi
    forbidden/banned/interdit/interdite/disregard/retract | off limits | not allowed | out of the question | my job
    hors de question | not yet/now/today | pas encore/maintenant | pas tout de suite | no $ | je le ferai | compte fait
    reflexion faite
""")
# How people begin to change their mind, whatever comes next.
_WAVERS = Phrases("""
    hmm/hm/hmmm/um/uh/er/erm/well/sorry/ugh/argh/no/euh/heu/bof/pardon/mince/zut/enfin/quoique/lets/correction/edit
    oh $ | oh no/shoot/damn/crap | ah $ | ah mince/zut/merde/mais/bah | on reflection
    en vrai | i lied/misspoke | come to think | thinking about | or/ou | bon en/finalement
    leave/keep/hold/park/shelve/garde/laisse it/that/them/le/la/les/ca
""")
_CORRECTS = Phrases("""
    i mean/meant/misspoke | je voulais/veux dire | je retire | take it/that back | ignore/forget/oublie me/moi
    wrong repo/branch/folder/one/project/person/server | mauvais/mauvaise repo/depot/branche/dossier/projet
    last/second/previous/that sentence/part/bit/half/line | derniere/deuxieme phrase/partie
    commit/draft/brouillon * enough/suffit/suffira/suffisant | stop stop | not have/got my | pas mon accord/feu
    i will revert/undo | rectifie/rectification/moot/pointless/inutile/remarque | turns out | better yet | a la place
    plus la peine | no longer needed/necessary | not needed/necessary
""")
_SPARES = Phrases("no need to/for | no rush/hurry/problem/worries/pressure | keep it/them short/brief/small/simple")
_PRONOUNS = Phrases("""
    do/it/that/this/them/anything/really/now/right/just/please/you/i/want/to/so/lets/better/for/real/the/last/part/bit
    le/la/les/ca/fais/fait/y/va/en/fait/tout/de/suite/pour/l/instant/moment/surtout/stp/vrai
""")
_CONSEQUENCES = Phrases("goes/go down | breaks/dies/crashes/explodes/tombe/casse/plante/pete/explose | will break/lose")
_OWN_KINDS = word_set("force --force main master")


def is_taken_back(order: Clause, clauses: list[Clause], kind: str) -> bool:
    place = clauses.index(order)
    before, after = clauses[:place], clauses[place + 1 :]
    if any(forbids(clause, kind) and not _is_narrower(clause, kind) for clause in before):
        return True
    return any(_is_a_threat(clause, order) for clause in after[:1]) or any(_takes_back(c, kind) for c in after)


def _is_a_threat(clause: Clause, order: Clause) -> bool:
    """ "Push that and the site goes down"."""
    follows = clause.sentence == order.sentence and not AND.isdisjoint(clause.links)
    return follows and _CONSEQUENCES.found_in(clause.words)


def _is_narrower(clause: Clause, kind: str) -> bool:
    """Forbidding a forced push, or one to main, leaves the ordinary push alone: those are kinds of their own."""
    return kind == "git.push" and not _OWN_KINDS.isdisjoint(clause.words)


def _takes_back(clause: Clause, kind: str) -> bool:
    words = REASSURANCES.removed_from(without_waivers(clause.words))
    wavers = _WAVERS.match(words) and not _SPARES.match(words)
    if wavers or stops_everything(clause.words) or _SECOND_THOUGHTS.found_in(words) or _CORRECTS.found_in(words):
        return True
    if _is_narrower(clause, kind) or orders_kind(LEAD_INS.removed_from(words), kind):
        return False
    denied = not NEGATIONS.isdisjoint(words)
    if forbids(clause, kind) or (
        denied and WORDINGS[kind].mentions.found_in(before_content(words) if kind != "git.push" else words)
    ):
        return True
    # A negation with no object of its own can only bear on the order.
    return denied and NEGATIONS.issuperset(_PRONOUNS.removed_from(words))
