"""The pilot: when it has the hand, what its rules say, and the digest."""

from datetime import datetime

import pytest

from carnet.app import ticking
from carnet.app.attention.pilot import tick
from carnet.attention.pilot import MOST_ANSWERS
from carnet.attention.presence import presence
from carnet.core.events import Listening, Sighting
from carnet.store.history import History

CACHE = ("Which cache?", "Redis (recommended)", "Memcached (not recommended)")
ASK = ("ask", CACHE[0], "--option", CACHE[1], "--option", CACHE[2])


@pytest.fixture
def rule(world):
    return lambda *arguments, **options: world.cli("pilot", "add", *arguments, **options)


@pytest.fixture
def piloted(world, rule, busy):
    """An agent at work while the person is away, with a rule about caches."""
    rule("--words", "cache", "--answer", "redis", "--name", "Usual cache")
    world.cli("away")
    return busy


def is_away(world):
    with world.carnet.reading() as work:
        return presence(work).away


def test_its_answer_names_its_rule_and_is_never_the_humans(world, desk, piloted):
    assert 'rule "Usual cache": "Redis (recommended)"' in piloted.cli(*ASK)
    assert (desk.question().closing, desk.rows()) == ("pilot", [])
    with world.carnet.reading() as work:
        assert [entry.actor for entry in History(work.db).of_kind("question.answered", 0, work.now)] == ["pilot"]


@pytest.mark.parametrize("start", ["2026-06-02T23:55+02:00", "2026-03-29T01:55+01:00", "2026-10-25T02:55+02:00"])
def test_it_takes_over_after_fifteen_minutes(world, desk, rule, claude, time_zone, start):
    time_zone("Europe/Paris")
    world.clock.now = datetime.fromisoformat(start).timestamp()
    rule("--decide")
    claude.prompt("Add a cache")
    claude.stop("Redis or Memcached?\ncarnet: todo 1 · 1 open")
    world.clock.advance(minutes=14, seconds=55)
    assert tick(world.carnet) == []
    world.clock.advance(seconds=5)
    ticking.tick(world.carnet)
    assert "Decide yourself" in claude.send(Listening("listener")).reason
    assert is_away(world)


def test_a_gesture_ends_an_unspoken_absence_and_only_words_a_declared_one(world, busy):
    world.clock.advance(minutes=16)
    busy.prompt("<task-notification>", "machine")
    assert is_away(world)
    world.cli("priority", 1, 2)
    assert not is_away(world)
    world.cli("away")
    world.cli("priority", 1, 1)
    assert is_away(world)
    busy.prompt("I am here")
    assert not is_away(world)


def test_away_says_when_no_timer_runs(world):
    assert "carnet tick" in world.cli("away")
    ticking.tick(world.carnet)
    assert "carnet tick" not in world.cli("away")


def test_it_answers_an_open_dialog_and_says_who_did(piloted, dialog):
    assert dialog(piloted, CACHE).listen().answers == (CACHE[1],)
    assert "not the human" in piloted.prompt("<task-notification>", "machine").context


def test_a_host_that_cannot_be_woken_gets_the_answer_at_its_stop(world, rule):
    rule("--words", "cache", "--answer", "Redis")
    codex = world.agent("codex")
    codex.prompt("Add a cache")
    world.cli("away")
    assert '"Redis"' in codex.stop("Which cache?\ncarnet: todo 1 · 1 open").reason


def test_it_takes_the_recommended_one_of_the_options_that_end_an_answer(world, desk, rule, busy):
    rule("--recommended")
    world.cli("away")
    busy.stop("Which cache?\n1. Memcached\n2. **Redis** (recommended)\n\ncarnet: todo 1 · 1 open")
    assert desk.question().answer == "Redis (recommended)"


def test_it_approves_no_plan_permission_or_action(world, desk, rule, busy, dialog):
    rule("--words", "push", "--answer", "yes")
    world.cli("away")
    assert dialog(busy, ("Push it",), kind="plan").listen().decision == "wait"
    assert dialog(busy, ("Bash git push",), kind="permission", key="other").listen().decision == "neutral"
    assert '"yes"' in busy.cli("ask", "May I push?")
    busy.cli("allow", "git.push", "--quote", "yes", status=1)
    assert busy.shell("git push").decision == "deny"
    assert (tick(world.carnet), desk.reasons()) == ([], ["plan", "permission", "card"])


@pytest.mark.parametrize(
    ("rules", "answer"),
    [
        ([["--recommended"]], CACHE[1]),
        ([["--words", "WHICH caches|store", "--answer", "2"]], CACHE[2]),
        (
            [["--recommended", "--project", "--host", "claude-code"], ["--words", "cache", "--answer", "Redis"]],
            CACHE[1],
        ),
        ([["--recommended"], ["--words", "cache", "--answer", "Memcached"]], ""),
        ([["--words", "cache port", "--decide"]], ""),
        ([["--words", "cach", "--decide"]], ""),
        ([["--decide", "--host", "opencode"]], ""),
        ([], ""),
    ],
)
def test_what_the_rules_make_of_a_question(world, desk, rule, busy, rules, answer):
    for arguments in rules:
        rule(*arguments)
    world.cli("away")
    busy.cli(*ASK)
    assert desk.question().answer == answer


def test_a_rule_for_another_project_or_for_anything_leaves_an_escalated_question(world, desk, rule, busy):
    rule("--words", "cache", "--decide", "--project", cwd=world.user_home)
    rule("--recommended")
    world.cli("away")
    busy.cli(*ASK, "--escalate")
    assert desk.question().is_open


def test_who_has_the_hand(world, desk, piloted):
    assert "Always me" in world.cli("hand", 1, "me")
    piloted.cli(*ASK)
    world.cli("back")
    world.cli("hand", 1, "away")
    assert desk.question().is_open
    piloted.cli("hand", 1, "pilot", status=1)
    world.cli("hand", 1, "pilot")
    assert desk.question().closing == "pilot"


def test_it_does_not_keep_an_agent_going_for_ever(desk, piloted):
    for number in [0, *range(MOST_ANSWERS + 1)]:
        piloted.stop(f"Which cache for service {number}?\ncarnet: todo 1 · 1 open")
        piloted.prompt("<task-notification>", "machine")
    closings = [desk.question(number).closing for number in range(1, MOST_ANSWERS + 3)]
    assert closings == ["pilot", None, *["pilot"] * (MOST_ANSWERS - 1), None]


def test_one_digest_on_return_with_a_way_to_overrule(world, desk, piloted):
    piloted.cli(*ASK)
    piloted.cli("ask", "Which cache size?")
    piloted.cli("add", "Buy a server")
    piloted.stop("carnet: done 1, blocked 2 (needs a budget) · 1 open")
    assert [row["title"] for row in desk.rows("heads_up")] == ["The pilot answered 2 questions"]
    digest = world.cli("back")
    for told in ("Which cache?", "Usual cache", "#1 Add a cache", "Buy a server", "carnet pilot overrule Q1"):
        assert told in digest
    assert (desk.rows("heads_up"), is_away(world), world.cli("digest")) == ([], False, digest)
    world.cli("pilot", "overrule", "Q1", "2")
    reply = piloted.prompt("hello")
    assert f'"{CACHE[2]}". This overrules' in reply.context
    assert "While you were away" not in reply.notice


def test_the_digest_comes_once_to_the_terminal_where_the_person_writes(piloted):
    piloted.cli(*ASK)
    assert "Usual cache" in piloted.prompt("How is it going?").notice
    assert "Usual cache" not in piloted.prompt("And now?").notice


@pytest.mark.parametrize(("proof", "still_owed"), [("human", []), ("machine", ["digest"])])
def test_an_unproven_message_takes_the_digest_unless_it_was_a_machines(desk, piloted, proof, still_owed):
    piloted.cli(*ASK)
    assert "Usual cache" in piloted.prompt("How is it going?", "unverified").notice
    piloted.send(Sighting("How is it going?", proof))
    assert desk.reasons("heads_up") == still_owed


def test_a_declared_absence_has_its_digest_though_the_pilot_answered_nothing(world, busy):
    world.cli("away")
    busy.stop("carnet: done 1 · 0 open")
    world.clock.advance(hours=30)
    world.cli("add", "Sent from a phone")
    assert "#1 Add a cache" in busy.prompt("I am back").notice
    world.cli("away")
    assert "While you were away" not in busy.prompt("Nothing happened this time").notice


def test_escalating_what_it_answered_goes_to_the_person(desk, piloted):
    piloted.cli(*ASK)
    assert "waits for the human" in piloted.cli(*ASK, "--escalate")
    assert desk.reasons() == ["escalated"]


def test_an_answer_becomes_a_rule_that_can_be_tried_edited_and_removed(world, rule, busy):
    world.cli("pilot", "learn", status=1)
    busy.cli(*ASK)
    world.cli("answer", 1, "2")
    world.cli("pilot", "learn")
    [learnt] = world.listing("pilot", "list")
    assert (learnt["words"], learnt["answer"], learnt["project"]) == ("cache", CACHE[2], str(world.project))
    assert "answered in your terminal" in world.cli("pilot", "try", "P1")
    assert "disagrees" in world.cli("pilot", "try", "--recommended")
    world.cli("pilot", "edit", 1, "--words", "port", "--everywhere")
    assert "no past question" in world.cli("pilot", "try", 1)
    world.cli("pilot", "remove", 1)
    assert world.listing("pilot", "list") == []


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["--answer", "yes"],
        ["--words", "?", "--decide"],
        ["--decide", "--host", "emacs"],
        ["--words", "a", "--answer", " "],
    ],
)
def test_a_rule_that_makes_no_sense_is_refused(rule, arguments):
    rule(*arguments, status=1)
