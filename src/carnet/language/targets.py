"""The branches, recipients, folders and hosts that an order names, and whether they cover an action."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from carnet.core.text import FOREIGN
from carnet.language.phrases import Phrases, Words, word_set
from carnet.language.words import DETERMINERS, fold, up_to

_TO = word_set("to onto into on in sur vers dans a au aux")
_BRANCH = word_set("branch branche tag")
_FOLDER = word_set("folder folders directory directories dir dossier dossiers repertoire repertoires")
_MACHINE = word_set("server box host vm machine serveur")
_NUMBERED = word_set("pr mr issue ticket request")
_REMOTES = word_set("origin upstream")
USUAL_BRANCHES = word_set("main master develop dev")
# Words that stand where a name could, and name nothing.
_NOT_NAMES = (
    DETERMINERS
    | _TO
    | _BRANCH
    | _FOLDER
    | _MACHINE
    | word_set("""
    it them me you him her us everyone ca moi toi lui eux old new current whole entire same own empty unused stale
    remote ancien ancienne vieux nouvelle nouveau courante actuelle entier vide distant distante working local
    locale github gitlab repo depot fork pr now please stp up when whenever as with for from over via using because
    since too again directly quand avec pour de d en par qui que qu maintenant aussi ssh email mail slack discord teams
    channel canal team equipe client clients customer customers list liste mailing say tell let ask confirm each chaque
    jour out off fois yourself app api endpoint webhook url log logs -r -rf -u --tags test called named nomme appele of
    is completely nimporte emails mails message messages mattermost telegram whatsapp sms
""")
)
_BEFORE_NAME = word_set("called named nomme")
_STAGES = word_set("staging sandbox preprod recette qa demo")
_TITLES = word_set("m mr mme mrs ms dr")
_INSIDE = _TO | word_set("from inside under of de du d")
_CONTENT = word_set("that saying about que pour")
_TAKES_A_PERSON = word_set("email dm slack mail ping tell message previens")
_ENGLISH_VERBS = _TAKES_A_PERSON - {"previens"} | word_set("push send post forward resend reply shoot run ssh")
_SENDS_SOMEONE = Phrases("send/shoot * a/an/the")
_VERBS = Phrases("""
    push/pousse/pousser/pushe/delete/remove/erase/wipe/nuke/trash/drop/rm/supprime/supprimer/efface/effacer/vire/rid/ssh
""")


def is_name(word: str) -> bool:
    """Whether its shape alone shows a name: `feat/x`, `web-1`, or anything in quotes."""
    return word != FOREIGN and not word.isalpha() and not word.startswith("-") and not word.isdecimal()


def named_targets(core: Words, kind: str) -> tuple[str, ...]:
    """One target may hold several words, such as a remote and a branch, which must then all match."""
    finders = {
        "git.push": _refs,
        "files.delete": _folders,
        "message.send": _recipients,
        "forge.write": _numbers,
        "remote.run": _hosts,
        "http.write": _sites,
    }
    names = [word.lstrip(FOREIGN) for word in finders[kind](core)] if kind in finders else []
    names = list(dict.fromkeys(filter(None, names)))
    return (" ".join(names),) if kind == "git.push" and names else tuple(names)


def covers(targets: Sequence[str], names: Sequence[str]) -> bool:
    """Whether consent for `targets` covers an action known by `names`. With no target it covers any."""
    if not targets:
        return True
    wanted = [_plain(target).split() for target in targets]
    known = [_plain(name) for name in names]
    # One named recipient does not carry the others along.
    addresses = [name for name in known if "@" in name[1:]]
    if not all(any(_same(part, address) for parts in wanted for part in parts) for address in addresses):
        return False
    return any(all(any(_same(part, name) for name in known) for part in parts) for parts in wanted)


def _plain(name: str) -> str:
    return fold(name).removeprefix("./").lstrip("#@").rstrip("/")


def _same(target: str, name: str) -> bool:
    if "@" in name:
        user, _, host = name.partition("@")
        return target in (name, user, host, user.partition(".")[0])
    # A plain word also names the host `nas.lan` or `api.staging.example.com`, or the branch `feature/login`.
    is_plain = "." not in target and "/" not in target
    if is_plain and name.count(".") > 1 and target in _STAGES:
        return target in name.replace("-", ".").split(".")
    return target == name or (is_plain and name.startswith((f"{target}.", f"{target}/")))


def _could_name(core: Words, index: int) -> bool:
    return 0 < index < len(core) and core[index] not in _NOT_NAMES and not _VERBS.match(core, index)


def _beside(core: Words, nouns: frozenset[str]) -> Iterator[str]:
    """The name in "the docs folder" and in "le dossier docs"."""
    for index, word in enumerate(core):
        if word in nouns:
            french = word in ("branche", "serveur") or word.startswith(("dossier", "repertoire"))
            links = _BEFORE_NAME | ({"de"} if nouns is _MACHINE else set())  # "Le serveur de recette."
            after = index + 1 + (not links.isdisjoint(core[index + 1 : index + 2]))
            sides = (after,) if french else (index - 1, after)
            yield from [core[side] for side in sides if _could_name(core, side)][:1]


def _after_preposition(core: Words) -> Iterator[str]:
    is_english = core[0] in _ENGLISH_VERBS  # Where "a" is an article.
    for index, word in enumerate(core):
        if word in _TO and not (is_english and word == "a") and _could_name(core, index + 1):
            yield core[index + 1]


def _refs(core: Words) -> Iterator[str]:
    places = [word for word in core if word not in ("a", "au")]  # "Au fur et à mesure" names no branch.
    for word in [*_after_preposition(places), *_beside(core, _BRANCH), *filter(_is_ref, core[1:])]:
        remote, _, branch = word.partition("/")
        yield from (remote, branch) if remote in _REMOTES else (word,)
    yield from (core[index + 1] for index, word in enumerate(core) if word in _REMOTES and _could_name(core, index + 1))


def _is_ref(word: str) -> bool:
    return word in _REMOTES or word in USUAL_BRANCHES or "/" in word or word.startswith(FOREIGN)


def _folders(core: Words) -> Iterator[str]:
    """Only the direct object: "the logs in the api folder" does not name api for deletion."""
    direct = [*core[:3], *up_to(core[3:], _INSIDE)] if core[0] == "get" else up_to(core, _INSIDE)
    yield from _beside(direct, _FOLDER)
    yield from (word for word in direct[1:] if "/" in word or (core[0] == "rm" and word not in _NOT_NAMES))


def _recipients(core: Words) -> Iterator[str]:
    addresses = [word for word in core if "@" in word or (word.startswith("#") and not word[1:].isdecimal())]
    if addresses:
        yield from addresses
    elif _could_name(core, 1) and (core[0] in _TAKES_A_PERSON or _SENDS_SOMEONE.match(core)):
        yield core[1]
    else:
        yield from list(_after_preposition([word for word in up_to(core, _CONTENT) if word not in _TITLES]))[:1]


def _numbers(core: Words) -> Iterator[str]:
    if core[0].startswith(("comment", "rep", "answer", "respond", "close", "ferme")) or any(
        w.startswith("comment") for w in core
    ):
        numbered = (word for before, word in pairwise(core) if before in _NUMBERED or word.startswith("#"))
        yield from [word.lstrip("#") for word in numbered if word.lstrip("#").isdecimal()][:1]


def _hosts(core: Words) -> Iterator[str]:
    places = [word for word in core if word not in DETERMINERS]
    named = [*(word for word in core if "@" in word), *_beside(core, _MACHINE), *_after_preposition(places)]
    yield from named[:1]


def _sites(core: Words) -> Iterator[str]:
    yield from (word.partition("://")[2].partition("/")[0] for word in core if "://" in word)
    yield from (word for word in core if word in _STAGES)
