"""Payload in, exactly one valid answer out, whatever goes wrong."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import Any

from carnet.app.carnet import Carnet
from carnet.app.events import engine
from carnet.core.errors import StoreUnavailable
from carnet.core.events import DELIVERY_VARIABLE, Delivery, MessageArrived, Reply
from carnet.core.hosts import HookAnswer
from carnet.language.translation import tr
from carnet.wiring import open_carnet

# How many seconds a hook waits for the store's lock before it takes the way of an outage.
PATIENCE = 3


def answer(
    arguments: Sequence[str], payload: bytes, environ: Mapping[str, str], carnet: Carnet | None = None
) -> HookAnswer:
    """`arguments` are HOST and, optionally, EVENT."""
    carnet = (carnet or open_carnet(environ)).replace(environ=environ, patience=PATIENCE)
    # The launcher tries a failed call again, since an upgrade may be under way, then gives the neutral answer itself.
    delivery_id = environ.get(DELIVERY_VARIABLE)
    if not arguments or arguments[0] not in carnet.hosts.names():
        usage = f"usage: carnet hook {{{'|'.join(carnet.hosts.names())}}} [EVENT] < payload\n"
        return HookAnswer(stderr=usage, status=1 if delivery_id else 0)
    hooks = carnet.hosts.hooks(arguments[0])
    event = arguments[1] if len(arguments) > 1 else None
    fields = read_payload(payload)
    try:
        delivery = _keyed(hooks.decode(event, fields, environ), delivery_id)
        reply = _reply(carnet, delivery, environ)
        if reply.decision == "wait":
            from carnet.hook.listening import listen

            reply = listen(carnet, delivery, environ) if delivery.waits else reply
        return hooks.encode(event, fields, reply)
    except Exception:
        _log_failure(carnet)
        if delivery_id:
            raise
        return hooks.encode(event, fields, Reply())


def read_payload(payload: bytes) -> dict[str, Any]:
    text = payload.decode("utf-8-sig", "replace")
    try:
        fields = json.loads(text, strict=False)
    except RecursionError:
        return {}
    except ValueError:
        from carnet.hook.salvage import salvage

        fields = salvage(text)
    return fields if isinstance(fields, dict) else {}


def _keyed(delivery: Delivery, delivery_id: str | None) -> Delivery:
    """One try may store a message and the next spool it, so both must know it by the same key."""
    events = [
        event.replace(key=f"delivery:{delivery_id}:{index}")
        if delivery_id and isinstance(event, MessageArrived) and event.key is None
        else event
        for index, event in enumerate(delivery.events)
    ]
    return delivery.replace(events=tuple(events))


def _reply(carnet: Carnet, delivery: Delivery, environ: Mapping[str, str]) -> Reply:
    try:
        return engine.handle(carnet, delivery, environ)
    except StoreUnavailable as error:
        cause = str(error)
    except Exception as error:
        _log_failure(carnet)
        cause = tr("Carnet failed ({error}). Run `carnet doctor`.", error=type(error).__name__)
    from carnet.app.events.outage import answer_without_store

    return answer_without_store(carnet, delivery, environ, cause)


def _log_failure(carnet: Carnet) -> None:
    """Keeps the last failure for `doctor`: where it happened, and not its message, which may quote the person."""
    import sys
    import traceback
    from contextlib import suppress

    from carnet.store.files import write_atomically

    kind, _, trace = sys.exc_info()
    with suppress(OSError):
        write_atomically(carnet.home.last_failure, f"{''.join(traceback.format_tb(trace))}{kind}\n".encode())
