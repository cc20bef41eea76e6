"""Proposed plans, quick replies, and cards that do not exist."""

import pytest

from carnet.app.attention import answering
from carnet.attention import quick_replies
from carnet.core import events
from carnet.core.errors import Refused


def offered(world, agent):
    session = agent.session
    with world.carnet.reading() as work:
        found = quick_replies.on_offer(work, session.id)
    return found and found.texts


def test_a_typed_yes_settles_a_plan_and_permits_nothing(desk, busy):
    busy.cli("propose", "Wrap the reads, then push")
    busy.stop("The plan is on card C1.\ncarnet: todo 1 · 1 open")
    assert desk.reasons() == ["plan"]
    assert "approved C1.1" in busy.prompt("oui").context
    assert (desk.rows(), len(desk.titles())) == ([], 1)
    assert busy.shell("git push").decision == "deny"


def test_a_new_plan_replaces_the_one_that_waits(desk, busy):
    for plan in ("Wrap the reads", "Wrap the reads", "Wrap the writes"):
        busy.cli("propose", plan)
    assert [row["title"] for row in desk.rows()] == ["Wrap the writes"]


def test_deleting_its_task_erases_a_plan(world, busy):
    busy.cli("propose", "Wrap the reads")
    world.cli("delete", 1, "--yes")
    assert "Wrap" not in world.cli("cards", "--json")


def test_a_question_about_a_card_is_no_second_row(desk, busy):
    busy.shell("git push")
    busy.stop("May I push (C1)?\ncarnet: todo 1 · 1 open")
    assert desk.question() is None


@pytest.mark.parametrize("texts", [["a", "b", "c", "d"], ["x" * 41], [" "], ["two\nlines"], ["Same", "same"]])
def test_quick_replies_are_checked(busy, texts):
    busy.cli("suggest", *texts, status=1)


def test_no_quick_replies_while_a_card_waits_or_after_an_acknowledgement(world, busy):
    busy.cli("suggest", "Show the diff")
    busy.shell("git push")
    assert "card waits" in busy.cli("suggest", "Yes", status=1)
    busy.stop("See card C1.\ncarnet: done 1 · 0 open")
    assert offered(world, busy) is None
    world.cli("refuse", "C1")
    busy.prompt("merci")
    assert "acknowledgement" in busy.cli("suggest", "More", status=1)


def test_a_chip_is_a_request_but_never_a_green_light(world, desk, busy):
    busy.cli("suggest", "Commit and push", "x" * 40)
    assert offered(world, busy) is None
    busy.stop("Done.\ncarnet: done 1 · 0 open")
    session = busy.session
    with world.as_human() as work:
        answering.pick_reply(work, session.id, "Commit and push")
        with pytest.raises(Refused):
            answering.pick_reply(work, session.id, "Commit and push")
    assert "Commit and push" in desk.titles()
    busy.send(events.ContextWanted())
    busy.cli("allow", "git.push", "--quote", "Commit and push", status=1)


def test_a_card_that_does_not_exist_is_caught_at_stop(busy):
    answer = "Card C1 is waiting for your approval.\ncarnet: todo 1 · 1 open"
    assert "no such card" in busy.stop(answer).reason
    busy.cli("request", "git push")
    assert busy.stop(answer).decision == "neutral"
