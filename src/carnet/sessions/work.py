"""One transaction: who acts, at what time, on which store."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from carnet.core.errors import Refused
from carnet.core.record import Record
from carnet.core.text import storable
from carnet.language.translation import tr
from carnet.store.history import Entry, History

if TYPE_CHECKING:
    from carnet.core.home import Home
    from carnet.core.hosts import Hosts
    from carnet.core.settings import Settings
    from carnet.store.database import Database


class Actor(Record):
    kind: Literal["human", "agent", "pilot", "system"]
    via: str  # terminal, cockpit, api, message, hook…
    session_id: int | None = None  # An agent's session, where it is known.


SYSTEM = Actor("system", "carnet")


class Work(Record):
    db: Database
    now: float
    actor: Actor
    settings: Settings
    home: Home
    hosts: Hosts

    @property
    def by_agent(self) -> bool:
        return self.actor.kind == "agent"

    def acting_as(self, actor: Actor) -> Work:
        return self.replace(actor=actor)

    def require_human(self) -> None:
        if self.actor.kind != "human":
            raise Refused(tr("Only the human can do this, from their own terminal or the cockpit."))

    def require_session(self) -> int:
        """The id of the acting agent's session."""
        if self.actor.session_id is None:
            raise Refused(tr("This is for an agent, from within its session."))
        return self.actor.session_id

    def record(
        self,
        kind: str,
        /,
        *,
        session_id: int | None = None,
        task_id: int | None = None,
        ref: int | None = None,
        **detail: object,
    ) -> None:
        """Appends to the history. `detail` holds ids, states and numbers, never people's text."""
        session_id = session_id or self.actor.session_id
        History(self.db).append(
            Entry(0, self.now, kind, self.actor.kind, self.actor.via, session_id, task_id, ref, detail)
        )

    def scrub(self, text: str) -> str:
        return scrub(self.home, text)


def scrub(home: Home, text: str) -> str:
    """Text as it may be stored: without keys, tokens and the vault's values."""
    if not text:
        return text
    from carnet.language.redaction import redact
    from carnet.store.fingerprints import redact_vault_values

    return redact(redact_vault_values(home, storable(text)))
