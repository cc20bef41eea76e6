"""Runs, schedules and webhooks, in words and as listings show them."""

from __future__ import annotations

import time
from typing import Any

from carnet.core.times import iso
from carnet.language.translation import mark, tr
from carnet.runs import cron, holds, queue, quota, schedules, webhooks, worktrees
from carnet.sessions.work import Work
from carnet.store.runs import Run, Runs, RunState
from carnet.store.sessions import Sessions
from carnet.store.tasks import Tasks
from carnet.store.triggers import Schedule, Webhook, WebhookCalls

STATES: dict[RunState, str] = {
    "queued": mark("queued"),
    "running": mark("running"),
    "on_hold": mark("on hold"),
    "done": mark("finished"),
    "nothing_to_do": mark("nothing to do"),
    "failed": mark("failed"),
    "died": mark("died"),
    "cancelled": mark("cancelled"),
}


def explanation(work: Work, run: Run) -> str:
    """Why it waits, or why it ended as it did; may be empty."""
    if run.state == "on_hold":
        return holds.waits_for(work, run) or ""
    if run.state != "queued":
        return run.cause
    if until := quota.held_hosts(work).get(run.host):
        host = work.hosts.profile(run.host).title
        return tr("{host} is out of quota until {time}.", host=host, time=time.strftime("%H:%M", time.localtime(until)))
    if queue.is_paused(work, run):
        return tr("It starts when Carnet's pause ends.")
    if run not in queue.startable(work):
        return tr("It waits for a free place: {most} at most run at once.", most=work.settings.max_runs)
    return ""


def permissions_hint(work: Work) -> str:
    """Empty once the person has let runs do more than their hosts' own settings allow."""
    if work.settings.run_permissions != "host":
        return ""
    return tr(
        "Unattended, an agent is refused whatever its own settings would ask you about."
        " To let it edit files: `carnet config run_permissions edits`."
    )


def run_json(work: Work, run: Run) -> dict[str, Any]:
    task, session = Tasks(work.db).find(run.task_id), Sessions(work.db).find(run.session_id)
    return {
        "id": run.id,
        "state": run.state,
        "cause": explanation(work, run),
        "host": run.host,
        "project": run.project,
        "directory": worktrees.directory_of(run),
        "task": run.task_id,
        "title": task.title if task else "",
        "session": session.external_id if session else None,
        "source": run.source,
        "source_id": run.source_id,
        "created_at": iso(run.created_at),
        "started_at": run.started_at and iso(run.started_at),
        "ended_at": run.ended_at and iso(run.ended_at),
    }


def schedule_json(work: Work, schedule: Schedule) -> dict[str, Any]:
    last = Runs(work.db).latest_from("schedule", schedule.id)
    return {
        **{name: getattr(schedule, name) for name in ("id", "cron", "zone", "text", "host", "project", "worktree")},
        "in_words": cron.in_words(schedule.cron),
        "paused": schedule.next_at is None,
        "next": [iso(moment) for moment in schedules.coming_times(work, schedule)],
        "last_run": last and last.id,
    }


def webhook_json(work: Work, webhook: Webhook, cockpit: str) -> dict[str, Any]:
    """`cockpit` is the address at which senders reach it."""
    last = WebhookCalls(work.db).latest(webhook.id)
    return {
        **{name: getattr(webhook, name) for name in ("id", "name", "text", "host", "project", "worktree")},
        "url": webhooks.url(cockpit, webhook),
        "has_secret": webhooks.secret_of(work.home, webhook) is not None,
        "last_call_at": last and iso(last.at),
    }
