"""Schedules and webhooks, and the route at which webhooks are called."""

from __future__ import annotations

from typing import Any
from zoneinfo import available_timezones

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse

from carnet.app.runs import receiving, ticking
from carnet.app.runs.dispatching import dispatch
from carnet.cockpit.extension import Extension
from carnet.cockpit.launch_form import LaunchForm, choices, chosen_host
from carnet.cockpit.web import Exchange, Text, Web
from carnet.language.translation import tr
from carnet.runs import cron, schedules, views, webhooks
from carnet.sessions.work import Work
from carnet.store.runs import Runs
from carnet.store.triggers import Schedule, Schedules, Webhook, WebhookCalls, Webhooks

STATUSES = {"accepted": 202, "replayed": 200, "ping": 200, "unsigned": 401, "too_many": 429}

router = APIRouter()


@router.get("/schedules")
def list_schedules(web: Web) -> Response:
    with web.reading() as work:
        rows = [_schedule_row(work, schedule) for schedule in Schedules(work.db).every()]
        return web.page(work, "runs/schedules.html", rows=rows)


@router.post("/schedules/new")
def ask_schedule(web: Web) -> Response:
    zones = {"zone": cron.local_zone(web.carnet.environ), "zones": sorted(available_timezones())}
    with web.reading() as work:
        return web.dialog(work, "runs/new_schedule.html", offered=choices(web, work), **zones)


@router.get("/schedules/preview")
def preview(web: Web, expression: str = "", zone: str = "") -> dict[str, str]:
    now = web.carnet.clock()
    expression, zone = cron.checked_cron(expression, now), cron.checked_zone(zone)
    times = "; ".join(cron.in_zone(moment, zone) for moment in cron.next_times(expression, zone, now, 3))
    return {"detail": f"{cron.in_words(expression)}\n{tr('Next: {times}', times=times)}"}


@router.post("/schedules")
def add_schedule(web: Web, how: LaunchForm, expression: Text, zone: Text, text: Text) -> Response:
    chosen_host(how)
    with web.writing() as work:
        schedules.add(work, expression, zone, text, how)
    return web.done()


@router.post("/schedules/{schedule_id}/run")
def run_now(web: Web, schedule_id: int) -> Response:
    with web.writing() as work:
        run = ticking.fire(work, Schedules(work.db).get(schedule_id))
    dispatch(web.carnet)
    return web.done(to=f"/runs/{run.id}")


@router.post("/schedules/{schedule_id}/pause")
def pause(web: Web, schedule_id: int) -> Response:
    with web.writing() as work:
        schedules.pause(work, schedule_id)
    return web.done()


@router.post("/schedules/{schedule_id}/resume")
def resume(web: Web, schedule_id: int) -> Response:
    with web.writing() as work:
        schedules.resume(work, schedule_id)
    return web.done()


@router.post("/schedules/{schedule_id}/remove")
def remove_schedule(web: Web, schedule_id: int) -> Response:
    with web.writing() as work:
        schedules.remove(work, schedule_id)
    return web.done(tr("Removed schedule S{id}.", id=schedule_id))


@router.get("/webhooks")
def list_webhooks(web: Web) -> Response:
    with web.reading() as work:
        rows = [
            views.webhook_json(work, webhook, _cockpit(web, work)) | {"last": WebhookCalls(work.db).latest(webhook.id)}
            for webhook in Webhooks(work.db).every()
        ]
        return web.page(work, "runs/webhooks.html", rows=rows)


@router.post("/webhooks/new")
def ask_webhook(web: Web) -> Response:
    with web.reading() as work:
        return web.dialog(work, "runs/new_webhook.html", offered=choices(web, work) | {"host": ""})


@router.post("/webhooks")
def add_webhook(web: Web, how: LaunchForm, name: Text, text: Text) -> Response:
    with web.writing() as work:
        return _show_new_secret(web, work, webhooks.add(work, name, text, how))


@router.post("/webhooks/{name}/secret")
def renew_secret(web: Web, name: str) -> Response:
    with web.writing() as work:
        return _show_new_secret(web, work, webhooks.find(work, name))


@router.post("/webhooks/{name}/remove")
def remove_webhook(web: Web, name: str) -> Response:
    with web.writing() as work:
        webhooks.remove(work, name)
    return web.done(tr("Removed the webhook {name}.", name=name))


@router.post(webhooks.PATH + "{name}")
async def receive(web: Web, name: str) -> Response:
    """The signature stands in for the sign-in. The guard has already limited the body's size."""
    headers, body = dict(web.request.headers), await web.request.body()
    reception = await run_in_threadpool(receiving.receive, web.carnet, name, headers, body)
    retry = {"retry-after": "60"} if reception.status == "too_many" else {}
    return JSONResponse(reception.as_dict(), STATUSES[reception.status], retry)


def _schedule_row(work: Work, schedule: Schedule) -> dict[str, Any]:
    last = Runs(work.db).latest_from("schedule", schedule.id)
    return views.schedule_json(work, schedule) | {
        "times": [cron.in_zone(moment, schedule.zone) for moment in schedules.coming_times(work, schedule)],
        "last_state": tr(views.STATES[last.state]) if last else "",
    }


def _show_new_secret(web: Exchange, work: Work, webhook: Webhook) -> Response:
    address = webhooks.url(_cockpit(web, work), webhook)
    secret = webhooks.renew_secret(work, webhook)
    return web.dialog(work, "runs/secret.html", name=webhook.name, address=address, secret=secret)


def _cockpit(web: Exchange, work: Work) -> str:
    return work.settings.public_url.rstrip("/") or f"{web.request.url.scheme}://{web.request.url.netloc}{web.prefix}"


EXTENSION = Extension(router=router, unsigned=(webhooks.PATH,))
