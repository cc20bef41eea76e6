"""What the figures count, over a period."""

from __future__ import annotations

from carnet.store.database import Database

# Typing a request is the work itself, not a gesture; nor is reading.
_NOT_GESTURES = "'message.arrived', 'digest.given', 'memory.recalled', 'secret.used'"
_BY_WORDS = "'line.approved', 'line.refused', 'line.voided', 'light.revoked', 'question.answered'"


def gesture_times(db: Database, since: float, until: float) -> list[float]:
    """One per click, command or typed decision, however many things it changed."""
    sql = (
        "SELECT DISTINCT at FROM history WHERE actor = 'human' AND at BETWEEN ? AND ?"
        f" AND kind NOT IN ({_NOT_GESTURES}) AND kind NOT LIKE 'outbox.%' AND kind NOT LIKE 'access.%'"
        f" AND (via <> 'message' OR kind IN ({_BY_WORDS}))"
    )
    return [row[0] for row in db.execute(sql, since, until)]


def message_times(db: Database, since: float, until: float) -> list[float]:
    sql = "SELECT at FROM messages WHERE origin IN ('human', 'unverified') AND at BETWEEN ? AND ?"
    return [row[0] for row in db.execute(sql, since, until)]


def card_waits(db: Database, since: float, until: float) -> list[float]:
    """Seconds from each line being raised to its decision."""
    sql = "SELECT decided_at - created_at FROM card_lines WHERE decided_at BETWEEN ? AND ?"
    return [row[0] for row in db.execute(sql, since, until)]


def never_filed(db: Database, since: float, until: float) -> int:
    """Requests of the period that are still `new`, though their turn is over."""
    sql = (
        "SELECT count(*) FROM tasks JOIN messages ON messages.id = message_id JOIN turns ON turns.id = turn_id"
        " WHERE tasks.state <> 'done' AND tasks.state = 'new' AND created_at BETWEEN ? AND ? AND ended_at IS NOT NULL"
    )
    return int(db.value(sql, since, until))
