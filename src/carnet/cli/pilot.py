"""Leaving and coming back, and the rules by which the pilot answers meanwhile."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, get_args

import click

from carnet.app import ticking
from carnet.app.attention import answering
from carnet.app.attention import digest as digests
from carnet.app.attention.pilot import tick
from carnet.attention import pilot_rules, presence, wording
from carnet.cli import context
from carnet.cli.output import json_option, print_json, print_rows, say
from carnet.cli.parameters import TASK, Id
from carnet.core.text import shorten
from carnet.language.translation import tr, tr_count
from carnet.sessions.work import Work
from carnet.store.pilot import Hands, Holder, PilotRule, PilotRules
from carnet.store.tasks import Tasks

RULE = Id("P")
QUESTION = Id("Q")
Command = Callable[..., None]


@click.command()
def away() -> None:
    """Let the pilot answer agents' questions from your rules, until `carnet back` or your next message."""
    with context.acting() as work:
        presence.leave(work)
        rules = len(PilotRules(work.db).all())
    tick(context.current())
    if not rules:
        say(tr("You are away. The pilot has no rule, so every question will wait. `carnet pilot add` makes one."))
    else:
        say(
            tr_count(
                rules,
                "You are away. The pilot answers from {count} rule.",
                "You are away. The pilot answers from {count} rules.",
            )
        )
    if not ticking.is_running(context.current()):
        say(
            tr(
                "Neither `carnet serve` nor `carnet tick` is running,"
                " so nothing that needs a timer will happen, notifications included."
            )
        )


@click.command()
def back() -> None:
    """End your absence, and read what happened during it."""
    with context.acting() as work:
        given = digests.come_back(work)
    say(digests.digest_text(given))


@click.command()
def digest() -> None:
    """Show what the pilot answered, what finished and what waits."""
    with context.acting() as work:
        given = digests.give(work)
    say(digests.digest_text(given))


@click.command()
@click.argument("task_id", metavar="ID", type=TASK)
@click.argument("holder", type=click.Choice(get_args(Holder)), required=False)
def hand(task_id: int, holder: Holder | None) -> None:
    """Choose who answers a task's questions.

    `me`: always you. `away` (the default): the pilot while you are away. `pilot`: the pilot, even while you are there.
    """
    with context.acting() as work:
        if holder:
            pilot_rules.give_hand(work, task_id, holder)
        holder = Hands(work.db).holder(Tasks(work.db).get(task_id).id)
    tick(context.current())
    say(f"#{task_id}: {tr(wording.HOLDERS[holder])}")


@click.group()
def pilot() -> None:
    """Write the rules that answer agents' questions while you are away. They never approve a card or a plan."""


def rule_options(command: Command) -> Command:
    options = [
        click.option("--words", help='Words that the question must all hold; "a|b" takes either.'),
        click.option("--answer", help="Give this answer."),
        click.option("--recommended", is_flag=True, help="Take the option marked as recommended."),
        click.option("--decide", is_flag=True, help="Tell the agent to decide and note its choice."),
        click.option("--project/--everywhere", "here", default=None, help="For this project only, or for all."),
        click.option("--host", help='For this agent only; "" for all.'),
        click.option("--name", help="What receipts call the rule."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@pilot.command("list")
@json_option
def list_rules(as_json: bool) -> None:
    """List the rules."""
    with context.viewing() as work:
        rules = PilotRules(work.db).all()
    if as_json:
        print_json([rule.as_dict() for rule in rules])
    else:
        _print(*rules)


@pilot.command()
@rule_options
def add(**given: Any) -> None:
    """Add a rule."""
    _save(lambda _: PilotRule(), given)


@pilot.command()
@click.argument("rule_id", metavar="RULE", type=RULE)
@rule_options
def edit(rule_id: int, **given: Any) -> None:
    """Change a rule."""
    _save(lambda work: PilotRules(work.db).get(rule_id), given)


@pilot.command()
@click.argument("question_id", metavar="[QUESTION]", type=QUESTION, required=False)
@rule_options
def learn(question_id: int | None, **given: Any) -> None:
    """Turn an answer that you gave, by default the last, into a rule."""
    _save(lambda work: pilot_rules.draft_from(work, question_id), given)


@pilot.command()
@click.argument("rule_id", metavar="RULE", type=RULE)
def remove(rule_id: int) -> None:
    """Remove a rule."""
    with context.acting() as work:
        rule = pilot_rules.remove(work, rule_id)
    say(tr("Removed the rule “{name}”.", name=rule.label))


@pilot.command("try")
@click.argument("rule_id", metavar="[RULE]", type=RULE, required=False)
@rule_options
def try_rule(rule_id: int | None, **given: Any) -> None:
    """Show what a rule, saved or not, would have answered to past questions."""
    with context.viewing() as work:
        trials = pilot_rules.try_out(
            work, _changed(PilotRules(work.db).get(rule_id) if rule_id else PilotRule(), given)
        )
    rows = [
        (
            f"Q{trial.question.id}",
            shorten(trial.question.text, 60),
            f"→ {shorten(trial.answer, 40)}",
            wording.trial_note(trial.question, trial.against),
        )
        for trial in trials
    ]
    print_rows(rows, tr("It matches no past question."))


@pilot.command()
@click.argument("question_id", metavar="QUESTION", type=QUESTION)
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
def overrule(question_id: int, words: tuple[str, ...]) -> None:
    """Replace an answer of the pilot's with your own."""
    with context.acting() as work:
        question = pilot_rules.overrule(work, question_id, " ".join(words))
        reach = answering.reach_text(work, question)
    say(f"Q{question.id} → {question.correction}\n{reach}")


def _save(starting_from: Callable[[Work], PilotRule], given: dict[str, Any]) -> None:
    with context.acting() as work:
        rule = pilot_rules.save(work, _changed(starting_from(work), given))
    _print(rule)


def _changed(rule: PilotRule, given: dict[str, Any]) -> PilotRule:
    actions = [action for action in ("answer", "recommended", "decide") if given[action]]
    if len(actions) > 1:
        raise click.UsageError("Choose one of --answer, --recommended and --decide.")
    changes = {name: given[name] for name in ("name", "words", "answer") if given[name] is not None}
    if given["host"] is not None:
        changes["host"] = given["host"] or None
    if given["here"] is not None:
        changes["project"] = context.project_here() if given["here"] else None
    return rule.replace(action=actions[0] if actions else rule.action, **changes)


def _print(*rules: PilotRule) -> None:
    rows = [(f"P{rule.id}", rule.name, wording.rule_scope(rule), f"→ {wording.rule_effect(rule)}") for rule in rules]
    print_rows(rows, tr("The pilot has no rule. `carnet pilot add` makes one."))
