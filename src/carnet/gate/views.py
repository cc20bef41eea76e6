"""Cards and green lights as listings show them."""

from __future__ import annotations

from typing import Any

from carnet.core.times import iso
from carnet.gate.cards import state_of
from carnet.gate.wording import receipt
from carnet.sessions.work import Work
from carnet.store.cards import Card, Lines
from carnet.store.lights import Light
from carnet.store.sessions import Sessions


def card_json(work: Work, card: Card) -> dict[str, Any]:
    session = Sessions(work.db).get(card.session_id)
    return {
        "id": card.id,
        "kind": card.kind,
        "session": session.external_id,
        "host": session.host,
        "project": session.project,
        "task": card.task_id,
        "text": card.text,
        "created_at": iso(card.created_at),
        "expires_at": iso(card.expires_at),
        "lines": [
            {
                "number": line.number,
                "kind": line.kind,
                "level": line.level,
                "summary": line.summary,
                "state": state_of(line, card, work.now),
                "command": line.command,
                "directory": line.directory,
                "leaving": line.leaving,
                "receipt": receipt(line, card, work.now),
            }
            for line in Lines(work.db).of_card(card.id)
        ],
    }


def light_json(work: Work, light: Light) -> dict[str, Any]:
    session = Sessions(work.db).find(light.session_id)
    return {
        "id": light.id,
        "kind": light.kind,
        "scope": light.scope,
        "sentence": light.sentence,
        "targets": list(light.only_for),
        "project": light.project,
        "session": session.external_id if session else None,
        "task": light.task_id,
        "uses": light.uses,
        "expires_at": iso(light.expires_at),
    }
