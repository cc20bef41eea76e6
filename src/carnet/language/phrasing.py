"""Brings the ways of giving an order ("keep pushing it", "no need to ask before pushing") back to the imperative."""

from __future__ import annotations

from carnet.language.clauses import AND, DURATION, LEAD_INS, Clause, sentence_of
from carnet.language.orders import orders_kind
from carnet.language.phrases import Phrases, Words
from carnet.language.waivers import has_waiver, waiver_subject, without_waivers

_NOT_INFINITIVES = ("answer", "trigger")
_GERUNDS = {"running": "run", "creating": "create", "deleting": "delete", "removing": "remove", "filing": "file"}
_GERUNDS |= {"everything": "everything", "anything": "anything", "sshing": "ssh", "resetting": "reset"}
_IS_ALLOWED = Phrases("is/are always? fine/ok/allowed | est/sont toujours? ok/autorise/autorises/autorisees/permis")
_PRONOUNS = Phrases("it/them/le/la/les/all/tous/toutes")


def order_in(clause: Clause, clauses: list[Clause], kind: str) -> Words:
    """The order of this kind in the clause, from its verb on; empty if it holds none."""
    subject = waiver_subject(clause.words)
    readings = _from_waiver(subject, clauses[clauses.index(clause) + 1 :]) if subject else [_plainly(clause, clauses)]
    return next((core for core in readings if orders_kind(core, kind)), ())


def _from_waiver(subject: Words, following: list[Clause]) -> list[Words]:
    """ "No need to ask before pushing", and "don't ask for PRs, open them"."""
    then = following[0].core if following else ()
    refers_back = bool(then) and _PRONOUNS.make_up(then[1:])
    return [_as_order(subject), [then[0], *subject] if refers_back else ()]


def _plainly(clause: Clause, clauses: list[Clause]) -> Words:
    words = without_waivers(clause.words)
    core = words[LEAD_INS.skip(words) :]
    if not core:
        return ()
    if core[0] in ("keep", "try") or "mind" in clause.lead:
        return _from_gerund(core)
    if core[0] in ("tu", "you") and _is_instruction(clause, clauses):
        return core[LEAD_INS.skip(core, 1) :]
    if (allowed := _declared_allowed(core)) and any(waiver_subject(other.words) == [] for other in clauses):
        return _as_order(allowed)
    is_conjugated = core[0] in ("pushes", "pousses") and "tu" not in clause.lead
    return () if is_conjugated or _is_bare_infinitive(core, clause) else core


def _from_gerund(core: Words) -> Words:
    """For "keep pushing your commits" and "would you mind pushing". A bare "keep pushing" only encourages."""
    if core[0] in ("keep", "try"):
        core = core[1:] if len(core) > 2 else ()
    return _as_order(core) if core and core[0].endswith("ing") else ()


def _declared_allowed(core: Words) -> Words:
    """The "pushing" of "pushing is always fine"."""
    return next((core[:start] for start, _ in _IS_ALLOWED.spans(core)), ())


def _is_bare_infinitive(core: Words, clause: Clause) -> bool:
    """ "Pousser sans demander, c'est interdit" speaks about pushing."""
    is_infinitive = core[0].endswith(("er", "ir", "faire", "dre", "tre")) and core[0] not in _NOT_INFINITIVES
    return is_infinitive and not clause.lead and AND.isdisjoint(clause.links)


def _as_order(words: Words) -> Words:
    """ "Pushing" becomes "push", and "apt installing" "apt install"."""
    verbs = [_GERUNDS.get(word, word.removesuffix("ing")) for word in words[:2]]
    return [*verbs, *words[2:]]


def _is_instruction(clause: Clause, clauses: list[Clause]) -> bool:
    """People give orders in the present ("désormais tu pousses"), and also complain in it."""
    sentence = sentence_of(clause, clauses)
    if any(DURATION.found_in(other.words) for other in sentence):
        return True
    return clause == sentence[-1] and not AND.isdisjoint(clause.links) and not has_waiver(clause.words)
