"""One session's moment with Carnet: what is known of it, and the reply being put together."""

from __future__ import annotations

import os
from collections.abc import Mapping

from carnet.core.events import FEEDBACK_MARK, Reply, Source
from carnet.sessions.work import Actor, Work
from carnet.store.pauses import paused_until
from carnet.store.sessions import Session, Sessions


def wants_ledger(source: Source, environ: Mapping[str, str]) -> bool:
    """People's scripts keep their exact output, unless they ask for the ledger."""
    chosen = environ.get("CARNET_LEDGER", "").lower()
    return chosen in ("on", "1", "true") or not source.headless


class Visit:
    def __init__(
        self, work: Work, session: Session, source: Source, environ: Mapping[str, str], *, wanted: bool
    ) -> None:
        self.work = work.acting_as(Actor("agent", "hook", session.id))
        self.session_id = session.id
        self.source = source
        self.environ = environ
        self.profile = work.hosts.profile(source.host)
        # Nobody watches a run, so a pause leaves it its gate.
        self.paused_until = paused_until(work.db, session.project, work.now) if session.run_id is None else None
        # Whether the four moves apply: tasks, reminders, the order and the stop check.
        self.tracked = (wanted or session.run_id is not None) and self.paused_until is None
        self.reply = Reply()

    @classmethod
    def outside_hook(cls, work: Work, session: Session) -> Visit:
        """For what reaches a session from the command line or the cockpit."""
        source = Source(session.host, session.external_id, session.cwd, session.transcript, headless=session.headless)
        return cls(work, session, source, {}, wanted=not session.headless)

    @property
    def session(self) -> Session:
        return Sessions(self.work.db).get(self.session_id)

    @property
    def command(self) -> str:
        """How this agent's shell runs Carnet."""
        folders = self.environ.get("PATH", "").split(os.pathsep)
        on_path = any(os.path.isfile(os.path.join(folder, "carnet")) for folder in folders if os.path.isabs(folder))
        own = self.work.home.agent_command
        if on_path or self.profile.files_by_mcp or not os.path.exists(own):
            return "carnet"
        return f"'{own}'" if " " in own else own

    def add_context(self, text: str) -> None:
        """For the agent."""
        self.reply = self.reply.replace(context=_joined(self.reply.context, text))

    def add_notice(self, text: str) -> None:
        """For the human, in the host's terminal."""
        self.reply = self.reply.replace(notice=_joined(self.reply.notice, text))

    def decide(self, decision: str, reason: str = "") -> None:
        self.reply = self.reply.replace(decision=decision, reason=marked(reason))


def marked(text: str) -> str:
    return text if not text or text.startswith(FEEDBACK_MARK) else f"{FEEDBACK_MARK} {text}"


def _joined(first: str, second: str) -> str:
    return "\n".join(filter(None, [first, second]))
