"""The pilot's rules, who has the hand on a task, and the digest of an absence."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Form, Query
from fastapi.responses import Response
from pydantic import BaseModel

from carnet.app.attention import answering, digest
from carnet.attention import pilot_rules, presence, wording
from carnet.cockpit.extension import Extension, Fragment, NavEntry
from carnet.cockpit.web import Text, Web
from carnet.core.errors import Refused
from carnet.language.translation import mark, tr
from carnet.sessions.work import Work
from carnet.store.pilot import Hands, Holder, PilotRule, PilotRules, RuleAction
from carnet.store.tasks import Task, Tasks

router = APIRouter()


class RuleForm(BaseModel):
    name: str = ""
    words: str = ""
    project: str = ""
    host: str = ""
    action: RuleAction = "answer"
    answer: str = ""

    def rule(self, rule_id: int) -> PilotRule:
        return PilotRule(
            rule_id, self.name, self.words, self.project or None, self.host or None, self.action, self.answer
        )


class Draft(RuleForm):
    question: int | None = None  # Start from the person's answer to this one.


@router.get("/pilot")
def rules(web: Web) -> Response:
    with web.reading() as work:
        saved = PilotRules(work.db).all()
        return web.page(work, "pilot/rules.html", rules=saved, person=presence.presence(work), wording=wording)


@router.get("/pilot/rules/{rule_id}")
def edit(web: Web, rule_id: int, draft: Annotated[Draft, Query()]) -> Response:
    """Rule 0 is a new one. What is being typed comes back in the query, to be tried on past questions."""
    with web.reading() as work:
        rule = PilotRules(work.db).get(rule_id) if rule_id else PilotRule()
        if draft.question is not None:
            rule = pilot_rules.draft_from(work, draft.question)
        elif "action" in web.request.query_params:
            rule = draft.rule(rule_id)
        try:
            trials, trouble = pilot_rules.try_out(work, rule), ""
        except Refused as refusal:
            trials, trouble = [], str(refusal)
        projects = sorted({*Tasks(work.db).projects(), *filter(None, [rule.project])})
        return web.page(
            work, "pilot/edit.html", rule=rule, trials=trials, trouble=trouble, projects=projects, wording=wording
        )


@router.post("/pilot/rules/{rule_id}")
def save(web: Web, rule_id: int, form: Annotated[RuleForm, Form()]) -> Response:
    with web.writing() as work:
        rule = pilot_rules.save(work, form.rule(rule_id))
    return web.done(tr("Saved the rule “{name}”.", name=rule.label), to="/pilot")


@router.post("/pilot/rules/{rule_id}/remove")
def remove(web: Web, rule_id: int) -> Response:
    with web.writing() as work:
        rule = pilot_rules.remove(work, rule_id)
    fields = {name: getattr(rule, name) or "" for name in RuleForm.model_fields}
    return web.done(tr("Removed the rule “{name}”.", name=rule.label), undo=("/pilot/rules/0", fields))


@router.post("/pilot/away")
def leave(web: Web) -> Response:
    with web.writing() as work:
        presence.leave(work)
    return web.done()


@router.post("/pilot/back")
def come_back(web: Web) -> Response:
    with web.writing() as work:
        digest.come_back(work)
    return web.done(to="/digest")


@router.get("/digest")
def show_digest(web: Web) -> Response:
    with web.reading() as work:
        return web.page(work, "pilot/digest.html", digest=digest.gather(work), wording=wording)


@router.post("/digest/read")
def mark_read(web: Web) -> Response:
    with web.writing() as work:
        digest.come_back(work)
    return web.done(to="/inbox")


@router.post("/questions/{question_id}/overrule")
def overrule(web: Web, question_id: int, text: Text = "") -> Response:
    with web.writing() as work:
        reach = answering.reach_text(work, pilot_rules.overrule(work, question_id, text))
    return web.done(reach)


@router.post("/tasks/{task_id}/hand")
def give_hand(web: Web, task_id: int, holder: Annotated[Holder, Form()]) -> Response:
    with web.writing() as work:
        pilot_rules.give_hand(work, task_id, holder)
    return web.done()


def hand(work: Work, task: Task) -> Fragment | None:
    choices = [(holder, tr(label)) for holder, label in wording.HOLDERS.items()]
    values = {"task": task, "choices": choices, "holder": Hands(work.db).holder(task.id)}
    return None if task.state == "done" else Fragment("pilot/hand.html", values)


def banner(work: Work) -> Fragment | None:
    return Fragment("pilot/banner.html") if presence.presence(work).declared else None


EXTENSION = Extension(
    router=router,
    nav=NavEntry(mark("Pilot"), "/pilot", 60, also=("/digest",)),
    slots={"task": hand, "banner": banner},
    scripts=("pilot.js",),
)
