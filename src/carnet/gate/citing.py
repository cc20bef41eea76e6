"""An agent cites the human's words, and Carnet checks them before giving a green light."""

from __future__ import annotations

from carnet.core.errors import Refused
from carnet.core.times import HOUR
from carnet.gate import lights, speech
from carnet.language.consent import Consent, covers, mentions_order, read_consent
from carnet.sessions.messages import can_consent, is_proven
from carnet.sessions.work import Work
from carnet.store.cards import Lines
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
        raise _no_consent(consent.why)
    if speech.is_taken_back(kind, later):
        raise _no_consent("the human has taken those words back since")
    if target and not covers(consent.targets, (target,)):
        raise _no_consent(f"the message names {', '.join(consent.targets)}, not {target}")
    _check_scope(consent, scope)
    if scope != "session" and lights.has_lapsed(work, message):
        raise _no_consent("those words lapsed with their task")
    if scope == "once":
        _check_not_decided(work, message, kind, (target,) if target else consent.targets)
    return _given_before(work, message, kind, scope, consent, target) or lights.give(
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


def _check_not_decided(work: Work, message: Message, kind: str, targets: tuple[str, ...]) -> None:
    """One use is not given on top of a permit from the same words ("yes, push it"), nor against a later refusal."""
    for line in Lines(work.db).read_in(message.id):
        if speech.spoken_kind(line.kind) == kind and line.state in ("approved", "used"):
            raise _no_consent(f"those words already approved {line.label}")
    for line in Lines(work.db).in_state(message.session_id, "refused"):
        if line.kind == kind and (line.decided_at or 0) > message.at and covers(targets, line.names):
            raise Refused(
                f"No green light: the human has refused {line.label} since."
                " If their words also cover another target, name it with --target."
            )


def _given_before(
    work: Work, message: Message, kind: str, scope: Scope, consent: Consent, target: str | None
) -> Light | None:
    earlier = [light for light in Lights(work.db).citing(message.id) if light.kind == kind]
    if any(light.revoked_at is not None for light in earlier):
        raise _no_consent("the human revoked the green light that those words gave")
    active = [light for light in earlier if lights.is_active(work, light)]
    if consent.allows == "standing":
        wide_enough = (light for light in active if _WIDTHS.index(light.scope) >= _WIDTHS.index(scope))
        return next((light for light in wide_enough if light.narrowed_to in (None, target)), None)
    if earlier and not active:
        raise _no_consent("those words gave one use, and it is spent")
    # The one use is still there, for whichever target the agent names last.
    return Lights(work.db).update(active[0].id, narrowed_to=target) if active else None


def _comparable(text: str) -> str:
    return " ".join(text.casefold().replace("’", "'").split())


def _no_consent(why: str) -> Refused:
    return Refused(f"No green light: {why}. Run the command to put it on a card, and let the human decide.")
