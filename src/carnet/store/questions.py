"""What agents ask, and the quick replies that they offer."""

from __future__ import annotations

from typing import Literal

from carnet.core.record import Record
from carnet.language.translation import mark
from carnet.store.table import Table

# ask: `carnet ask`. answer: an answer that ends by asking. The last three are a host's own dialogs.
QuestionSource = Literal["ask", "answer", "dialog", "permission", "plan"]
# picker: in the host's dialog. chat: by a message. click: in the cockpit. terminal: by `carnet answer`.
# stored: with the answer given earlier to the same question. replaced: by a newer question.
Closing = Literal[
    "picker",
    "chat",
    "click",
    "terminal",
    "pilot",
    "stored",
    "went_on",
    "task_ended",
    "session_closed",
    "replaced",
    "dismissed",
]
BY_HUMAN: tuple[Closing, ...] = ("picker", "chat", "click", "terminal")
_ANSWERABLE = "source IN ('ask', 'answer', 'dialog')"


class Question(Record):
    id: int
    session_id: int
    turn_id: int  # The latest turn that asked it.
    task_id: int | None
    source: QuestionSource
    text: str
    options: tuple[str, ...]
    gist: str  # The same for duplicates.
    dialog_key: str | None
    place: int  # Among the questions of its dialog, from 0.
    on_screen: bool  # Its dialog is open, though it may already have an answer that is on its way there.
    by_subagent: bool
    line_id: int | None  # For a plan: the line of its card.
    escalated: bool
    ends_answer: bool  # The agent's answer in that turn ended on it.
    at_once: bool  # Asked in `cards` mode.
    count: int
    asked_at: float
    moved_at: float  # When it was last asked.
    due_at: float  # From then on it waits for the human.
    closed_at: float | None
    closing: Closing | None
    answer: str
    message_id: int | None  # The message that answered it.
    rule_id: int | None
    rule_name: str  # Outlives the pilot's rule, for the receipt.
    correction: str  # The human's answer, where they overruled the pilot.

    @property
    def is_open(self) -> bool:
        return self.closed_at is None

    @property
    def is_answerable(self) -> bool:
        """Permissions and plans are approvals, which no answer can give."""
        return self.source not in ("permission", "plan")

    @property
    def final_answer(self) -> str:
        return self.correction or self.answer

    @property
    def shown_at(self) -> float:
        return self.asked_at if self.at_once else self.due_at


class QuickReplies(Record):
    id: int  # The turn's.
    task_id: int | None
    texts: tuple[str, ...]


class Questions(Table[Question]):
    name = "questions"
    row = Question
    json_columns = ("options",)
    missing = mark("There is no question Q{id}. `carnet inbox` shows those that wait.")

    def live(self, session_id: int) -> list[Question]:
        """Open or on screen, oldest first."""
        clause = "INDEXED BY questions_live WHERE session_id = ? AND (closed_at IS NULL OR on_screen) ORDER BY id"
        return self._select(clause, session_id)

    def open(self, session_id: int) -> list[Question]:
        return [question for question in self.live(session_id) if question.is_open]

    def sessions_asking(self) -> list[int]:
        sql = "SELECT DISTINCT session_id FROM questions WHERE closed_at IS NULL OR on_screen"
        return [row[0] for row in self.db.execute(sql)]

    def of_session(self, session_id: int, since: float = 0) -> list[Question]:
        return self._select("WHERE session_id = ? AND moved_at >= ? ORDER BY id", session_id, since)

    def of_task(self, task_id: int) -> list[Question]:
        return self._select("WHERE task_id = ? ORDER BY id", task_id)

    def twins(self, session_id: int, task_id: int | None, gist: str) -> list[Question]:
        """The same question in this session or on this task, newest first."""
        clause = f"WHERE (session_id = ? OR task_id = ?) AND gist = ? AND {_ANSWERABLE} ORDER BY id DESC"
        return self._select(clause, session_id, task_id, gist)

    def answered_in(self, message_id: int) -> list[Question]:
        return self._select("WHERE message_id = ?", message_id)

    def unanswered(self, since: float) -> list[Question]:
        """Open, dismissed, or escalated and cut off by the end of their session."""
        return self._select(
            "WHERE moved_at >= ? AND source <> 'plan'"
            " AND (closed_at IS NULL OR closing = 'dismissed' OR closing = 'session_closed' AND escalated)",
            since,
        )

    def closed_as(self, closing: Closing, since: float) -> list[Question]:
        return self._select("WHERE closing = ? AND closed_at > ? ORDER BY closed_at", closing, since)

    def alive_between(self, since: float, until: float) -> list[Question]:
        """Open at some moment of the period."""
        return self._select("WHERE asked_at <= ? AND coalesce(closed_at, ?) >= ? ORDER BY id", until, until, since)

    def recent(self, limit: int) -> list[Question]:
        """Newest first, without permissions and plans."""
        return self._select(f"WHERE {_ANSWERABLE} ORDER BY id DESC LIMIT ?", limit)


class Offers(Table[QuickReplies]):
    name = "quick_replies"
    row = QuickReplies
    json_columns = ("texts",)
