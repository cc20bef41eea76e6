"""A host's own dialogs: questions, plan approvals and permission prompts."""

from __future__ import annotations

from carnet.app.visit import Visit
from carnet.core.events import DialogClosed, DialogOpened


def handle(visit: Visit, event: DialogOpened | DialogClosed) -> None:
    """Records the dialog."""


def listen(visit: Visit, key: str) -> None:
    """Decides "wait", or "answer" with `visit.reply.answers`; leaves the reply neutral once the dialog is closed."""
