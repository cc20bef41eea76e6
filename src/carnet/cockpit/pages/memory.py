"""Rules and memories: their page, and a proposal's line in its thread."""

from __future__ import annotations

from collections.abc import Iterator

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse, Response

from carnet.cockpit.extension import Extension, Fragment, NavEntry, ThreadItem
from carnet.cockpit.web import Count, Text, Web
from carnet.language.translation import mark, tr
from carnet.memory import fading, memories, rules, wording
from carnet.sessions.work import Work
from carnet.store.memories import Memories, Reach
from carnet.store.sessions import Session
from carnet.store.tasks import Tasks
from carnet.store.working_rules import Rules

router = APIRouter(prefix="/memory")
PAGE = 50


@router.get("")
def index(web: Web, q: str = "", archived: bool = False, page: Count = 1) -> Response:
    with web.reading() as work:
        start = (page - 1) * PAGE
        reach = Reach(work.now, None, None if archived else fading.ARCHIVED_AFTER)
        found = memories.search(work, q, reach, PAGE) if q.strip() else Memories(work.db).newest(reach, PAGE + 1, start)
        every_rule = Rules(work.db).every()
        projects = {*Tasks(work.db).projects(), *(rule.project for rule in every_rule if rule.project)}
        return web.page(
            work,
            "memory/page.html",
            rules=rules.holding(every_rule, q),
            memories=found[:PAGE],
            page=page,
            has_more=len(found) > PAGE,
            q=q,
            archived=archived,
            projects=sorted(projects),
            wording=wording,
            fading=fading,
        )


@router.get("/rules.md")
def export_rules(web: Web, project: str = "") -> Response:
    with web.reading() as work:
        return PlainTextResponse(rules.as_block(Rules(work.db).applying(project, None)))


@router.post("/rules")
def add_rule(web: Web, text: Text = "", project: Text = "", host: Text = "") -> Response:
    with web.writing() as work:
        rules.add(work, text, project or None, host or None)
    return web.done(tr("The rule is in force."))


@router.post("/rules/{rule_id}")
def edit_rule(web: Web, rule_id: int, text: Text = "", project: Text = "", host: Text = "") -> Response:
    with web.writing() as work:
        rules.edit(work, rule_id, text, project or None, host or None)
    return web.done()


@router.post("/rules/{rule_id}/accept")
def accept_rule(web: Web, rule_id: int) -> Response:
    with web.writing() as work:
        rules.accept(work, rule_id)
    return web.done(tr("The rule is in force."))


@router.post("/rules/{rule_id}/set-aside")
def set_rule_aside(web: Web, rule_id: int) -> Response:
    with web.writing() as work:
        rules.set_aside(work, rule_id)
    return web.done()


@router.post("/{memory_id}/archive")
def archive(web: Web, memory_id: int) -> Response:
    with web.writing() as work:
        memories.archive(work, memory_id)
    return web.done(tr("The memory is archived."), undo=(f"/memory/{memory_id}/restore", {}))


@router.post("/{memory_id}/restore")
def restore(web: Web, memory_id: int) -> Response:
    with web.writing() as work:
        memories.restore(work, memory_id)
    return web.done()


@router.post("/{memory_id}/forget")
def forget(web: Web, memory_id: int) -> Response:
    with web.writing() as work:
        memories.forget(work, memory_id)
    return web.done()


def _proposals(work: Work, session: Session, since: float) -> Iterator[ThreadItem]:
    for rule in Rules(work.db).proposed_by(session.id):
        if rule.created_at >= since:
            yield ThreadItem(
                rule.created_at, Fragment("memory/proposal.html", {"rule": rule, "wording": wording}), rule.turn_id
            )


EXTENSION = Extension(router=router, nav=NavEntry(mark("Memory"), "/memory", 50), timeline=_proposals)
