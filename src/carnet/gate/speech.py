"""Which kinds of action the human's words are about. The readers load on need, since most denials read no message."""

from __future__ import annotations

from collections.abc import Sequence

from carnet.store.messages import Message

PUSH_KINDS = ("git.push", "git.push_protected", "git.force")


def spoken_kind(kind: str) -> str:
    """The kind as people order it: "push" is also their word for a push to a protected branch."""
    return "git.push" if kind == "git.push_protected" else kind


def is_among(kind: str, spoken: Sequence[str]) -> bool:
    """Whether words that name the `spoken` kinds point at this one: "don't push" is about every sort of push."""
    return kind in spoken or (kind in PUSH_KINDS and "git.push" in spoken)


def is_taken_back(kind: str, messages: Sequence[Message]) -> bool:
    """Words that may be the human's are enough to take consent back."""
    from carnet.language.retraction import read_retraction

    retractions = filter(None, (read_retraction(message.own_words) for message in messages if message.may_be_human))
    return any(retraction.everything or is_among(kind, retraction.kinds) for retraction in retractions)


def is_ordered(kind: str, messages: Sequence[Message]) -> bool:
    """Whether they speak of doing it, whatever the conditions. That is enough to ask, never to pass."""
    from carnet.language.consent import mentions_order

    return any(mentions_order(message.own_words, spoken_kind(kind)) for message in messages)
