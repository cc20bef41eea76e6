"""Whether one clause, taken alone, orders an action of some kind."""

from __future__ import annotations

from carnet.language.clauses import LEAD_INS, clauses_of, split_clauses
from carnet.language.kinds import CRITICAL_WORDINGS, WORDINGS
from carnet.language.phrases import Phrases, Words, word_set
from carnet.language.targets import USUAL_BRANCHES, is_name, named_targets
from carnet.language.waivers import without_waivers
from carnet.language.words import DETERMINERS, NEGATIONS, up_to

_PUSHED = word_set("""
    one it them that this these those everything ca cela tout le la les moi branch branches branche commit commits
    change changes changement changements modif modifs modifications fix fixes correctif correctifs correction
    corrections tag tags work travail boulot code result resultat origin upstream remote fork repo depot github gitlab
    patch pr update updates progress wip lot what whatever ce both hotfix refactor refacto rebase stuff version
""")
_DESTINATION = word_set("to onto into on sur vers dans")
_AFTER_OBJECT = _DESTINATION | word_set("""
    up now please stp again too directly direct directement straight right as when whenever after once if with for
    yourself toi freely away regularly anytime at each every maintenant aussi quand des au a apres avec pour si
    librement regulierement souvent autant asap today thanks merci already anyway so because since car parce -u --tags
    from we you i que qu just before avant immediately dessus there here over along auto periodically continuously
    early often tot until jusqu depuis chaque ensuite via under sous while pendant
""")
_STATEMENT_VERBS = word_set("""
    is are was were has does did fails failed works worked broke seems keeps takes stopped will would should means gives
    throws returns hangs times errors crashes says shows needs requires asks breaks wiped deleted removed erased lost
    killed caused timed hung crashed gave returned took ran went got had yesterday earlier sucks can could hier donne
    affiche bloque casse prend sert peut doit est sont etait marche fonctionne echoue plante semble veut
""")
_SUBORDINATES = word_set("""
    that saying explaining asking telling about to for what whatever with when whenever once if whether as which so
    because que qu pour disant comme avec quand des si qui
""")
_SAYS = Phrases("""
    saying/explaining/telling/disant/about/titled/que/qu | to say/tell/explain/let | that it/we/the/i/this
    pour dire/expliquer/signaler
""")
_WHEN = word_set("later tomorrow monday tuesday wednesday thursday friday green success failure approval")
_OUT_OF = word_set("from de du")
_ON_DISK = word_set("repo repository project disk depot projet disque")
_UNSAVED = Phrases("non/pas commitees/commites/commitee/committees/committes/suivis/trackes")
# They change nothing about which action is ordered.
_ASIDES = Phrases("""
    s il te/vous plait | please/stp
    yourself/directly/directement/freely/librement | toi/vous meme | on your own | tout seul | de toi meme | for me
    autant de fois qu il le? faut/faudra | autant de fois que necessaire/besoin | autant de fois que tu veux
    as many times as needed/necessary | as many times as you/it need/like/want/takes | au fur et a mesure | a volonte
    as often as needed/necessary | as often as you need/like/want | at will | as you go | real quick
    autant de/d | as many | que tu veux/voudras | qu il le? faut | along the way | any time
    nimporte quand/quel/quelle/quels/quelles | as you need/like/want | as needed | the rest of | le reste de
    systematiquement/regulierement/simplement/rapidement/juste/just/vite/toujours/quickly/regularly/also/bien/donc
""")
_ECHO = Phrases("""
    it/that/this/them/the/away/now/please/branch/changes/commit/commits/le/la/les/l/ca/tout/branche/stp/maintenant
    a/an/un/une/pr/issue/email/mail/message/folder/dossier/service/to/for/pour
""")


def orders_kind(core: Words, kind: str) -> bool:
    """`core` is a clause from its verb on."""
    wording = WORDINGS.get(kind) or CRITICAL_WORDINGS.get(kind)
    core = _ASIDES.removed_from(core)
    if not wording or not (end := wording.orders.match(core)):
        return False
    own = _UNSAVED.removed_from(_before_message(core))
    if wording.other_senses.found_in(own) or not NEGATIONS.isdisjoint(own) or _is_statement(core):
        return False
    if kind == "git.push":
        return _pushes_commits(core[end:])
    if kind == "files.delete":  # To remove a folder from an index or a menu deletes nothing.
        return bool(named_targets(core, kind)) and (_OUT_OF.isdisjoint(own) or not _ON_DISK.isdisjoint(own))
    return True


def _is_statement(core: Words) -> bool:
    """In "ssh to prod times out" and "mail de Paul", the first word is a noun."""
    main = up_to(core, _SUBORDINATES - {"to", "for", "with", "avec"} | {"you", "tu"})
    return not _STATEMENT_VERBS.isdisjoint(main) or core[1:2] in (["plus"], ["de"], ["du"], ["from"])


def before_content(core: Words) -> Words:
    """The verb and its object, without a purpose or what a message should say."""
    return up_to(core, _SUBORDINATES)


def _before_message(core: Words) -> Words:
    return core[: next((start for start, _ in _SAYS.spans(core)), len(core))]


def _pushes_commits(rest: Words) -> bool:
    """Many things can be pushed, so both the object and the destination must be git's."""
    pushed = up_to(rest, _AFTER_OBJECT)
    if pushed and not _is_git_thing(pushed):
        return False
    if _DESTINATION.isdisjoint(rest):
        return True
    preposition, *destination = rest[len(up_to(rest, _DESTINATION)) :]
    place = up_to(destination, _AFTER_OBJECT)
    if not place or DETERMINERS.issuperset(place):
        return False
    return _is_git_thing(place) or (len(place) == 1 and place[0] not in _WHEN and preposition != "into")


def _is_git_thing(phrase: Words) -> bool:
    nouns = [word for word in phrase if word not in DETERMINERS] or phrase
    return not _PUSHED.isdisjoint(nouns) or (len(nouns) == 1 and (is_name(nouns[0]) or nouns[0] in USUAL_BRANCHES))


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
