"""A host's own dialogs: questions, plan approvals and permission prompts."""

from __future__ import annotations

from carnet.app.visit import Visit
from carnet.core.events import DialogClosed, DialogOpened
from carnet.store.questions import Question, Questions


def handle(visit: Visit, event: DialogOpened | DialogClosed) -> None:
    """Some hosts open one dialog twice, and report the end of every tool call as a dialog's closing."""
    shown = _on_screen(visit, event.key)
    if isinstance(event, DialogClosed) and shown:
        from carnet.app.attention import screen

        screen.closed_in_host(visit, shown, event.answers)
    elif isinstance(event, DialogOpened) and not shown and not visit.source.headless and visit.paused_until is None:
        from carnet.app.attention import screen

        screen.put_up(visit, event)


def listen(visit: Visit, key: str) -> None:
    """Decides "wait", or "answer" with `visit.reply.answers`; leaves the reply neutral once the dialog is closed."""
    from carnet.app.attention import screen

    shown = _on_screen(visit, key)
    if not shown or shown[0].source == "permission":
        return
    if answers := screen.hand_over(visit.work, shown):
        visit.reply = visit.reply.replace(decision="answer", answers=answers)
    else:
        visit.decide("wait")


def _on_screen(visit: Visit, key: str) -> list[Question]:
    return [one for one in Questions(visit.work.db).live(visit.session_id) if one.on_screen and one.dialog_key == key]
