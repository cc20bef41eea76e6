"""Whether one clause, taken alone, orders an action of some kind."""

from __future__ import annotations

from carnet.language.clauses import LEAD_INS, clauses_of, split_clauses
from carnet.language.kinds import CRITICAL_WORDINGS, WORDINGS
from carnet.language.phrases import Phrases, Words, word_set
from carnet.language.targets import is_name, named_targets
from carnet.language.waivers import without_waivers
from carnet.language.words import DETERMINERS, NEGATIONS

_PUSHED = word_set("""
    it them that this these those everything ca cela tout le la les moi branch branches branche commit commits change
    changes changement changements modif modifs modifications fix fixes correctif correctifs correction corrections
    tag tags work travail boulot code result resultat origin upstream remote fork repo depot github gitlab patch pr
    update updates progress wip lot what whatever ce both hotfix refactor refacto rebase stuff version
""")
_DESTINATION = word_set("to onto into on sur vers dans")
_AFTER_OBJECT = _DESTINATION | word_set("""
    up now please stp again too directly direct directement straight right as when whenever after once if with for
    yourself toi freely away regularly often anytime at each every maintenant aussi quand des au a apres avec pour si
    librement regulierement souvent autant asap today thanks merci already anyway so because since car parce -u --tags
    from we you i que qu just before avant immediately
""")
_STATEMENT_VERBS = word_set("""
    is are was were has does did fails failed works worked broke seems keeps takes stopped will would should means
    est sont etait marche fonctionne echoue plante semble veut
""")
_CONTENT = word_set(
    "that saying explaining asking telling about to for what whatever with que qu pour disant comme avec"
)
_ECHO = Phrases("""
    it/that/this/them/the/away/now/please/branch/changes/commit/commits/le/la/les/l/ca/tout/branche/stp/maintenant
    a/an/un/une/pr/issue/email/mail/message/folder/dossier/service/to/for/pour
""")


def orders_kind(core: Words, kind: str) -> bool:
    """`core` is a clause from its verb on."""
    wording = WORDINGS.get(kind) or CRITICAL_WORDINGS.get(kind)
    if not wording or not (end := wording.orders.match(core)):
        return False
    stated = before_content(core)
    if wording.other_senses.found_in(core if kind in ("git.push", "files.delete") else _before_message(core)):
        return False
    if (
        not NEGATIONS.isdisjoint(_before_message(core))
        or core[1:2] == ["plus"]
        or _STATEMENT_VERBS.intersection(stated)
    ):
        return False
    if kind == "git.push":
        return _pushes_commits(core[end:])
    return kind != "files.delete" or bool(named_targets(core, kind))


def before_content(core: Words) -> Words:
    """The verb and its object, without what a message should say or a purpose."""
    subordinate = _CONTENT | word_set("when whenever once if as quand des si qui which so because")
    return core[: next((index for index, word in enumerate(core) if word in subordinate), len(core))]


def _before_message(core: Words) -> Words:
    says = Phrases(
        "saying/explaining/telling/disant/about/titled | to say/tell/explain/let | pour dire/expliquer/signaler | that it/we/the/i/this | que/qu"
    )
    return core[: next((start for start, _ in says.spans(core)), len(core))]


def _pushes_commits(rest: Words) -> bool:
    """Many things can be pushed, so both the object and the destination must be git's."""
    length = next((index for index, word in enumerate(rest) if word in _AFTER_OBJECT), len(rest))
    pushed = rest[:length]
    if pushed and not _is_git_thing(pushed):
        return False
    start = next((index + 1 for index, word in enumerate(rest) if word in _DESTINATION), None)
    if start is None:
        return True
    place = rest[start:]
    place = place[: next((index for index, word in enumerate(place) if word in _AFTER_OBJECT), len(place))]
    return bool(place) and (_is_git_thing(place) or (len(place) == 1 and place[0] not in _WHEN))


_WHEN = word_set(
    "later tomorrow monday tuesday wednesday thursday friday saturday sunday green success failure approval"
)


def _is_git_thing(phrase: Words) -> bool:
    nouns = [word for word in phrase if word not in DETERMINERS] or phrase
    return not _PUSHED.isdisjoint(nouns) or (
        len(nouns) == 1 and (is_name(nouns[0]) or nouns[0] in ("main", "master", "develop", "dev"))
    )


def echoed_kinds(words: Words) -> tuple[str, ...]:
    """The kinds in the "push it" of "yes, push it"; none if the words say anything more."""
    kinds = []
    for clause in split_clauses(words):
        bare = _ECHO.removed_from(clause.core)
        found = [kind for kind in WORDINGS if orders_kind(clause.core, kind) or _names_briefly(clause.core, kind)]
        if not found or len(bare) > 1 or not {"?", "or", "ou", "but", "mais"}.isdisjoint(words):
            return ()
        kinds += found
    return tuple(dict.fromkeys(kinds))


def _names_briefly(core: Words, kind: str) -> bool:
    verbs = {
        "files.delete": ("delete", "remove", "supprime", "efface"),
        "system.change": ("install", "installe", "restart", "redemarre"),
        "forge.write": ("open", "ouvre", "post", "poste"),
        "message.send": ("post", "poste"),
    }
    return (
        bool(core) and core[0] in verbs.get(kind, ()) and DETERMINERS.union(("it", "them", "ca")).issuperset(core[1:])
    )


def mentions_order(text: str, kind: str) -> bool:
    """Whether the person's own words hold an order of this kind, whatever its conditions. It consents to nothing."""
    refused = False
    for clause in clauses_of(text):
        words = without_waivers(clause.words)
        core = words[LEAD_INS.skip(words) :]
        refused = (refused and "," not in clause.links and "." not in clause.links) or not NEGATIONS.isdisjoint(
            core[:2]
        )
        if not refused and orders_kind(core, kind):
            return True
    return False
