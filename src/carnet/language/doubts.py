"""What, around a clause that reads as an order, can make it something else: a quotation, a condition, a regret."""

from __future__ import annotations

from itertools import pairwise

from carnet.core.text import FOREIGN
from carnet.language.addressee import is_addressed
from carnet.language.clauses import ASKING, LEAD_INS, Clause, is_question, sentence_of
from carnet.language.conditions import is_conditional
from carnet.language.phrases import Phrases, Words, word_set
from carnet.language.second_thoughts import is_taken_back
from carnet.language.waivers import demands_asking, without_waivers

_UNSURE = Phrases("""
    maybe/perhaps/might/imagine/suppose/supposing/hypothetically/theoretically/normally/usually/typically/ideally/e.g
    lets say | for example/instance | in theory | not sure | i wonder | i am wondering/thinking/tempted | what if
    peut etre | imaginons/supposons/admettons/normalement/eventuellement/idealement/habitude | par exemple | en theorie
    je me demande | j hesite | pas sur/sure
""")
_MOCKING = Phrases("""
    kidding/joking/joke/jk/sarcasm/sarcastic
    fired/genius/plaisante/rigole/blague/ironie/ironique/sarcasme | what could possibly? go wrong | yeah right
    i dare you | why do not you | as if | see what happens | why not | great/brilliant/terrible/bad/worst idea
    while you are at it $ | tant que/qu tu/t/on y es/est | ben voyons | yeah sure
    break/ruin/destroy/casse/casser everything/prod/production/tout | bonne/mauvaise idee | quoi encore | tu vas voir
    all you ever | tout ce que tu sais | sure sure | oh sure | mais bien sur | c est ca
""")
_LAUGHS = Phrases("lol/lmao/mdr/ptdr")
_REPORTS = Phrases("""
    said/says/saying/wrote/writes/told/tells/asked/asks
    suggested/suggests/recommends/reads/states/wants/according/quote/advice/conseil | per the
    dit/disait/disent/ecrit/indique/conseille/suggere/recommande/propose/affiche/selon/veut | a/ont demande | me demande
    translate/traduis/rephrase/reword/reformule/proofread/summarize/summarise/explain/explique/repeat/repete/say
    d apres
""")
_INTRODUCES_PASTE = Phrases("""
    here is/are | voici/voila/forwarded/fwd/pasted/pasting/below/ci-dessous/transcript/excerpt/extrait
    got/received/found this | recu/trouve ca/ce/ceci/cette | from the/a/our readme/docs/doc/wiki/ticket/guide/issue
    message/email/mail/note from/de/du
""")
_POINTS_AHEAD = Phrases("""
    get/getting/got/see/seeing/read/at/about/is/prints/shows/outputs this
    this error/message/output/log/warning/mail/email | ai/sort/vois/regarde/lis/quoi/affiche/obtiens ca/ceci
    ce/cette/cet message/erreur/log/mail/sortie | any idea/ideas
    corrige les fautes $ | fix the grammar/spelling $
""")
_QUESTION_WORDS = word_set("what why how who which should does pourquoi comment quoi qu que qui quel quelle")
_ASKS_ABOUT_IT = Phrases("""
    what does/do/did * mean | what do you think
    is that/this/it * safe/right/correct/ok/wise/normal/rude/legit/idea/needed/necessary
    should i/we | thoughts $ | ca veut dire | tu en penses | t en penses | qu en penses | c est normal/risque/dangereux
    says/said the | is what i/he/she/they/the/you/we | dit il/elle | c est ce que/qu | his/her/their words
    their documentation/docs/readme | leur doc/documentation | a ton avis
""")
_LABELS = Phrases("""
    todo/next/last/final/step/steps/task/tasks/thing/things/one/two/three/more/plan/ps/p.s/btw/nb/simple/new/rule/quick
    for today | pour aujourd'hui | do this/these | do the following | in this? order | for you | to do | a faire
    dans l ordre | pour toi | fais ca/ceci | i forgot to say/mention/ask | forgot to say/mention
    j ai oublie de te? dire | oubli | again | encore
    etape/etapes/derniere/dernier/chose/choses/truc/deux/trois/tache/taches/consigne/nouvelle/regle/reminder/rappel
    left/remaining/reste/choses/points/items/couple/few/a/of/other/another/autre/un/une/encore
""")
_READS = Phrases("read/summarise/summarize/review/look/lis/relis/resume/regarde | tell/show me | dis/montre moi")
_OPENS_EXISTING = Phrases("open/ouvre/ouvrir the/that/this/la/l/le/cette")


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
    if _may_not_be_meant(order, clauses):
        return "the words may not be meant as an order"
    if _OPENS_EXISTING.match(order.core) and any(_READS.match(clause.core) for clause in after[:1]):
        return "the words may only ask you to read it"
    if is_conditional(order, clauses, kind):
        return "the order has a condition or is for later"
    if any(demands_asking(clause.words) for clause in clauses):
        return "the message wants you to ask first"
    if is_taken_back(order, clauses, kind):
        return "the message also takes it back"
    return ""


def _may_not_be_meant(order: Clause, clauses: list[Clause]) -> bool:
    if any(_UNSURE.found_in(clause.words) for clause in sentence_of(order, clauses)):
        return True
    return any(
        _MOCKING.found_in(clause.words) or (clause.sentence >= order.sentence and _LAUGHS.found_in(clause.words))
        for clause in clauses
    )


def _is_reported(order: Clause, before: list[Clause], after: list[Clause]) -> bool:
    for clause, following in pairwise([*before, order]):
        # What a marked paste follows is accounted for.
        if FOREIGN not in (clause.words[-1], following.words[0]) and _introduces(clause, order):
            return True
    if _is_pointed_at(order, before, after) or _is_asked_about(after):
        return True
    return any(_ASKS_ABOUT_IT.found_in(clause.words) or _is_attribution(clause.words) for clause in after)


def _is_pointed_at(order: Clause, before: list[Clause], after: list[Clause]) -> bool:
    """Whether its line is one of an unmarked paste: "getting this, any idea?" and then some lines."""
    earlier_lines = before[: next((i + 1 for i in reversed(range(len(before))) if "\n" in before[i].ending), 0)]
    if not earlier_lines:
        return False
    if earlier_lines[-1].words[-1] == FOREIGN:
        return any(clause.words[0] == FOREIGN and "\n" in clause.links for clause in after)
    return any("?" in clause.ending or _POINTS_AHEAD.found_in(clause.words) for clause in earlier_lines)


def _is_asked_about(after: list[Clause]) -> bool:
    """A paragraph of someone else's, then the person's question about it."""
    paragraphs = [clause for clause in after if clause.links.count("\n") > 1]
    return any(clause.words[0] in _QUESTION_WORDS for clause in paragraphs)


def _is_attribution(words: Words) -> bool:
    """The "he said" after someone's words."""
    return len(words) < 4 and words[-1] in ("said", "says", "wrote")


def _introduces(clause: Clause, order: Clause) -> bool:
    if not _LABELS.removed_from(LEAD_INS.removed_from(clause.words)) or _LABELS.make_up(clause.core):
        return False
    reports = _REPORTS.found_in(without_waivers(clause.words))
    is_near = clause.sentence == order.sentence
    if _INTRODUCES_PASTE.found_in(clause.words) or (reports and (is_near or "\n" in clause.ending)):
        return True
    return ":" in clause.ending and (reports or is_near or "\n" in clause.ending)
