"""Asking the human, answering an agent, and the lighter ways to agree: a plan, a quick reply."""

from __future__ import annotations

import click

from carnet.app.attention import answering, asking, plans
from carnet.attention import questions
from carnet.cli import context
from carnet.cli.output import say
from carnet.cli.parameters import TASK, Id

QUESTION = Id("Q")


@click.command()
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
@click.option("--option", "options", multiple=True, help='A possible answer, up to six. Mark one "(recommended)".')
@click.option("--escalate", is_flag=True, help="Only the human can settle it: show it at once, and keep it open.")
@click.option("--task", "task_id", type=TASK, help="The task that it is about, if not the one at hand.")
def ask(words: tuple[str, ...], options: tuple[str, ...], escalate: bool, task_id: int | None) -> None:
    """As an agent, ask the human one question. A task may ask three."""
    with context.acting() as work:
        question = asking.ask(work, " ".join(words), options, escalate=escalate, task_id=task_id)
    if not question.is_open:
        say(questions.told(question))
    elif question.escalated:
        say(f"Q{question.id} waits for the human. Do other work, or end the turn with the question.")
    else:
        say(f"Q{question.id} is noted. To wait for the answer, end the turn with the question; going on closes it.")


@click.command()
@click.argument("question_id", metavar="QUESTION", type=QUESTION)
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
def answer(question_id: int, words: tuple[str, ...]) -> None:
    """Answer an agent's question (12 or Q12), in words or with an option's number."""
    with context.acting() as work:
        question = answering.answer(work, question_id, " ".join(words))
        reach = answering.reach_text(work, question)
    say(f"Q{question.id} → {question.answer}\n{reach}")


@click.command()
@click.argument("words", metavar="TEXT", nargs=-1, required=True)
def propose(words: tuple[str, ...]) -> None:
    """As an agent, put a plan or an understanding to the human. Only for several points or a real ambiguity."""
    with context.acting() as work:
        line = plans.propose(work, work.require_session(), " ".join(words))
    say(f"It is on card C{line.card_id}. End the turn and name card C{line.card_id} in your answer.")


@click.command()
@click.argument("texts", metavar="REPLY...", nargs=-1, required=True)
def suggest(texts: tuple[str, ...]) -> None:
    """As an agent, offer one to three quick replies of 40 characters at most."""
    with context.acting() as work:
        asking.suggest(work, texts)
    say("They will show under your answer in the cockpit.")
