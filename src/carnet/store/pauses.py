"""Until when Carnet is paused, by project."""

from __future__ import annotations

from carnet.store.database import Database

EVERYWHERE = ""


def paused_until(db: Database, project: str, now: float) -> float | None:
    sql = "SELECT max(until) FROM pauses WHERE project IN (?, ?) AND until > ?"
    until: float | None = db.value(sql, project, EVERYWHERE, now)
    return until


def current_pauses(db: Database, now: float) -> dict[str, float]:
    return dict(db.execute("SELECT project, until FROM pauses WHERE until > ? ORDER BY project", now).fetchall())


def set_pause(db: Database, project: str, until: float) -> None:
    sql = "INSERT INTO pauses (project, until) VALUES (?, ?) ON CONFLICT (project) DO UPDATE SET until = excluded.until"
    db.execute(sql, project, until)
