"""Remembering, recalling and restoring isolated facts and preferences."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from carnet.core.errors import Refused
from carnet.core.times import iso
from carnet.language.translation import tr
from carnet.memory import fading, terms
from carnet.sessions.work import Work
from carnet.store.memories import Memories, Memory, MemoryKind, Reach
from carnet.store.sessions import Sessions
from carnet.store.working_rules import Rules

LONGEST = 1000
_MOST_TERMS = 12
_MOST_TERMS_OF_MESSAGE = 40
# How many of the newest memories that hold a word are weighed. A word with fewer than this is a telling one.
_PER_TERM = 40
_STEM = 5
# The words of a query this short may be only begun. That search is the slowest, and a sentence does not need it.
_MOST_BEGUN = 3


def remember(work: Work, text: str, kind: MemoryKind, project: str | None) -> Memory:
    """Remembering it again strengthens the memory that is there."""
    text = work.scrub(text).strip()
    if not text or len(text) > LONGEST:
        raise Refused(tr("A memory holds 1 to {most} characters.", most=LONGEST))
    fingerprint = terms.fingerprint(text)
    _check_is_no_rule(work, fingerprint, project)
    for known in Memories(work.db).alike(fingerprint):
        if project is None or known.project in (None, project):
            return _strengthen(work, _widened(work, known, kind, project))
    session = Sessions(work.db).find(work.actor.session_id)
    memory = Memories(work.db).insert(
        text=text,
        words=" ".join(terms.words_of(text)),
        fingerprint=fingerprint,
        kind=kind,
        project=project,
        session_id=work.actor.session_id,
        author=session.host if session else work.actor.kind,
        created_at=work.now,
        touched_at=work.now,
        half_life=fading.HALF_LIVES[kind],
    )
    work.record("memory.added", ref=memory.id)
    return memory


def recall(work: Work, query: str, project: str | None, limit: int = 10) -> list[Memory]:
    """Finds dormant ones too, and wakes what it finds."""
    found = search(work, query, Reach(work.now, project, fading.ARCHIVED_AFTER), limit)
    return [_strengthen(work, memory) for memory in found]


def search(work: Work, query: str, reach: Reach, limit: int) -> list[Memory]:
    """Any typed text is a valid query. Those that hold every word; failing that, those that hold the most."""
    words = terms.search_terms(query, _MOST_TERMS) or terms.words_of(query)[:_MOST_TERMS]
    if not words:
        return []
    memories = Memories(work.db)
    most = max(limit, _PER_TERM)
    whole = memories.holding(words, reach, most)
    if not whole and len(words) <= _MOST_BEGUN:
        whole = memories.holding(words, reach, most, prefix=True)
    if whole:
        return sorted(map(memories.get, whole), key=lambda memory: -fading.strength(memory, work.now))[:limit]
    return _best(work, words, reach, limit, least=0)


def bearing_on(work: Work, message: str, project: str, limit: int) -> list[Memory]:
    """Active memories that share a telling word with the message, or two common ones."""
    words = [word for word in terms.search_terms(message, _MOST_TERMS_OF_MESSAGE) if len(word) > 2]
    found = _best(work, words, Reach(work.now, project, fading.DORMANT_AFTER), limit, least=60)
    return [_strengthen(work, memory) for memory in found]


def restore(work: Work, memory_id: int) -> Memory:
    work.require_human()
    memory = Memories(work.db).get(memory_id)
    _check_is_no_rule(work, memory.fingerprint, memory.project)
    work.record("memory.restored", ref=memory.id)
    return Memories(work.db).update(memory_id, archived=False, touched_at=work.now)


def archive(work: Work, memory_id: int) -> Memory:
    work.require_human()
    work.record("memory.archived", ref=Memories(work.db).get(memory_id).id)
    return Memories(work.db).update(memory_id, archived=True)


def forget(work: Work, memory_id: int) -> None:
    work.require_human()
    work.record("memory.erased", ref=Memories(work.db).get(memory_id).id)
    Memories(work.db).erase(memory_id)


def as_json(memory: Memory, now: float) -> dict[str, Any]:
    return {
        "id": memory.id,
        "text": memory.text,
        "kind": memory.kind,
        "project": memory.project,
        "source": memory.author,
        "strength": round(fading.strength(memory, now), 3),
        "state": fading.phase(memory, now),
        "recalls": memory.recalls,
        "created_at": iso(memory.created_at),
    }


def _check_is_no_rule(work: Work, fingerprint: str, project: str | None) -> None:
    for rule in Rules(work.db).every():
        same_place = project is None or rule.project in (None, project)
        if rule.state in ("proposed", "accepted") and same_place and terms.fingerprint(rule.text) == fingerprint:
            raise Refused(tr("That is already rule {id}, and a rule is never also a memory.", id=rule.id))


def _widened(work: Work, memory: Memory, kind: MemoryKind, project: str | None) -> Memory:
    """Said again, it takes the wider of the two scopes and the longer-lived of the two kinds."""
    kind = max(memory.kind, kind, key=fading.HALF_LIVES.__getitem__)
    half_life = max(memory.half_life, fading.HALF_LIVES[kind])
    return Memories(work.db).update(memory.id, kind=kind, half_life=half_life, project=project and memory.project)


def _best(work: Work, words: Sequence[str], reach: Reach, limit: int, *, least: int) -> list[Memory]:
    """A word scores from 30 if it is common to nearly 100 if it is rare.

    It weighs a bounded number of candidates, so the time does not grow with the store as a full ranking's would.
    """
    hits = {word: Memories(work.db).holding([word], reach, _PER_TERM) for word in words}
    candidates = {key: f" {own_words} " for found in hits.values() for key, own_words in found.items()}
    scores = dict.fromkeys(candidates, 0)
    for word, found in hits.items():
        weight = round(100 - 70 * (len(found) / _PER_TERM) ** 0.5)
        holders = set(found)
        if len(found) == _PER_TERM:
            # Its own search was cut short, so candidates that other words brought may hold it too.
            stem = f" {word} "[: _STEM + 1]
            holders.update(key for key, own_words in candidates.items() if stem in own_words)
        for key in holders:
            scores[key] += weight
    ranked = sorted((key for key in scores if scores[key] >= least), key=lambda key: (-scores[key], -key))
    return [Memories(work.db).get(memory_id) for memory_id in ranked[:limit]]


def _strengthen(work: Work, memory: Memory) -> Memory:
    half_life = fading.half_life_after_recall(memory, work.now)
    work.record("memory.recalled", ref=memory.id)
    return Memories(work.db).update(
        memory.id, touched_at=work.now, half_life=half_life, recalls=memory.recalls + 1, archived=False
    )
