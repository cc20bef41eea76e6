"""The first start. Answers travel in the address until the proposal is applied, so nothing half-done is stored."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Form, Response

from carnet.app.setup import first_start
from carnet.cockpit.extension import Extension, Fragment
from carnet.cockpit.web import Text, Web
from carnet.language.translation import mark, use_language
from carnet.sessions.work import Work
from carnet.store.cards import Cards
from carnet.store.tasks import Task, TaskFilter, Tasks

router = APIRouter()

QUESTIONS = {
    "language": mark("Which language do you prefer?"),
    "agents": mark("Which agents do you use?"),
    "mode": mark("Where do you want to decide?"),
    "notify": mark("When should Carnet notify you?"),
}
LABELS = {
    "language": mark("Language"),
    "agents": mark("Agents"),
    "mode": mark("Decisions"),
    "notify": mark("Notifications"),
}
# For each value, its name and what it means.
OPTIONS = {
    "language": {"en": ("English", ""), "fr": ("Français", "")},
    "mode": {
        "terminal": (
            mark("In the agent's terminal"),
            mark("The cockpit is an index, and stays quiet while you are there."),
        ),
        "cards": (mark("In the cockpit"), mark("Every card and question comes here at once.")),
    },
    "notify": {
        "needed": (mark("Only when I am needed"), mark("A card, a question or a blocked task waits for you.")),
        "runs": (mark("About my runs"), mark("Also when an agent that you launched ends or fails.")),
        "everything": (mark("About everything"), mark("Also heads-ups and finished tasks.")),
        "nothing": (mark("Never"), mark("You look at the inbox when you want to.")),
    },
}


@router.get("/start")
def start(web: Web, change: str = "") -> Response:
    given = {name: tuple(web.request.query_params.getlist(name)) for name in first_start.FIELDS}
    guide = first_start.guide(web.carnet, given, web.request.headers.get("accept-language", ""), change)
    hosts = web.carnet.hosts
    options = {**OPTIONS, "agents": {host: (hosts.profile(host).title, "") for host in hosts.names()}}
    with web.reading() as work:
        use_language(guide.values["language"][0], {})
        if guide.is_set_up and not change:
            steps = {host: hosts.installer(host).next_step() for host in guide.connected}
            return web.page(work, "start/waiting.html", steps=steps, task=_some_task(work))
        template = "start/question.html" if guide.to_ask else "start/proposal.html"
        return web.page(work, template, guide=guide, change=change, options=options, questions=QUESTIONS, labels=LABELS)


@router.post("/start")
def apply(
    web: Web,
    language: Text,
    agents: Annotated[list[str], Form()],
    mode: Text,
    notify: Text,
) -> Response:
    given = {"language": (language,), "agents": tuple(agents), "mode": (mode,), "notify": (notify,)}
    first_start.apply(web.carnet, web.actor, given)
    return web.done(to="/start")


def _some_task(work: Work) -> Task | None:
    found = Tasks(work.db).matching(TaskFilter(), 1) or Tasks(work.db).matching(TaskFilter(done=True), 1)
    return found[0] if found else None


def _is_empty(work: Work) -> bool:
    return _some_task(work) is None and not Cards(work.db).open(work.now)


EXTENSION = Extension(
    order=5,
    router=router,
    home=lambda work: "/start" if _is_empty(work) else None,
    slots={"board": lambda work: Fragment("start/invitation.html") if _is_empty(work) else None},
    styles=("start.css",),
)
