"""When the store cannot be used: messages wait in the spool, free calls and stops pass, risky calls are denied."""

from __future__ import annotations

import os
from collections.abc import Mapping

from carnet.app.carnet import Carnet
from carnet.app.visit import marked, wants_ledger
from carnet.core.errors import StoreUnavailable
from carnet.core.events import ContextWanted, Delivery, MessageArrived, Reply, Source, ToolStarting
from carnet.language.translation import tr
from carnet.sessions import outbox
from carnet.sessions.work import scrub
from carnet.store import reserve, spool

_MOST_FROM_TRANSCRIPT = 5


def answer_without_store(carnet: Carnet, delivery: Delivery, environ: Mapping[str, str], cause: str) -> Reply:
    reply, notices = Reply(), []
    for event in (*_in_transcript(carnet, delivery.source), *delivery.events):
        if isinstance(event, MessageArrived) and not _spooled(carnet, delivery, event, environ):
            notices.append(tr("Carnet could not note this message."))
        if isinstance(event, ToolStarting) and _is_risky(carnet, delivery, event):
            reason = f"Nothing in this call ran. It needs the human's consent, which cannot be checked now. {cause}"
            reply = Reply("deny", marked(reason))
    shows_notices = carnet.hosts.profile(delivery.source.host).shows_notices
    # Only the replies to these are sure to be shown, or else to reach the agent.
    carriers = (MessageArrived, ToolStarting) if shows_notices else (ContextWanted,)
    is_seen = any(isinstance(event, carriers) for event in delivery.events)
    if is_seen and not delivery.source.headless and spool.first_trouble(carnet.home):
        notices.append(tr("{cause} Meanwhile messages are kept aside and risky actions are denied.", cause=cause))
        if not shows_notices:
            reply = reply.replace(context=marked(f"Tell the human, once: {notices[-1]}"))
    return reply.replace(notice="\n".join(notices))


def take_in_spool(carnet: Carnet) -> None:
    """Each message in its own transaction, at the time it arrived, so that a bad one holds up no other."""
    from carnet.app.events.engine import dispatch, open_visit

    for path in spool.waiting(carnet.home):
        try:
            item = spool.read(path)
            with carnet.writing() as work:
                visit = open_visit(work.replace(now=item.at), item.source, {}, wanted=item.tracked)
                dispatch(visit, item.message)
        except FileNotFoundError:
            continue  # Another process has taken it in.
        except (StoreUnavailable, ImportError, SyntaxError, AttributeError):
            raise  # The fault is the store's, or an upgrade is under way; the message itself is sound.
        except Exception:
            with carnet.writing() as work:
                text = tr("A message could not be taken in. It is kept in {path}.", path=spool.set_aside(path))
                outbox.alert_human(work, "errors", "spool", text)
        spool.remove(path)
    spool.end_trouble(carnet.home)
    reserve.replenish(carnet.home)


def _in_transcript(carnet: Carnet, source: Source) -> list[MessageArrived]:
    """The latest messages, on hosts where only the transcript holds them. Their keys drop those already stored."""
    events = () if source.subagent else carnet.hosts.hooks(source.host).read_transcript(source, "").events
    return [event for event in events if isinstance(event, MessageArrived)][-_MOST_FROM_TRANSCRIPT:]


def _spooled(carnet: Carnet, delivery: Delivery, event: MessageArrived, environ: Mapping[str, str]) -> bool:
    message = event.replace(
        text=scrub(carnet.home, event.text),
        typed=event.typed and scrub(carnet.home, event.typed),
        key=event.key or f"spool:{os.urandom(8).hex()}",
        takes_context=False,
    )
    try:
        spool.put(
            carnet.home, spool.Spooled(carnet.clock(), delivery.source, message, wants_ledger(delivery.source, environ))
        )
    except OSError:
        return False
    return True


def _is_risky(carnet: Carnet, delivery: Delivery, event: ToolStarting) -> bool:
    from carnet.app.judging import judge_without_store

    return judge_without_store(carnet, event.call, delivery.source).level != "free"
