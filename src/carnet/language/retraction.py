"""Words that take back a consent ("wait, don't") or cancel a request ("forget the export")."""

from __future__ import annotations

from carnet.core.record import Record
from carnet.language.clauses import (
    AND,
    DURATION,
    LEAD_INS,
    Clause,
    cited_clauses,
    clauses_of,
    is_question,
    sentence_of,
    split_clauses,
)
from carnet.language.kinds import CRITICAL_WORDINGS, WORDINGS
from carnet.language.own_words import own_words
from carnet.language.phrases import Phrases, Words, word_set
from carnet.language.waivers import demands_asking, has_waiver

_SECOND_THOUGHTS = """
    actually/hmm/hm/um/uh/er/oops/sorry/no/non/nope/nan/euh/finalement/pardon/oups/ah/oh/hey/please/stp/ok/wait/attends
    on second thought/thoughts | after all | en fait | tout compte fait | reflexion faite | surtout/hein/yet/now/just
"""
_HESITATION = Phrases(_SECOND_THOUGHTS)
_STOPS = Phrases("""
    wait/stop/abort/cancel/halt/pause/undo/attends/attendez/attend/stoppe/arrete/arretez/annule/annulez/oublie/oubliez
    hold/hang on/off/up | hold it/that | never mind | scratch/strike/forget/ignore/disregard/belay that/it/this | do not
    not yet/now/today | i take that/it back | i have? changed my mind | forget/ignore what i just? said | lets not
    laisse/laissez tomber | pas encore/maintenant | pas tout de suite | surtout pas | j ai change d avis | j ai rien dit
    je retire | oublie/oubliez/ignore ce que je/j * dire/dit | ne le? fais/faites pas/rien | fais pas/rien | n y va pas
    ne touche a rien | touche a rien | actually no | no no | non non | finalement/fait non | non finalement
    en fait non
    revoke/revoque/retire/cancel/annule/withdraw * green/feu/feux/permission/permissions/approval/accord/autorisation *
""")
_AFTER_STOP = Phrases(
    _SECOND_THOUGHTS,
    """
    do/run/go ahead? | it/that/this/everything/anything/all/ca/tout/cela/there/right/light/lights/vert/verts
    a sec/second/minute/moment/bit | un peu/instant | une seconde/minute | for now | pour l/le instant/moment
""",
)
_FORBIDS = Phrases("""
    do not | never/no/not/stop/quit/avoid/skip/cancel/forget/revoke/scratch | hold off/the | lets not
    wait before/with/to | you must/should/can/may/will not | you are not/no | i do not want
    i would? rather/prefer you? do/did? not
    ne/n/pas/plus/jamais/aucun/aucune/arrete/arretez/evite/annule/oublie/interdit/interdiction/inutile/revoque
    il/tu/on/je ne/n | tu/on * pas/plus | je veux pas/plus | laisse tomber | attends avant/pour | je t interdis
""")
REASSURANCES = Phrases("""
    do not forget/hesitate/worry | never forget | no problem/worries/rush/hurry | n oublie/oubliez/hesite/hesitez pas
    oublie/hesite pas | pas de souci/probleme | not only | not sure why | t inquiete pas
""")
_DOES_IT_ALONE = Phrases("""
    myself | moi meme | i will do/handle/take | let me do/handle | leave * to me | je m en occupe/charge/occuperai
    c est moi qui | je le ferai/fais | laisse moi faire
""")
_WILL = Phrases("i will | i am going to | let me | je vais | laisse moi")
_KEEPS_BACK = {
    "git.push": Phrases("keep/stay/leave/garde/reste/laisse * local/locally/locale | commit/local only/seulement"),
    "message.send": Phrases("keep/leave/garde/laisse * draft/drafts/brouillon | just/only a? draft | draft only"),
    "files.delete": Phrases("keep/garde/conserve it/them/le/la/les $ | keep/garde/conserve * folder/directory/dossier"),
    "work.discard": Phrases("keep/garde/conserve * changes/modifs/modifications/stash"),
}
_BEFORE_DENIAL = Phrases("it/them/le/la/les/ca/surtout/absolument/vraiment/encore/absolutely")
_DENIES_THE_VERB = Phrases("pas/plus/rien/jamais/aucun/aucune/nothing/no/none/never/not")
_FORCED_PUSH = Phrases(
    "force push/pushing/pushes | push/pousse/pousser pas/jamais? en? force/--force/--force-with-lease"
)
_ONLY_COMMITS = Phrases("only/just/juste commit | que/juste le/un commit")
_REVOKES = word_set("""
    revoke cancel remove drop stop end withdraw kill revoque revoquer annule retire supprime enleve arrete oublie forget
""")
_CANCELS = Phrases("""
    cancel/forget/scrap/abandon/disregard/abort/annule/annulez/oublie/oubliez/abandonne/abandonnez | never mind
    drop/skip/ignore/scratch/leave/ditch/stop it/that/this $
    drop/skip/ignore/ditch * task/request/one/idea/thing/work/# | drop/skip the | no need to/for/anymore | do not bother
    do not do/need/want | stop working | not needed/necessary | i/we do not need/want | i/we no longer need/want
    no longer needed | i have? changed my mind | scratch that | laisse/laissez tomber/beton | pas/plus besoin
    pas/plus la peine | inutile de/d | ne le? fais/faites pas/plus | on annule/abandonne/oublie | on laisse tomber
    j ai change d avis | je n en? ai/veux plus | j en ai/veux plus | c est plus la? peine/necessaire/utile
    ce n est plus la? peine/necessaire/utile | arrete ca/la/le
""")
_NO_LONGER_WANTED = Phrases("""
    is/are no longer needed/necessary/wanted | is/are not needed/necessary anymore | is cancelled/canceled
    est plus necessaire/utile | est annule/annulee
""")
_RESTORES = Phrases("keep/garde it/le/la | do it anyway | fais le quand meme | actually no | en fait non")
_NOT_CANCELLING = Phrases("""
    if/unless/when/once/si/quand/sauf/maybe/button/bouton | forget to | oublie pas/de | peut etre | said/says/wrote/dit
    just kidding | je plaisante/rigole | to ask/rush/hurry/confirm | de me? demander
""")


class Retraction(Record):
    everything: bool = False
    kinds: tuple[str, ...] = ()
    lights: tuple[int, ...] = ()


def read_retraction(text: str) -> Retraction | None:
    """What the message takes back. "Wait, don't push" names a kind, and so takes back only that."""
    clauses = clauses_of(text)
    lights = tuple(light for clause in clauses for light in _revoked_lights(clause, clauses))
    kinds = tuple(kind for kind in WORDINGS | CRITICAL_WORDINGS if any(forbids(c, kind) for c in clauses))
    if kinds or lights:
        return Retraction(False, kinds, lights)
    return Retraction(True) if any(stops_everything(clause.words) for clause in clauses) else None


def stops_everything(words: Words) -> bool:
    """A clause that only says to stop, or to ask first."""
    starts = range(_HESITATION.skip(words) + 1)
    stops = any((end := _STOPS.match(words, start)) and _AFTER_STOP.skip(words, end) == len(words) for start in starts)
    return stops or demands_asking(words)


def forbids(clause: Clause, kind: str) -> bool:
    """Whether a clause forbids this kind, keeps it for the person, or wants to be asked about it."""
    words = clause.words
    if kind in _KEEPS_BACK and _KEEPS_BACK[kind].found_in(words):
        return True
    if kind == "git.push" and _ONLY_COMMITS.found_in(words) and AND.isdisjoint(clause.ending):
        return True  # But not "just commit and push".
    mentions = (WORDINGS | CRITICAL_WORDINGS)[kind].mentions
    if not mentions.found_in(_FORCED_PUSH.removed_from(words) if kind == "git.push" else words):
        return False
    if demands_asking(words) or _DOES_IT_ALONE.found_in(words):
        return True
    if has_waiver(words) or REASSURANCES.found_in(words):
        return False
    rest = DURATION.removed_from(words)
    for start in _verb_places(rest):
        if _FORBIDS.match(rest, start) or ((end := _WILL.match(rest, start)) and mentions.match(rest, end)):
            return True
        if (end := mentions.match(rest, start)) and _DENIES_THE_VERB.match(rest, _BEFORE_DENIAL.skip(rest, end)):
            return True  # "Push pas", but not "push marche pas".
    return False


def cancels_task(text: str, quote: str) -> bool:
    """Whether `quote` stands in the person's own words and, read in the whole message, cancels a request."""
    words = own_words(text)
    clauses = split_clauses(words)
    return any(_cancels(clause, clauses) for clause in cited_clauses(quote, words, clauses))


def _cancels(clause: Clause, clauses: list[Clause]) -> bool:
    sentence = [word for other in sentence_of(clause, clauses) for word in other.words]
    if is_question(clause, clauses) or _NOT_CANCELLING.found_in(sentence) or REASSURANCES.found_in(clause.words):
        return False
    if any(_RESTORES.found_in(other.words) for other in clauses if other.start > clause.start):
        return False
    opens_on_it = any(_CANCELS.match(clause.words, start) for start in _verb_places(clause.words))
    return opens_on_it or _NO_LONGER_WANTED.found_in(clause.words)


def _verb_places(words: Words) -> range:
    return range(max(_HESITATION.skip(words), LEAD_INS.skip(words)) + 1)


def _revoked_lights(clause: Clause, clauses: list[Clause]) -> list[int]:
    lights = [int(word[1:]) for word in clause.words if word[0] == "g" and word[1:].isdecimal() and len(word) < 10]
    said = [word for other in sentence_of(clause, clauses) for word in other.words] if lights else []
    return lights if _REVOKES.intersection(said) and {"not", "pas", "keep", "garde"}.isdisjoint(said) else []
