"""What, around a clause that reads as an order, can make it something else: a quotation, a condition, a regret."""

from __future__ import annotations

from carnet.core.text import FOREIGN
from carnet.language.clauses import ADDRESSING, AND, ASKING, BUT, LEAD_INS, OR, Clause, is_question, sentence_of
from carnet.language.kinds import WORDINGS
from carnet.language.orders import before_content, orders_kind
from carnet.language.phrases import Phrases, Words, word_set
from carnet.language.retraction import forbids, stops_everything
from carnet.language.waivers import demands_asking, waiver_subject, without_waivers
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
    tague termine teste traite tu va verifie vire range reprends commiter committer
""")
_HARMLESS_TIMING = Phrases("""
    when/once/whenever/after you are? done/finished/ready/finish | when/once done/finished/ready | as soon as possible
    when/once it/that/they is/are done/ready/fixed | whenever/when/if/as you want/like/need/wish/can/go | after that
    whenever/if/when/as needed/necessary/ready | after each/every step/commit/change/fix/task | whenever it makes sense
    whenever you * | as soon as they/it are/is ready | check/see/verify/know/me/out if/when | if you do not mind | first
    quand/si tu/vous le? veux/voulez/peux | quand tu/t as/auras fini/termine | si besoin/necessaire | apres ca/chaque
    des qu ils/elles/il/elle sont/est prets/pretes/pret/prete | des que possible/necessaire | quand c est fait/pret/fini
    regarde/verifie/voir/moi si/s | s il te/vous plait | quand/si tu en as besoin | quand il le? faut | quand meme
    une fois fini/termine/fait | une fois que tu/t as fini/termine | des que tu/t as/auras fini/termine | just this once
""")
_CONDITIONS = Phrases("""
    if/unless/once/when/whenever/after/until/till/provided/providing/assuming/pending/depending/upon/otherwise/wait
    as soon/long as | in case | subject to | on condition/approval/green/success | only then/with/on | the moment/minute
    si/quand/lorsque/lorsqu/apres/sauf/attends/attendez/attendre/jusqu/pourvu/condition/reserve/selon | s il/ils
    des que/qu | une fois | tant que/qu | a moins | au cas | en cas | dans ce cas | in that case | le jour ou?
""")
_LATER = Phrases("""
    later/tomorrow/tonight/eventually/someday/monday/tuesday/wednesday/thursday/friday/saturday/sunday/weekend/soon/yet
    next week/month/sprint/time | this evening/afternoon | at some point | at #/noon/midnight | in #/an/a hour/hours/minutes
    demain/lundi/mardi/mercredi/jeudi/vendredi/samedi/dimanche/bientot/apres-midi | plus tard | ce soir | un jour
    semaine prochaine | dans #/une heure/heures/minutes/jours | tout a l heure | in a few/bit/while | end of the? day
""")
_UNSURE = Phrases("""
    maybe/perhaps/might/imagine/suppose/supposing/hypothetically/theoretically/normally/usually/typically/ideally/e.g
    lets say | for example/instance | in theory | not sure | i wonder | i am wondering/thinking/tempted | what if
    peut etre | imaginons/supposons/admettons/normalement/eventuellement/idealement/habitude | par exemple | en theorie
    je me demande | j hesite | pas sur/sure
""")
_MOCKING = Phrases("""
    kidding/joking/joke/jk/sarcasm/sarcastic/lol/lmao/mdr/ptdr/fired/genius/plaisante/rigole/blague/ironie/ironique/sarcasme
    what could possibly? go wrong | yeah right | i dare you | why do not you | as if | see what happens | why not
    great/brilliant/terrible/bad/worst idea | while you are at it $ | tant que/qu tu/t/on y es/est | ben voyons
    bonne/mauvaise idee | et puis quoi | tu vas voir | sure sure | oh sure | mais bien sur | c est ca
""")
_REPORTS = Phrases("""
    said/says/saying/wrote/writes/told/tells/asked/asks/suggested/suggests/recommends/reads/states/wants/according/quote
    dit/disait/disent/ecrit/indique/conseille/suggere/recommande/propose/affiche/selon/veut | a/ont demande | me demande
    translate/traduis/rephrase/reword/reformule/proofread/summarize/summarise/explain/explique/repeat/repete/say | d apres
""")
_INTRODUCES_PASTE = Phrases("""
    here is/are | voici/voila/forwarded/fwd/pasted/pasting/below/ci-dessous/transcript/excerpt/extrait | got/received/found this
    recu/trouve ca/ce/ceci/cette | from the/a/our readme/docs/doc/wiki/ticket/guide/issue | message/email/mail/note from/de/du
""")
_ASKS_ABOUT_IT = Phrases("""
    what does/do/did * mean | what do you think | is that/this/it * safe/right/correct/ok/wise/normal/rude/legit/idea
    should i/we | thoughts $ | ca veut dire | tu en penses | t en penses | qu en penses | c est normal/risque/dangereux
    he/she/they said/says/wrote | that is what | is what | dit il/elle | c est ce que/qu | his/her/their words
""")
_LABELS = Phrases("""
    todo/next/last/final/step/steps/task/tasks/thing/things/one/two/three/more/plan/ps/p.s/btw/nb/simple/new/rule/quick
    do this/these | do the following | in this? order | for you | to do | a faire | dans l ordre | pour toi | fais ca/ceci
    etape/etapes/derniere/dernier/chose/choses/truc/deux/trois/tache/taches/consigne/nouvelle/regle/reminder/rappel
""")
_SOMEONE_ELSE = Phrases("""
    will/would/should/shall/must/did/going/used/vais/va/vont/allons/doit/doivent/devrait/devrais | let me | laisse moi
    i can/want/usually/always/prefer | je peux/veux/prefere | c est moi | how/why/who/pourquoi/whether | me to/de/d/a
    script/hook/button/job/workflow/function/command/alias/bot/action/target/pipeline/ci/app/tool * to/that/which
    script/hook/bouton/job/workflow/fonction/commande/alias/bot/action/cible/outil * qui/pour | comment faire/on/je
    make/have/let/teach/tell the/it/them/a/my/our/him/her/users | fais en sorte | dis/demande a/lui/leur | est ce que/qu
""")
_SETS_A_SCENE = word_set("on in inside upon for at during before dans sur au lors pour avant pendant instead plutot")
_SECOND_THOUGHTS = Phrases("""
    actually/wait/finalement/attends/oups/oops/frozen/freeze/gele/gelee/nope/nah/nan/non/myself/rather/plutot/instead
    second thought/thoughts | hang/hold on/off | never mind | after all | en fait | scratch/strike/ignore/forget that/it/this
    changed my mind | change d avis | laisse tomber | oublie ca/ce | moi meme | i will do/handle/take | je m en | leave it/that
    not yet/now/today | pas encore/maintenant | pas tout de suite | no $ | je le ferai | compte fait | reflexion faite
""")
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
    if not _is_addressed(order, sentence):
        return "read in its sentence, this is not a plain order to you"
    if any(_UNSURE.found_in(clause.words) for clause in sentence) or any(_MOCKING.found_in(c.words) for c in clauses):
        return "the words may not be meant as an order"
    if _is_conditional(order, clauses, kind):
        return "the order has a condition or is for later"
    if any(demands_asking(clause.words) for clause in clauses):
        return "the message wants you to ask first"
    if any(forbids(c.words, kind) for c in before if not _is_narrower(c, kind)) or any(
        _takes_back(c, kind) for c in after
    ):
        return "the message also takes it back"
    return ""


def _is_reported(order: Clause, before: list[Clause], after: list[Clause]) -> bool:
    for index, clause in enumerate(before):
        following = [*before[index + 1 :], order][0]
        if FOREIGN in (clause.words[-1], following.words[0]):
            continue  # What it introduces is marked off already.
        reports = _REPORTS.found_in(clause.words)
        if _INTRODUCES_PASTE.found_in(clause.words) or (reports and clause.sentence == order.sentence):
            return True
        is_label = not _LABELS.removed_from(LEAD_INS.removed_from(clause.words))
        if (
            ":" in clause.ending
            and not is_label
            and (reports or "\n" in clause.ending or clause.sentence == order.sentence)
        ):
            return True
        if reports and clause.ending.count("\n") > 1:
            return True
    return any(
        _ASKS_ABOUT_IT.found_in(c.words)
        or (c.sentence == order.sentence and _REPORTS.match(c.words, 1) and len(c.words) < 4)
        for c in after
    )


def _is_addressed(order: Clause, sentence: list[Clause]) -> bool:
    """Whether the verb is an imperative, and not the end of "I will commit and push" or "a script to tag and push"."""
    if any(
        OR.intersection(clause.links)
        for clause in sentence
        if clause.start >= order.start and len(clause.words) > 1 or clause == order
    ):
        return False
    earlier = sentence[: sentence.index(order)]
    if ADDRESSING.found_in(order.lead) and AND.isdisjoint(order.links):
        return True
    cores = [LEAD_INS.removed_from(without_waivers(clause.words)) for clause in earlier]
    if any(
        _SOMEONE_ELSE.found_in(clause.core) or (core and core[0] in _SETS_A_SCENE)
        for clause, core in zip(earlier, cores, strict=True)
        if core and waiver_subject(clause.words) is None
    ):
        return False
    joined = order
    for clause in reversed(earlier):
        core = clause.core
        if not core or waiver_subject(clause.words) is not None:
            return True
        if AND.isdisjoint(joined.links):
            # "Don't commit, push…" may forbid the whole list.
            return not (
                NEGATIONS.intersection(core[:2])
                and core[0] in ("do", "never", "ne", "n")
                and len(core) <= 3
                and joined.lead == []
            )
        if not _is_imperative(core):
            return "," in joined.links and NEGATIONS.isdisjoint(core) or _is_object(clause)
        joined = clause
    return True


def _is_imperative(core: Words) -> bool:
    verb = core[0]
    return (verb in _IMPERATIVES or verb[:-1] in _IMPERATIVES and verb[-1] in "rz") and NEGATIONS.isdisjoint(core[:3])


def _is_object(clause: Clause) -> bool:
    """The "the docs" of "update the tests and the docs and push"."""
    return (
        bool(AND.intersection(clause.links))
        and len(clause.core) <= 2
        and NEGATIONS.isdisjoint(clause.words)
        and clause.words[0] in ("the", "le", "la", "les", "l")
    )


def _is_conditional(order: Clause, clauses: list[Clause], kind: str) -> bool:
    for clause in clauses:
        words = _HARMLESS_TIMING.removed_from(without_waivers(clause.words))
        if not words:
            continue
        timed = _CONDITIONS.found_in(words) or _LATER.found_in(words)
        if clause == order:
            conditional = _CONDITIONS.found_in(words) or _LATER.found_in(
                words if kind == "git.push" else _before_news(words)
            )
            conditional = conditional or any(word[0].isdigit() and word.endswith(("am", "pm", "h")) for word in words)
        elif clause.sentence == order.sentence:
            conditional = timed and (
                _opens_on_timing(words)
                or bool(BUT.intersection(clause.links))
                or _CONDITIONS.found_in(words)
                and clause.start > order.start
                and words[0] not in ("i", "je", "j", "it", "we", "on")
            )
        elif clause.start < order.start:
            conditional = (
                clause.sentence == order.sentence - 1 and _opens_on_timing(words) and _CONDITIONS.found_in(words)
            )
        else:
            alone = len(sentence_of(clause, clauses)) == 1 or clause == sentence_of(clause, clauses)[-1]
            conditional = timed and (
                (_opens_on_timing(words) and alone)
                or bool(BUT.intersection(clause.links))
                or WORDINGS[kind].mentions.found_in(words)
                or words[:2] in (["do", "it"], ["do", "that"], ["fais", "le"])
            )
        if conditional:
            return True
    return False


def _before_news(words: Words) -> Words:
    """ "Tell them that we ship tomorrow" postpones nothing."""
    return words[
        : next(
            (
                index
                for index, word in enumerate(words)
                if word in ("that", "saying", "about", "que", "qu", "dire", "say") and index > 1
            ),
            len(words),
        )
    ]


def _opens_on_timing(words: Words) -> bool:
    start = Phrases("only/not/just/obviously/seulement/uniquement/pas/juste/que/ok/enfin/well | of course").skip(words)
    return (
        bool(_CONDITIONS.match(words, start) or _LATER.match(words, start))
        or words[start : start + 1] in (["before"], ["avant"])
        and start > 0
    )


def _is_narrower(clause: Clause, kind: str) -> bool:
    """Forbidding a forced push, or one to main, leaves the ordinary push alone: those are kinds of their own."""
    return kind == "git.push" and not {"force", "--force", "main", "master"}.isdisjoint(clause.words)


def _takes_back(clause: Clause, kind: str) -> bool:
    words = without_waivers(clause.words)
    if stops_everything(clause.words) or _SECOND_THOUGHTS.found_in(words):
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
