"""What, around a clause that reads as an order, can make it something else: a quotation, a condition, a regret."""

from __future__ import annotations

from itertools import pairwise

from carnet.core.text import FOREIGN
from carnet.language.addressee import is_addressed
from carnet.language.clauses import ASKING, LEAD_INS, Clause, is_question, sentence_of
from carnet.language.conditions import is_conditional
from carnet.language.kinds import WORDINGS
from carnet.language.orders import before_content, orders_kind
from carnet.language.phrases import Phrases
from carnet.language.retraction import forbids, stops_everything
from carnet.language.waivers import demands_asking, without_waivers
from carnet.language.words import NEGATIONS

_UNSURE = Phrases("""
    maybe/perhaps/might/imagine/suppose/supposing/hypothetically/theoretically/normally/usually/typically/ideally/e.g
    lets say | for example/instance | in theory | not sure | i wonder | i am wondering/thinking/tempted | what if
    peut etre | imaginons/supposons/admettons/normalement/eventuellement/idealement/habitude | par exemple | en theorie
    je me demande | j hesite | pas sur/sure
""")
_MOCKING = Phrases("""
    kidding/joking/joke/jk/sarcasm/sarcastic/lol/lmao/mdr
    ptdr/fired/genius/plaisante/rigole/blague/ironie/ironique/sarcasme | what could possibly? go wrong | yeah right
    i dare you | why do not you | as if | see what happens | why not | great/brilliant/terrible/bad/worst idea
    while you are at it $ | tant que/qu tu/t/on y es/est | ben voyons | yeah sure
    break/ruin/destroy/casse/casser everything/prod/production/tout | bonne/mauvaise idee | quoi encore | tu vas voir
    sure sure | oh sure | mais bien sur | c est ca
""")
_REPORTS = Phrases("""
    said/says/saying/wrote/writes/told/tells/asked/asks/suggested/suggests/recommends/reads/states/wants/according/quote
    dit/disait/disent/ecrit/indique/conseille/suggere/recommande/propose/affiche/selon/veut | a/ont demande | me demande
    translate/traduis/rephrase/reword/reformule/proofread/summarize/summarise/explain/explique/repeat/repete/say
    d apres
""")
_INTRODUCES_PASTE = Phrases("""
    here is/are | voici/voila/forwarded/fwd/pasted/pasting/below/ci-dessous/transcript/excerpt/extrait
    got/received/found this | recu/trouve ca/ce/ceci/cette | from the/a/our readme/docs/doc/wiki/ticket/guide/issue
    message/email/mail/note from/de/du
""")
_ASKS_ABOUT_IT = Phrases("""
    what does/do/did * mean | what do you think | is that/this/it * safe/right/correct/ok/wise/normal/rude/legit/idea
    should i/we | thoughts $ | ca veut dire | tu en penses | t en penses | qu en penses | c est normal/risque/dangereux
    said/says/wrote $ | says/said the | that is what | is what | dit il/elle | c est ce que/qu | his/her/their words
""")
_LABELS = Phrases("""
    todo/next/last/final/step/steps/task/tasks/thing/things/one/two/three/more/plan/ps/p.s/btw/nb/simple/new/rule/quick
    do this/these | do the following | in this? order | for you | to do | a faire | dans l ordre | pour toi
    fais ca/ceci
    etape/etapes/derniere/dernier/chose/choses/truc/deux/trois/tache/taches/consigne/nouvelle/regle/reminder/rappel
""")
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
_READS = Phrases("read/summarise/summarize/review/look/lis/relis/resume/regarde | tell/show me | dis/montre moi")
_OPENS_EXISTING = Phrases("open/ouvre/ouvrir the/that/this/la/l/le/cette")
_PRONOUNS = Phrases("""
    do/it/that/this/them/anything/really/now/right/just/please/you/i/want/to/so/lets/better/for/real/the/last/part/bit
    le/la/les/ca/fais/fait/y/va/en/fait/tout/de/suite/pour/l/instant/moment/surtout/stp/vrai
""")


def doubt_about(order: Clause, clauses: list[Clause], kind: str) -> str:
    """Why this order cannot be taken at its word, for the agent; empty if it can."""
    place = clauses.index(order)
    before, after = clauses[:place], clauses[place + 1 :]
    sentence = sentence_of(order, clauses)
    if _is_reported(order, before, after):
        return "the words are reported or pasted, not the person's own order"
    if is_question(order, clauses) and not any(ASKING.found_in(clause.lead) for clause in sentence):
        return "the words are a question"
    if not is_addressed(order, sentence):
        return "read in its sentence, this is not a plain order to you"
    if any(_UNSURE.found_in(clause.words) for clause in sentence) or any(_MOCKING.found_in(c.words) for c in clauses):
        return "the words may not be meant as an order"
    if _OPENS_EXISTING.match(order.core) and any(_READS.match(clause.core) for clause in after[:1]):
        return "the words may only ask you to read it"
    if is_conditional(order, clauses, kind):
        return "the order has a condition or is for later"
    if any(demands_asking(clause.words) for clause in clauses):
        return "the message wants you to ask first"
    if any(forbids(c.words, kind) for c in before if not _is_narrower(c, kind)) or any(
        _takes_back(c, kind) for c in after
    ):
        return "the message also takes it back"
    return ""


def _is_reported(order: Clause, before: list[Clause], after: list[Clause]) -> bool:
    for clause, following in pairwise([*before, order]):
        # What a marked paste follows is accounted for.
        if FOREIGN not in (clause.words[-1], following.words[0]) and _introduces(clause, order):
            return True
    return any(_ASKS_ABOUT_IT.found_in(clause.words) for clause in after)


def _introduces(clause: Clause, order: Clause) -> bool:
    reports = _REPORTS.found_in(clause.words)
    is_near = clause.sentence == order.sentence
    if _INTRODUCES_PASTE.found_in(clause.words) or (reports and (is_near or "\n" in clause.ending)):
        return True
    is_label = not _LABELS.removed_from(LEAD_INS.removed_from(clause.words))
    return ":" in clause.ending and not is_label and (reports or is_near or "\n" in clause.ending)


def _is_narrower(clause: Clause, kind: str) -> bool:
    """Forbidding a forced push, or one to main, leaves the ordinary push alone: those are kinds of their own."""
    return kind == "git.push" and not {"force", "--force", "main", "master"}.isdisjoint(clause.words)


def _takes_back(clause: Clause, kind: str) -> bool:
    words = without_waivers(clause.words)
    if stops_everything(clause.words) or _SECOND_THOUGHTS.found_in(words) or _WAVERS.match(words):
        return True
    if _is_narrower(clause, kind) or orders_kind(LEAD_INS.removed_from(words), kind):
        return False
    denied = not NEGATIONS.isdisjoint(words)
    if forbids(clause.words, kind) or (
        denied and WORDINGS[kind].mentions.found_in(before_content(words) if kind != "git.push" else words)
    ):
        return True
    # A negation with no object of its own can only bear on the order.
    return denied and NEGATIONS.issuperset(_PRONOUNS.removed_from(words))
