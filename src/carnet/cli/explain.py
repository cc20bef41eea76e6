"""Why Carnet would decide as it does. Nothing is run and nothing is stored."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Mapping
from contextlib import suppress

import click

from carnet.app import judging
from carnet.cli import context
from carnet.cli.output import say
from carnet.core.actions import ToolCall, Verdict
from carnet.core.errors import StoreUnavailable
from carnet.core.text import visible
from carnet.language.translation import mark, tr
from carnet.sessions.projects import current_directory

_PASSES_WITH = {
    "free": mark("it runs without asking"),
    "moderate": mark("it needs a typed yes, a click or a green light"),
    "critical": mark("it needs the human's two-step gesture"),
    "forbidden": mark("it is refused, with no card"),
}


@click.command(context_settings={"allow_interspersed_args": False})
@click.argument("command", nargs=-1, type=click.UNPROCESSED)
@click.option("--said", metavar="TEXT", help="Explain a typed message instead: its priority, and whether it is a yes.")
@click.option("--quote", help="With --said and --kind: the words that an agent would cite.")
@click.option("--kind", help="With --said: the kind of action that the message may order.")
@click.option("--jsonl", is_flag=True, help="Answer each line of JSON on stdin with one line.")
def explain(command: tuple[str, ...], said: str | None, quote: str | None, kind: str | None, jsonl: bool) -> None:
    """Show how a command or a message would be judged."""
    if [bool(command), said is not None, jsonl].count(True) != 1:
        raise click.UsageError("Give one of COMMAND, --said TEXT and --jsonl.")
    if (quote and not kind) or (kind and said is None):
        raise click.UsageError("--quote goes with --kind, and both with --said.")
    if said is not None:
        _explain_message(said, quote or said, kind)
        return
    report_troubles(context.project_here())
    if jsonl:
        for line in sys.stdin.buffer:
            click.echo(json.dumps(_answer_line(line)))
    else:
        import shlex

        _explain_command(command[0] if len(command) == 1 else shlex.join(command))


def report_troubles(project: str) -> None:
    """Names the mistakes in the repository's file."""
    for trouble in judging.repository_policy(project)[1]:
        click.echo(visible(trouble), err=True)


def _verdict(command: str) -> Verdict:
    carnet = context.current()
    call = ToolCall("explain", "shell", current_directory(), command=command)
    if os.path.exists(carnet.home.database):
        with suppress(StoreUnavailable), carnet.reading() as work:
            return judging.judge(work, call, context.project_here(), environ=carnet.environ)
    return judging.judge_without_store(carnet, call)


def _explain_command(command: str) -> None:
    verdict = _verdict(command)
    say(f"{verdict.level}: {tr(_PASSES_WITH[verdict.level])}")
    for action in verdict.actions:
        say(f"\n  {action.summary}")
        say("  " + tr("{kind}, {level}, by rule {rule}", kind=action.kind, level=action.level, rule=action.rule))
        say(f"  {action.reason}")
    if not verdict.actions:
        say("  " + tr("No rule matches."))


def _explain_message(text: str, quote: str, kind: str | None) -> None:
    from carnet.gate.risk.policy import known_kind
    from carnet.language.consent import read_consent
    from carnet.language.priority import guess_priority
    from carnet.language.replies import read_reply

    reply = read_reply(text)
    say(tr("Priority: {priority}", priority=guess_priority(text)))
    say(tr("As a reply to a card: {verdict}", verdict=reply.verdict) + _because(reply.why_not))
    if kind:
        consent = read_consent(text, quote, known_kind(kind))
        say(tr("As consent to {kind}: {allows}", kind=kind, allows=consent.allows) + _because(consent.why))


def _because(reason: str) -> str:
    return f" ({reason})" if reason else ""


def _answer_line(line: bytes) -> Mapping[str, object]:
    try:
        question = json.loads(line)
    except (ValueError, RecursionError) as error:
        return {"error": f"Not JSON: {error}"}
    match question:
        case {"command": str(command)}:
            verdict = _verdict(command)
            return {"level": verdict.level, "actions": [action.as_dict() for action in verdict.actions]}
        case {"text": str(text), "quote": str(quote), "kind": str(kind)}:
            from carnet.language.consent import read_consent

            return {"allows": read_consent(text, quote, kind).allows}
        case {"text": str(text)} if "quote" not in question and "kind" not in question:
            from carnet.language.priority import guess_priority
            from carnet.language.replies import read_reply

            return {"priority": guess_priority(text), "verdict": read_reply(text).verdict}
    return {"error": 'Expected {"command"}, {"text"} or {"text", "quote", "kind"}, with strings as values.'}
