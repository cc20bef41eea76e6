"""Removes a task's words from every table that holds them."""

from __future__ import annotations

from carnet.store.database import Database

_OWN_MESSAGES = "SELECT id FROM messages WHERE task_id = :task"
_STATEMENTS = (
    # A merge filed its message under another task.
    "UPDATE messages SET task_id = :task WHERE id = (SELECT message_id FROM tasks WHERE id = :task)",
    # A message that was split lives on with its other parts.
    "UPDATE messages SET task_id = coalesce((SELECT min(id) FROM tasks WHERE message_id = messages.id AND id <> :task),"
    " task_id) WHERE task_id = :task",
    "UPDATE sessions SET transcript_answer = '' WHERE id IN (SELECT session_id FROM messages WHERE task_id = :task)",
    "UPDATE turns SET answer = '' WHERE id IN (SELECT turn_id FROM messages WHERE task_id = :task)",
    f"UPDATE green_lights SET sentence = '', targets = '[]', revoked_at = coalesce(revoked_at, given_at)"
    f" WHERE task_id = :task OR message_id IN ({_OWN_MESSAGES})",
    "UPDATE cards SET text = '' WHERE task_id = :task",
    "UPDATE card_lines SET summary = kind WHERE kind = 'task.grant' AND target = 'task:' || :task",
    f"DELETE FROM outbox WHERE task_id = :task OR message_id IN ({_OWN_MESSAGES})",
    # The row stays, so that the host's key still keeps the same message from being noted again.
    "UPDATE messages SET text = '', typed = NULL, task_id = NULL WHERE task_id = :task",
    "DELETE FROM deliveries",
    "DELETE FROM tasks WHERE id = :task",
)


def erase_task(db: Database, task_id: int) -> None:
    """Other subjects' rows go with the task, by `ON DELETE` clauses and triggers of their own."""
    for statement in _STATEMENTS:
        db.connection.execute(statement, {"task": task_id})
