"""Working rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import click

from carnet.app.memory import compaction
from carnet.cli import context
from carnet.cli.output import json_option, print_json, print_rows, say
from carnet.cli.parameters import Id
from carnet.language.translation import tr
from carnet.memory import rules, wording
from carnet.store.working_rules import Rule, Rules

RULE = Id("#")
rule_argument = click.argument("rule_id", metavar="ID", type=RULE)


def scope_options(command: Callable[..., Any]) -> Callable[..., Any]:
    command = click.option("--host", help="For one host only.")(command)
    return click.option("--everywhere", is_flag=True, help="For every project, not only this one.")(command)


@click.group()
def rule() -> None:
    """How you want agents to work. Nothing applies until you accept it."""


@rule.command()
@click.argument("text")
@scope_options
def propose(text: str, everywhere: bool, host: str | None) -> None:
    """As an agent, propose what the human said about how to work. Your turn goes on."""
    with context.acting() as work:
        proposed = rules.propose(work, text, None if everywhere else context.project_here(work), host)
    say(f"Proposed. Go on, and ask nothing: only mention in one line that `carnet rule accept {proposed.id}` keeps it.")


@rule.command()
@click.argument("text")
@scope_options
def add(text: str, everywhere: bool, host: str | None) -> None:
    """Write a rule yourself."""
    with context.acting() as work:
        added = rules.add(work, text, None if everywhere else context.project_here(), host)
    _print([added])


@rule.command("list")
@click.option("--all", "everything", is_flag=True, help="Add dismissed and retired ones, and other projects.")
@json_option
def list_rules(everything: bool, as_json: bool) -> None:
    """List this project's rules and proposals."""
    with context.viewing() as work:
        # An agent is not shown proposals, which it could take for rules.
        states = ("accepted",) if work.by_agent else ("accepted", "proposed")
        here = (None, context.project_here(work))
        found = [
            item for item in Rules(work.db).every() if everything or (item.state in states and item.project in here)
        ]
    if as_json:
        print_json(list(map(rules.as_json, found)))
    else:
        _print(found)


@rule.command()
@rule_argument
def accept(rule_id: int) -> None:
    """Accept a proposal, or bring back a retired rule."""
    with context.acting() as work:
        accepted = rules.accept(work, rule_id)
    _print([accepted])


@rule.command()
@rule_argument
def dismiss(rule_id: int) -> None:
    """Turn a proposal down. Agents cannot propose it again."""
    _set_aside(rule_id)


@rule.command()
@rule_argument
def retire(rule_id: int) -> None:
    """Stop applying a rule. `accept` brings it back."""
    _set_aside(rule_id)


@rule.command()
@rule_argument
@click.argument("text", required=False)
@click.option("--everywhere/--here", default=None, help="For every project, or only this one.")
@click.option("--host", help="For one host, or `all`.")
def edit(rule_id: int, text: str | None, everywhere: bool | None, host: str | None) -> None:
    """Change a rule's words or scope."""
    with context.acting() as work:
        old = Rules(work.db).get(rule_id)
        project = old.project if everywhere is None else None if everywhere else context.project_here()
        edited = rules.edit(work, rule_id, text or old.text, project, None if host == "all" else host or old.host)
    _print([edited])


@rule.command()
@click.option("--host", help="Add the rules that are for this host only.")
def export(host: str | None) -> None:
    """Print this project's rules as a block for AGENTS.md."""
    with context.viewing() as work:
        say(rules.as_block(Rules(work.db).applying(context.project_here(work), host)))


@rule.command()
@click.option("--replace", "rule_ids", type=RULE, multiple=True, required=True, help="A rule to replace; repeat it.")
@click.argument("texts", metavar="NEW_RULE...", nargs=-1, required=True)
def compact(rule_ids: tuple[int, ...], texts: tuple[str, ...]) -> None:
    """As an agent, propose fewer words for rules that have outgrown their budget."""
    with context.acting() as work:
        line = compaction.propose(work, rule_ids, texts)
    say(f"Proposed on card C{line.card_id}. Name it in your answer; only the human's click accepts it.")


def _set_aside(rule_id: int) -> None:
    with context.acting() as work:
        changed = rules.set_aside(work, rule_id)
    _print([changed])


def _print(found: Sequence[Rule]) -> None:
    rows = [(item.id, tr(wording.RULE_STATES[item.state]), wording.scope_of(item), item.text) for item in found]
    print_rows(rows, tr("No rule."))
