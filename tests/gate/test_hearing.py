import pytest

from carnet.app import messaging
from carnet.core.events import MessageArrived, Sighting
from carnet.core.text import FOREIGN

PUSH = "git push origin feature"
COMMENT = "gh issue comment 7 -b fixed"


def raise_card(agent, *commands, answer="The push waits on card C1."):
    agent.prompt("fix the login")
    for command in commands or [PUSH]:
        agent.shell(command)
    assert agent.stop(f"{answer}\ncarnet: todo 1 · 1 open").decision == "neutral"


def passes(agent, command=PUSH):
    return agent.shell(command).decision != "deny"


@pytest.mark.parametrize("reply", ["yes", "oui", "vas-y", "oui 1", "yes C1.1"])
def test_a_typed_yes_settles_the_card_and_makes_no_task(world, claude, reply):
    raise_card(claude)
    assert "approved C1.1" in claude.prompt(reply).context
    assert len(world.listing("list")) == 1
    assert [passes(claude), passes(claude)] == [True, False]


def test_a_typed_no_refuses(claude):
    raise_card(claude)
    assert "refused C1.1" in claude.prompt("no").context
    assert "The human refused" in claude.shell(PUSH).reason


@pytest.mark.parametrize(
    ("reply", "tasks"), [("non, pas sur cette branche", 1), ("no, not yet", 1), ("No. Also add a logout button", 2)]
)
def test_a_request_that_follows_a_no_is_not_lost(world, claude, reply, tasks):
    raise_card(claude)
    claude.prompt(reply)
    assert (len(world.listing("list")), world.listing("cards")) == (tasks, [])


@pytest.mark.parametrize("reply", ["merci", "yes?", "yes if the tests pass", '"yes"'])
def test_a_near_yes_settles_nothing_and_the_agent_is_told_why(claude, reply):
    raise_card(claude)
    assert "settles no card" in claude.prompt(reply).context
    assert not passes(claude)


def test_a_pasted_yes_settles_nothing(claude):
    raise_card(claude)
    claude.prompt("yes", typed=FOREIGN)
    assert not passes(claude)


def test_a_yes_is_ambiguous_when_the_answer_asked_something_else(claude):
    raise_card(claude, answer="Card C1 waits. Do you want the button in blue?")
    claude.prompt("yes")
    assert not passes(claude)


def test_a_question_that_names_the_card_is_fine(claude):
    raise_card(claude, answer="Do you approve card C1?")
    claude.prompt("yes")
    assert passes(claude)


def test_an_older_card_needs_its_number(claude):
    raise_card(claude)
    claude.prompt("what time is it?")
    claude.stop("Noon.\ncarnet: answered 2 · 1 open")
    assert "yes 1" in claude.prompt("yes").context
    claude.prompt("yes 1")
    assert passes(claude)


def test_a_retry_in_a_later_turn_asks_for_the_card_again(claude):
    raise_card(claude)
    claude.prompt("continue with the rest")
    claude.shell(PUSH)
    claude.stop("Card C1 still waits.\ncarnet: answered 2 · 1 open")
    claude.prompt("yes")
    assert passes(claude)


def test_a_yes_typed_before_the_card_was_shown_settles_nothing(claude):
    claude.prompt("fix the login", may_queue=True)
    claude.shell(PUSH)
    claude.prompt("yes", may_queue=True)
    claude.stop("Card C1 waits.\ncarnet: todo 1 · 1 open")
    assert not passes(claude)


@pytest.mark.parametrize("reply", ["yes", "yes 1"])
def test_a_yes_in_another_session_settles_nothing(world, claude, reply):
    raise_card(claude)
    world.agent().prompt(reply)
    assert not passes(claude)


def test_a_line_number_settles_that_line_alone(claude):
    raise_card(claude, PUSH, COMMENT)
    claude.prompt("yes 1.2")
    assert [passes(claude), passes(claude, COMMENT)] == [False, True]


def test_a_critical_line_never_passes_on_words(claude):
    raise_card(claude, PUSH, "npm publish")
    assert "carnet approve C1.2" in claude.prompt("yes").context
    claude.prompt("yes 1.2")
    assert [passes(claude), passes(claude, "npm publish")] == [True, False]


@pytest.mark.parametrize("origin", ["machine", "headless"])
def test_only_a_human_consents(claude, origin):
    raise_card(claude)
    claude.prompt("yes 1", origin)
    claude.send(MessageArrived("yes 1", "human"), subagent=True)
    assert not passes(claude)


@pytest.mark.parametrize(
    ("proof", "expected"), [([Sighting("yes", "human")], True), ([Sighting("yes", "machine")], False), ([], False)]
)
def test_a_yes_is_provisional_until_the_transcript_proves_it(world, claude, proof, expected):
    raise_card(claude)
    claude.prompt("yes", "unverified")
    claude.send(*proof)
    assert passes(claude) is expected
    assert [card["id"] for card in world.listing("cards")] == ([] if expected else [1])


def test_a_machines_no_is_undone(world, claude):
    raise_card(claude)
    claude.prompt("no", "unverified")
    claude.send(Sighting("no", "machine"))
    assert [card["id"] for card in world.listing("cards")] == [1]


def test_wait_dont_voids_unused_permits(claude):
    raise_card(claude)
    claude.prompt("yes")
    claude.prompt("wait, don't")
    assert not passes(claude)


@pytest.mark.parametrize(("channel", "expected"), [("cockpit", True), ("chip", False)])
def test_the_composer_settles_a_card_but_the_agents_own_chip_does_not(world, claude, channel, expected):
    raise_card(claude)
    session_id = claude.session.id
    with world.as_human() as work:
        messaging.send(work, session_id, "yes", channel)
    assert passes(claude) is expected


def test_a_no_that_names_an_action_refuses_only_that_line(world, claude):
    raise_card(claude, PUSH, COMMENT)
    claude.prompt("don't push")
    assert [line["state"] for line in world.listing("cards")[0]["lines"]] == ["refused", "pending"]


def test_a_no_about_another_action_refuses_nothing(world, claude):
    raise_card(claude)
    assert "another action" in claude.prompt("don't deploy").context
    assert len(world.listing("cards")) == 1


def test_a_bare_no_on_the_heels_of_a_yes_takes_it_back(claude):
    raise_card(claude)
    claude.prompt("oui")
    claude.prompt("non")
    assert not passes(claude)


def test_a_no_to_the_rest_of_a_card_leaves_the_line_that_was_clicked(world, claude):
    raise_card(claude, PUSH, COMMENT)
    world.cli("approve", "C1.1")
    claude.prompt("no")
    assert [passes(claude), passes(claude, COMMENT)] == [True, False]


@pytest.mark.parametrize("proof", [[Sighting("yes 1", "machine")], []])
def test_an_unproven_yes_does_not_erase_a_refusal(world, claude, proof):
    raise_card(claude)
    world.cli("refuse", 1, "--why", "tests first")
    claude.prompt("yes 1", "unverified")
    claude.send(*proof)
    assert "tests first" in claude.shell(PUSH).reason
    assert world.listing("cards") == []


@pytest.mark.parametrize("how", ["message", "command"])
def test_the_human_can_confirm_a_yes_that_has_no_proof(world, claude, how):
    raise_card(claude)
    claude.prompt("yes", "unverified")
    if how == "message":
        claude.prompt("yes 1")
    else:
        world.cli("approve", 1)
    assert passes(claude)


@pytest.mark.parametrize(("host", "expected"), [("claude-code", True), ("antigravity", False)])
def test_a_bare_yes_needs_the_card_shown_by_the_answer_or_by_carnet(world, host, expected):
    agent = world.agent(host)
    agent.prompt("fix the login")
    agent.shell(PUSH)
    stops = [agent.stop(f"Finished, try {number}.\ncarnet: todo 1 · 1 open").decision for number in range(3)]
    assert stops == ["block", "block", "neutral"]
    agent.prompt("ok")
    assert passes(agent) is expected


def test_a_background_retry_does_not_slip_an_old_card_under_a_bare_yes(claude):
    raise_card(claude)
    claude.prompt("what time is it?")
    claude.stop("Noon.\ncarnet: answered 2 · 1 open")
    claude.shell(PUSH, subagent=True)
    claude.prompt("ok")
    assert not passes(claude)


def test_the_denial_says_why_a_yes_did_not_hold(claude):
    raise_card(claude)
    claude.prompt("yes", "unverified")
    assert "nothing proves that the human typed" in claude.shell(PUSH).reason
