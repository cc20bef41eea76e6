"""The branches, recipients, folders and hosts that an order names, and whether they cover an action."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from carnet.core.text import FOREIGN
from carnet.language.phrases import Phrases, Words, word_set
from carnet.language.words import DETERMINERS, fold

_TO = word_set("to onto into on in sur vers dans a au aux")
_BRANCH = word_set("branch branche tag")
_FOLDER = word_set("folder folders directory directories dir dossier dossiers repertoire repertoires")
_MACHINE = word_set("server box host vm machine serveur")
_NUMBERED = word_set("pr mr issue ticket request")
_REMOTES = word_set("origin upstream")
_BRANCHES = word_set("main master develop dev")
# Words that stand where a name could, and name nothing.
_NOT_NAMES = (
    DETERMINERS
    | _TO
    | _BRANCH
    | _FOLDER
    | _MACHINE
    | word_set("""
    it them me you him her us everyone ca moi toi lui eux old new current whole entire same own empty unused stale remote
    ancien ancienne vieux nouvelle nouveau courante actuelle entier vide distant distante feature working local locale
    github gitlab repo depot fork pr now please stp up when whenever as with for from over via using because since too
    again directly quand avec pour de d en par qui que qu maintenant aussi ssh email mail slack discord teams channel
    canal team equipe client clients customer customers list liste mailing say tell let ask confirm each chaque jour
    fois yourself app api endpoint webhook url log logs -r -rf -u --tags test called named nomme appele of is completely
""")
)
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
    return target == name or ("." not in target and "/" not in name and name.startswith(f"{target}."))


def _could_name(core: Words, index: int) -> bool:
    return 0 < index < len(core) and core[index] not in _NOT_NAMES and not _VERBS.match(core, index)


def _beside(core: Words, nouns: frozenset[str]) -> Iterator[str]:
    """The name in "the docs folder" and in "le dossier docs"."""
    for index, word in enumerate(core):
        if word in nouns:
            french = word in ("branche", "serveur") or word.startswith(("dossier", "repertoire"))
            after = index + 1 + (core[index + 1 : index + 2] in (["called"], ["named"], ["nomme"]))
            sides = (after,) if french else (index - 1, after)
            yield from [core[side] for side in sides if _could_name(core, side)][:1]


def _after_preposition(core: Words) -> Iterator[str]:
    for index, word in enumerate(core):
        if word in _TO and _could_name(core, index + 1):
            yield core[index + 1]


def _refs(core: Words) -> Iterator[str]:
    for word in [*_after_preposition(core), *_beside(core, _BRANCH), *filter(_is_ref, core[1:])]:
        remote, _, branch = word.partition("/")
        yield from (remote, branch) if remote in _REMOTES else (word,)
    yield from (core[index + 1] for index, word in enumerate(core) if word in _REMOTES and _could_name(core, index + 1))


def _is_ref(word: str) -> bool:
    return word in _REMOTES or word in _BRANCHES or "/" in word or word.startswith(FOREIGN)


def _folders(core: Words) -> Iterator[str]:
    """Only the direct object: "the logs in the api folder" does not name api for deletion."""
    end = next(
        (
            index
            for index, word in enumerate(core)
            if word in _TO or word in ("from", "inside", "under", "de", "du", "d")
        ),
        len(core),
    )
    direct = core[:end]
    if "of" in direct[3:]:
        direct = direct[: direct.index("of", 3)]
    yield from _beside(direct, _FOLDER)
    yield from (word for word in direct[1:] if "/" in word or (core[0] == "rm" and word not in _NOT_NAMES))


def _recipients(core: Words) -> Iterator[str]:
    addressed = [word for word in core if "@" in word or (word.startswith("#") and not word[1:].isdecimal())]
    said = core[
        : next(
            (index for index, word in enumerate(core) if word in ("that", "saying", "about", "que", "pour")), len(core)
        )
    ]
    second = (
        [core[1]]
        if core[0] in ("email", "dm", "slack", "mail", "ping", "tell", "message", "previens") and _could_name(core, 1)
        else []
    )
    if core[0] == "send" and _could_name(core, 1) and core[2:3] in (["a"], ["an"], ["the"]) and core[1] != "out":
        second = [core[1]]
    english = core[0] in ("send", "email", "post", "forward", "resend", "tell", "dm", "reply", "shoot")
    yield from (
        addressed or second or list(_after_preposition([word for word in said if not (english and word == "a")]))[:1]
    )


def _numbers(core: Words) -> Iterator[str]:
    if core[0].startswith(("comment", "rep", "answer", "respond", "close", "ferme")) or any(
        w.startswith("comment") for w in core
    ):
        numbered = (
            word for before, word in zip(core, core[1:], strict=False) if before in _NUMBERED or word.startswith("#")
        )
        yield from [word.lstrip("#") for word in numbered if word.lstrip("#").isdecimal()][:1]


def _hosts(core: Words) -> Iterator[str]:
    places = [word for word in core if word not in DETERMINERS]
    named = [*(word for word in core if "@" in word), *_beside(core, _MACHINE), *_after_preposition(places)]
    yield from named[:1]


def _sites(core: Words) -> Iterator[str]:
    yield from (word.partition("://")[2].partition("/")[0] for word in core if "://" in word)
