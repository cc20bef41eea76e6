"""Attention's part in tool calls."""

from __future__ import annotations

from carnet.app.visit import Visit
from carnet.core.actions import ToolCall
from carnet.sessions import turns
from carnet.store.questions import Question, Questions

# A call that starts this many seconds or less after a dialog that is being listened to was made together with it.
_TOGETHER = 5


def tool_starting(visit: Visit, call: ToolCall) -> None:
    """The agent goes on: the call was not denied, and is none of Carnet's verbs."""
    work = visit.work
    if visit.source.subagent or not (live := Questions(work.db).live(visit.session_id)):
        return
    from carnet.app.attention import screen
    from carnet.attention import going_on

    screen.take_down(work, [question for question in live if _is_left_behind(visit, question)], "went_on")
    going_on.at_work(work, turns.current(work, visit.session_id))


def tool_finished(visit: Visit, call: ToolCall) -> None:
    """Not every host says that its permission prompt has closed, but the call that it was about has now run."""
    subjects = [call.command, *call.paths, *(edit.path for edit in call.edits)]
    for question in Questions(visit.work.db).live(visit.session_id):
        if question.source == "permission" and any(subject and question.text.endswith(subject) for subject in subjects):
            from carnet.app.attention import screen

            screen.closed_in_host(visit, [question], ("yes",))


def _is_left_behind(visit: Visit, question: Question) -> bool:
    from carnet.sessions.listeners import is_listening

    if not question.on_screen or question.by_subagent:
        return False
    return visit.work.now - question.moved_at > _TOGETHER or not is_listening(visit.work, visit.session_id, "dialog")
