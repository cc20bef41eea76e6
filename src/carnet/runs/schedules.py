"""Adding, pausing and removing schedules."""

from __future__ import annotations

from carnet.runs import cron
from carnet.runs.launch import Launch, check_launch, checked_text
from carnet.sessions.work import Work
from carnet.store.triggers import Schedule, Schedules


def checked_fields(work: Work, expression: str, zone: str, text: str, launch: Launch) -> dict[str, str]:
    check_launch(work, launch)
    return {
        "cron": cron.checked_cron(expression, work.now),
        "zone": cron.checked_zone(zone),
        "text": checked_text(work, text),
    }


def add(work: Work, expression: str, zone: str, text: str, launch: Launch) -> Schedule:
    work.require_human()
    fields = checked_fields(work, expression, zone, text, launch)
    schedule = Schedules(work.db).insert(created_at=work.now, **fields, **launch.as_dict())
    work.record("schedule.added", ref=schedule.id)
    return advance(work, schedule)


def advance(work: Work, schedule: Schedule) -> Schedule:
    """To its first time after now, so that all the times that were missed count as one."""
    coming = cron.next_times(schedule.cron, schedule.zone, work.now, 1)
    return Schedules(work.db).update(schedule.id, next_at=coming[0] if coming else None)


def coming_times(work: Work, schedule: Schedule) -> list[float]:
    """The next three; the first is in the past while it waits for a timer."""
    if schedule.next_at is None:
        return []
    return [schedule.next_at, *cron.next_times(schedule.cron, schedule.zone, max(schedule.next_at, work.now), 2)]


def pause(work: Work, schedule_id: int) -> Schedule:
    work.require_human()
    schedule = Schedules(work.db).get(schedule_id)
    work.record("schedule.paused", ref=schedule.id)
    return Schedules(work.db).update(schedule.id, next_at=None)


def resume(work: Work, schedule_id: int) -> Schedule:
    """The times that passed during the pause do not fire."""
    work.require_human()
    schedule = Schedules(work.db).get(schedule_id)
    work.record("schedule.resumed", ref=schedule.id)
    return advance(work, schedule) if schedule.next_at is None else schedule


def remove(work: Work, schedule_id: int) -> None:
    work.require_human()
    Schedules(work.db).delete(Schedules(work.db).get(schedule_id).id)
    work.record("schedule.removed", ref=schedule_id)
