"""Reading and changing the risk table."""

from __future__ import annotations

import click

from carnet.app import judging, risk_settings
from carnet.cli import context
from carnet.cli.explain import report_troubles
from carnet.cli.output import json_option, print_json, print_rows, say
from carnet.core.actions import LEVELS
from carnet.gate.risk.policy import known_kind
from carnet.language.translation import mark, tr
from carnet.sessions.work import Work

_SET_BY = {
    "default": "",
    "global": mark("set everywhere"),
    "project": mark("set for this project"),
    "repository": mark("raised by .carnet.toml"),
}

project_option = click.option("--project", "only_here", is_flag=True, help="For this project only.")


@click.group()
def risk() -> None:
    """See and change which actions wait for consent."""


@risk.command("list")
@json_option
def list_kinds(as_json: bool) -> None:
    """List each kind of action with its level in this project, and the added rules."""
    with context.viewing() as work:
        project = context.project_here(work)
        settings = risk_settings.kind_settings(work, project)
        rules = judging.policy_of(work, project).rules
        observing = judging.is_observing(work, project)
    report_troubles(project)
    if as_json:
        by_kind = {row.kind: [rule.as_dict() for rule in rules if rule.kind == row.kind] for row in settings}
        print_json([row.as_dict() | {"rules": by_kind[row.kind]} for row in settings])
        return
    print_rows([(row.kind, row.level, row.description, tr(_SET_BY[row.set_by])) for row in settings], "")
    if rules:
        say("\n" + tr("Added rules:"))
        print_rows([(rule.id, rule.kind, rule.pattern, rule.reason) for rule in rules], "")
    if observing:
        say("\n" + _observing_text(on=True))


@risk.command("set")
@click.argument("kind")
@click.argument("level", type=click.Choice(LEVELS, case_sensitive=False))
@project_option
def set_level(kind: str, level: str, only_here: bool) -> None:
    """Move a kind up or down. `carnet risk list` names the kinds."""
    with context.acting() as work:
        risk_settings.set_level(work, kind, level, _project(only_here))
        text = _level_text(work, known_kind(kind), only_here)
    say(text)


@risk.command()
@click.argument("kind", required=False)
@project_option
def reset(kind: str | None, only_here: bool) -> None:
    """Undo `set` for a kind, or for all."""
    with context.acting() as work:
        risk_settings.reset_level(work, kind, _project(only_here))
        text = _level_text(work, known_kind(kind), only_here) if kind else tr("Levels reset.")
    say(text)


@risk.command()
@click.argument("kind")
@click.argument("pattern")
@click.option("--why", default="", help="The reason shown when it stops something.")
@project_option
def add(kind: str, pattern: str, why: str, only_here: bool) -> None:
    """Give KIND to what matches PATTERN: "acme ship !--preview", "mcp acme/send_*" or "read secrets/*".

    `carnet risk list` names the kinds.
    """
    with context.acting() as work:
        rule = risk_settings.add_rule(work, kind, pattern, why, _project(only_here))
    say(tr("Added rule {id}. Try it with: carnet explain COMMAND", id=rule.id))


@risk.command()
@click.argument("name", metavar="ID")
def remove(name: str) -> None:
    """Remove an added rule."""
    rule_id = click.INT(name.removeprefix("added."))
    with context.acting() as work:
        risk_settings.remove_rule(work, rule_id)
    say(tr("Removed rule {id}.", id=rule_id))


@risk.command()
@click.argument("state", type=click.Choice(["on", "off"], case_sensitive=False), default="on")
@project_option
def observe(state: str, only_here: bool) -> None:
    """Record what would have been stopped, and stop only what is forbidden."""
    with context.acting() as work:
        risk_settings.set_observing(work, state == "on", _project(only_here))
    say(_observing_text(on=state == "on"))


def _project(only_here: bool) -> str | None:
    return context.project_here() if only_here else None


def _level_text(work: Work, kind: str, only_here: bool) -> str:
    """Says so where the level just chosen is not the one in force here."""
    here, everywhere = (
        next(row for row in risk_settings.kind_settings(work, project) if row.kind == kind)
        for project in (context.project_here(), None)
    )
    lines = [] if only_here else [tr("{kind} is {level} everywhere.", kind=kind, level=everywhere.level)]
    if only_here or here.level != everywhere.level:
        cause = f" ({tr(_SET_BY[here.set_by])})" if here.set_by == "repository" else ""
        lines.append(tr("{kind} is {level} in this project{cause}.", kind=kind, level=here.level, cause=cause))
    return "\n".join(lines)


def _observing_text(*, on: bool) -> str:
    if on:
        return tr("Observing: risky actions run and are recorded. To stop them again: carnet risk observe off")
    return tr("Risky actions wait for consent.")
