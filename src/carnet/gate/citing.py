"""An agent cites the human's words, and Carnet checks them before giving a green light."""

from __future__ import annotations

from carnet.core.errors import Refused
from carnet.core.times import HOUR
from carnet.gate import lights
from carnet.language.consent import Consent, covers, mentions_order, read_consent
from carnet.language.retraction import read_retraction
from carnet.sessions.messages import can_consent, is_proven
from carnet.sessions.work import Work
from carnet.store.lights import Light, Lights, Scope
from carnet.store.messages import Message, Messages
from carnet.store.sessions import Session

LONGEST = 8 * HOUR
_WIDTHS: tuple[Scope, ...] = ("once", "task", "session")


def cite(
    work: Work, session: Session, kind: str, quote: str, scope: Scope = "once", target: str | None = None
) -> Light:
    """The caller has checked that the kind is moderate in this project."""
    message, later = _find_words(work, session, quote)
    consent = read_consent(message.own_words, quote, kind)
    if consent.allows == "nothing":
        raise _no_consent(f"read within the whole message, those words do not order {kind} ({consent.why})")
    if any(_takes_back(other, kind) for other in later):
        raise _no_consent("the human has taken those words back since")
    if target and not covers(consent.targets, (target,)):
        raise _no_consent(f"the message names {', '.join(consent.targets)}, not {target}")
    _check_scope(consent, scope)
    if scope != "session" and lights.has_lapsed(work, message.task_id, message.at):
        raise _no_consent("those words lapsed with their task")
    return _given_before(work, message, kind, scope, consent) or lights.give(
        work,
        kind=kind,
        scope=scope,
        project=session.project,
        session_id=session.id,
        message_id=message.id,
        sentence=work.scrub(quote),
        targets=consent.targets,
        narrowed_to=target,
        given_at=message.at,
        expires_at=message.at + LONGEST,
    )


def relayed_order(work: Work, session: Session, kind: str, quote: str) -> Message:
    """The message in which the human speaks of a critical kind. It can open a card, and no more."""
    message, _ = _find_words(work, session, quote)
    if not mentions_order(message.own_words, kind):
        raise _no_consent(f"those words do not order {kind}")
    return message


def _find_words(work: Work, session: Session, quote: str) -> tuple[Message, list[Message]]:
    """The latest message of the human's that holds the words, and the messages after it."""
    recent = Messages(work.db).since(session.id, work.now - LONGEST)
    words = _comparable(quote)
    holding = [message for message in recent if words and words in _comparable(message.own_words)]
    own = [message for message in holding if is_proven(message) and message.channel != "chip"]
    if not holding:
        raise _no_consent(
            "those words are not, word for word, in what the human typed in this session in the last 8 hours"
        )
    if not own:
        raise _no_consent("nothing proves that the human typed that message")
    if not can_consent(own[-1]):
        raise _no_consent("this host does not mark pastes, so only a short one-paragraph message can consent")
    return own[-1], [message for message in recent if message.id > own[-1].id]


def _check_scope(consent: Consent, scope: Scope) -> None:
    widest = consent.scope if consent.allows == "standing" else "once"
    if scope not in _WIDTHS[: _WIDTHS.index(widest) + 1]:
        raise Refused(
            f"Those words give at most `--scope {widest}`. Only words that waive asking give more than one use."
        )


def _given_before(work: Work, message: Message, kind: str, scope: Scope, consent: Consent) -> Light | None:
    earlier = [light for light in Lights(work.db).citing(message.id) if light.kind == kind]
    if any(light.revoked_at is not None for light in earlier):
        raise _no_consent("the human revoked the green light that those words gave")
    for light in earlier:
        if _WIDTHS.index(light.scope) >= _WIDTHS.index(scope) and lights.is_active(work, light):
            return light
    if earlier and consent.allows != "standing":
        raise _no_consent("those words gave one use, and it is spent")
    return None


def _takes_back(message: Message, kind: str) -> bool:
    retraction = read_retraction(message.own_words) if message.may_be_human else None
    return retraction is not None and (retraction.everything or kind in retraction.kinds)


def _comparable(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").split())


def _no_consent(why: str) -> Refused:
    return Refused(f"No green light: {why}. Run the command to put it on a card, and let the human decide.")
