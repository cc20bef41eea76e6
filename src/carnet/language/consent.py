"""Checks that words which an agent cites really order a kind of action. When unsure, they do not."""

from __future__ import annotations

from typing import Literal

from carnet.core.record import Record
from carnet.language.clauses import AND, Clause, cited_clauses, is_question, sentence_of, split_clauses
from carnet.language.doubts import doubt_about
from carnet.language.kinds import WORDINGS
from carnet.language.orders import mentions_order, orders_kind
from carnet.language.own_words import READ_LIMIT, own_words
from carnet.language.phrases import Phrases
from carnet.language.phrasing import order_in
from carnet.language.targets import covers, is_name, named_targets
from carnet.language.waivers import has_waiver, is_for_one_task, is_just_once, waiver_subject
from carnet.language.words import NEGATIONS

__all__ = ["Consent", "covers", "mentions_order", "read_consent"]

_MOST_CLAUSES = 200
_AT_WILL = Phrases("run/do/lance/fais whatever/what/anything/ce/tout | whenever/as/quand/autant/des/au/commit")
_BACKS_A_WAIVER = Phrases("""
    do it | just do it | go ahead | i trust you | same for/goes | keep going | likewise | use your judgement/judgment
    fais le | vas y | fonce | je te fais confiance | pareil/idem | continue $
""")


class Consent(Record):
    allows: Literal["standing", "once", "nothing"]
    why: str = ""  # When nothing, for the agent.
    targets: tuple[str, ...] = ()
    scope: Literal["once", "task", "session"] = "once"  # The widest that the words give.


def read_consent(text: str, quote: str, kind: str) -> Consent:
    """What `quote`, read within the whole message `text`, allows of `kind`."""
    if kind not in WORDINGS:
        return Consent("nothing", f"words cannot allow {kind}")
    words = own_words(text)
    clauses = split_clauses(words)
    if len(clauses) > _MOST_CLAUSES or len(text) > READ_LIMIT:
        return Consent("nothing", "the message is too long to be sure that nothing in it takes the words back")
    cited = cited_clauses(quote, words, clauses)
    if not cited:
        return Consent("nothing", "the words do not stand in the message, outside pastes, quotations and code")
    orders = [clause for clause in cited if order_in(clause, clauses, kind)]
    if not orders:
        named = " of a folder that they name" if kind == "files.delete" else ""
        return Consent("nothing", f"read in the whole message, the words are not an order for {kind}{named}")
    if doubt := next(filter(None, (doubt_about(order, clauses, kind) for order in orders)), ""):
        return Consent("nothing", doubt)
    targets = tuple(dict.fromkeys(target for order in orders for target in _targets(order, clauses, kind)))
    if is_just_once(words) or not any(_is_waived(order, clauses, kind) for order in orders):
        return Consent("once", targets=targets)
    if is_question(orders[0], clauses):
        return Consent("nothing", "the words are a question")
    return Consent("standing", targets=targets, scope="task" if is_for_one_task(words) else "session")


def _targets(order: Clause, clauses: list[Clause], kind: str) -> tuple[str, ...]:
    core = order_in(order, clauses, kind)
    targets = named_targets(core, kind)
    for clause in clauses[clauses.index(order) + 1 :]:  # "To ana@example.com and bo@example.com."
        if not targets or clause.sentence != order.sentence or len(clause.words) > 1 or not is_name(clause.words[0]):
            break
        targets += (clause.words[0],)
    return targets


def _is_waived(order: Clause, clauses: list[Clause], kind: str) -> bool:
    """Whether asking is waived for this order: in it, next to it, or by name."""
    if has_waiver(order.words):
        return True
    place = clauses.index(order)
    for index, clause in enumerate(clauses):
        subject = waiver_subject(clause.words)
        if subject is None:
            continue
        between = clauses[min(index, place) + 1 : max(index, place)]
        if subject:
            if WORDINGS[kind].mentions.found_in(subject[:2]) and NEGATIONS.isdisjoint(subject):
                return True
        elif all(_goes_with_order(c, order, kind) for c in between) and _waives_nothing_else(clause, order, clauses):
            return True
    return False


def _goes_with_order(clause: Clause, order: Clause, kind: str) -> bool:
    if not clause.core or _BACKS_A_WAIVER.match(clause.words):
        return True
    is_gated = any(orders_kind(clause.core, other) for other in WORDINGS)
    # "SSH in and run the jobs", "git clean and reset".
    goes_on = not AND.isdisjoint(clause.links) and (
        kind == "remote.run" or WORDINGS[kind].mentions.make_up(clause.core)
    )
    return clause.sentence == order.sentence and (is_gated or goes_on or bool(_AT_WILL.match(clause.core)))


def _waives_nothing_else(waiver: Clause, order: Clause, clauses: list[Clause]) -> bool:
    """In "Rename it, don't ask me. Then push." the waiver belongs to the renaming."""
    if waiver.sentence == order.sentence:
        rivals = [other for other in sentence_of(waiver, clauses) if other.start < waiver.start < order.start]
    else:
        rivals = [other for other in sentence_of(waiver, clauses) if other != waiver]
    return all(not other.core or _BACKS_A_WAIVER.match(other.words) for other in rivals)
