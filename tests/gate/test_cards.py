from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from carnet.app import deciding
from carnet.core.actions import FileEdit, ToolCall
from carnet.core.events import ToolFinished, ToolStarting
from carnet.gate.cards import next_midnight

PUSH = "git push origin feature"
COMMENT = "gh issue comment 7 -b fixed"


@pytest.fixture
def stopped(claude):
    """C1.1 waits: a push."""
    claude.prompt("fix the login")
    assert claude.shell(PUSH).decision == "deny"
    return claude


def lines(world):
    return [(card["id"], line["kind"], line["state"]) for card in world.listing("cards") for line in card["lines"]]


def approve_in_two_steps(world, line_id):
    with world.as_human() as work:
        deciding.approve(work, [line_id], confirmed=True)


def test_a_free_call_gets_the_neutral_answer_and_carnets_own_verbs_an_allow(claude):
    assert [claude.shell(command).decision for command in ("ls", "carnet done 1", "carnet list && ls")] == [
        "neutral",
        "allow",
        "neutral",
    ]


def test_a_turn_has_one_card_and_a_retry_adds_no_line(world, stopped):
    denial = stopped.shell(COMMENT)
    stopped.shell("git push -u origin HEAD")
    assert lines(world) == [(1, "git.push", "pending"), (1, "forge.write", "pending")]
    assert "nothing in this command ran" in denial.reason and "carnet allow forge.write --quote" in denial.reason
    assert COMMENT in denial.notice


def test_a_card_holds_twenty_lines(world, claude):
    replies = [claude.shell(f"git push origin branch-{number}") for number in range(21)]
    assert len(lines(world)) == 20
    assert replies[-1].decision == "deny" and "full" in replies[-1].reason


def test_the_answer_must_name_the_card_which_is_then_shown(stopped):
    assert "C1" in stopped.stop("carnet: todo 1 · 1 open").reason
    reply = stopped.stop("The push waits on card C1.\ncarnet: 1 open")
    assert reply.decision == "neutral" and PUSH in reply.notice


def test_control_characters_are_visible_and_the_commits_that_would_leave_are_listed(world, claude):
    world.git("init", "-q")
    world.git("commit", "-q", "--allow-empty", "-m", "Mend the login")
    claude.shell(f"{PUSH} # \x1b[2K\rharmless")
    shown = world.cli("cards")
    assert "\\x1b[2K\\r" in shown and "Mend the login" in shown


def test_a_permit_is_for_one_use_of_one_target_in_one_session(world, stopped):
    world.cli("approve", "C1")
    assert stopped.shell("git push origin other").decision == "deny"
    assert world.agent().shell(PUSH).decision == "deny"
    assert [stopped.shell(PUSH).decision for _ in range(2)] == ["allow", "deny"]


def test_only_the_exact_call_that_the_human_saw_skips_the_hosts_prompt(world, stopped):
    world.cli("approve", 1)
    assert stopped.shell(f"{PUSH} && ./other.sh").decision == "neutral"


def test_parallel_calls_use_a_permit_once(world, stopped):
    world.cli("approve", 1)
    with ThreadPoolExecutor(8) as pool:
        decisions = [reply.decision for reply in pool.map(stopped.shell, [PUSH] * 8)]
    assert sorted(decisions) == ["allow"] + ["deny"] * 7


def test_a_call_uses_all_its_permits_or_none(world, stopped):
    world.cli("approve", 1)
    assert stopped.shell(f"{PUSH} && {COMMENT}").decision == "deny"
    assert stopped.shell(PUSH).decision == "allow"


def test_a_permit_lapses_after_twelve_hours(world, stopped):
    world.cli("approve", 1)
    world.clock.advance(hours=12)
    assert stopped.shell(PUSH).decision == "deny"


def test_a_failed_push_gives_its_permit_back_twice_at_most(world, stopped):
    world.cli("approve", 1)
    decisions = []
    for _ in range(4):
        call = stopped.call(PUSH)
        decisions.append(stopped.send(ToolStarting(call)).decision)
        stopped.send(ToolFinished(call, failed=True))
    assert decisions == ["allow", "allow", "allow", "deny"]


def test_a_critical_permit_is_for_one_commit(world, claude):
    world.git("init", "-q")
    world.git("commit", "-q", "--allow-empty", "-m", "one")
    claude.shell("git push --force origin feature")
    approve_in_two_steps(world, 1)
    world.git("commit", "-q", "--allow-empty", "-m", "two")
    assert claude.shell("git push --force origin feature").decision == "deny"
    world.git("reset", "-q", "HEAD~")
    assert claude.shell("git push --force origin feature").decision == "allow"


def test_a_refusal_carries_its_reason_and_covers_every_spelling_until_the_human_relents(world, stopped):
    world.cli("refuse", "C1.1", "--why", "tests first")
    denial = stopped.shell("git push -u origin HEAD")
    assert denial.decision == "deny" and "tests first" in denial.reason
    assert lines(world) == []
    stopped.cli("request", PUSH, status=1)
    world.cli("approve", "C1.1")
    assert stopped.shell(PUSH).decision == "allow"


def test_a_critical_line_is_not_approved_without_a_terminal(world, claude):
    claude.shell("git push origin main")
    assert "carnet risk set git.push_protected moderate --project" in world.cli("cards")
    assert "real terminal" in world.cli("approve", 1, stdin="push\n", status=1)
    assert lines(world) == [(1, "git.push_protected", "pending")]


@pytest.mark.parametrize(
    "verb", [("approve", 1), ("refuse", 1), ("revoke", "G1"), ("grant", 1), ("pause",), ("unlock", 1)]
)
def test_the_command_line_refuses_the_humans_verbs_to_an_agent(world, stopped, verb):
    assert "for the human" in stopped.cli(*verb, status=1)
    assert lines(world) == [(1, "git.push", "pending")]


def test_tampering_is_refused_with_no_card_and_reported(world, claude):
    reply = claude.shell("carnet approve 1")
    assert reply.decision == "deny" and "carnet approve 1" in reply.notice
    assert lines(world) == []


def test_an_agent_can_ask_ahead_for_a_batch(world, claude):
    claude.cli("request", PUSH, "ls", COMMENT)
    world.cli("approve", 1)
    assert [claude.shell(command).decision for command in (PUSH, COMMENT)] == ["allow", "allow"]


def test_expiry_is_neither_yes_nor_no(world, stopped):
    world.clock.advance(hours=15)
    assert lines(world) == []
    assert "expired" in world.cli("approve", 1, status=1)
    assert "card C2" in stopped.shell(PUSH).reason


def test_a_merge_or_an_unattended_card_lasts_a_week(world, claude):
    claude.shell("gh pr merge 7")
    world.agent(headless=True).shell(PUSH)
    world.clock.advance(days=6.9)
    assert len(lines(world)) == 2
    world.clock.advance(days=0.2)
    assert lines(world) == []


@pytest.mark.parametrize(
    ("raised", "expires"),
    [
        ("2026-06-02 22:59", "2026-06-03"),
        ("2026-06-02 23:01", "2026-06-04"),
        ("2026-03-29 01:00", "2026-03-30"),
        ("2026-10-24 23:30", "2026-10-26"),
    ],
)
def test_a_card_expires_at_the_first_local_midnight_an_hour_away(time_zone, raised, expires):
    time_zone("Europe/Paris")
    start, end = (datetime.fromisoformat(text).replace(tzinfo=ZoneInfo("Europe/Paris")) for text in (raised, expires))
    assert next_midnight(start.timestamp()) == end.timestamp()


def test_a_pause_lifts_cards_but_not_the_forbidden_list(world, claude):
    world.cli("pause")
    assert [claude.shell(command).decision for command in (PUSH, "rm -rf ~")] == ["neutral", "deny"]


def receipts(world):
    return [line["receipt"] for card in world.listing("cards", "--all") for line in card["lines"]]


def test_a_push_that_fails_after_wait_dont_gives_nothing_back(world, stopped):
    world.cli("approve", 1)
    call = stopped.call(PUSH)
    stopped.send(ToolStarting(call))
    stopped.prompt("wait, don't")
    stopped.send(ToolFinished(call, failed=True))
    assert stopped.shell(PUSH).decision == "deny"


def test_changing_ones_mind_about_a_card_covers_all_its_lines(world, stopped):
    stopped.shell(COMMENT)
    world.cli("approve", 1)
    world.cli("refuse", 1)
    assert receipts(world) == ["refused by you, in your terminal"] * 2
    world.cli("approve", 1)
    assert [stopped.shell(command).decision for command in (PUSH, COMMENT)] == ["allow", "allow"]


def test_what_was_refused_is_asked_again_only_once_the_human_orders_it(world, stopped):
    world.cli("refuse", 1)
    stopped.prompt("now tidy the tests")
    assert "The human refused" in stopped.shell(PUSH).reason
    stopped.prompt("good, push it when the tests pass")
    assert "waits for the human" in stopped.shell(PUSH).reason
    assert (1, "git.push", "pending") in lines(world)


def test_a_retry_lists_the_commits_made_since(world, claude):
    world.git("init", "-q")
    for subject in ("Mend the login", "Mend the logout"):
        world.git("commit", "-q", "--allow-empty", "-m", subject)
        claude.shell(PUSH)
    assert len(lines(world)) == 1 and "Mend the logout" in world.cli("cards")


def test_a_critical_line_for_an_earlier_commit_stops_waiting(world, claude):
    world.git("init", "-q")
    for subject in ("one", "two"):
        world.git("commit", "-q", "--allow-empty", "-m", subject)
        claude.shell("git push --force origin feature")
    assert lines(world) == [(1, "git.force", "void"), (1, "git.force", "pending")]


def test_once_its_kind_is_lowered_a_waiting_line_takes_a_typed_yes_for_any_commit(world, claude):
    world.git("init", "-q")
    world.git("commit", "-q", "--allow-empty", "-m", "one")
    claude.shell("git push origin HEAD:main")
    world.cli("risk", "set", "git.push_protected", "moderate", "--project")
    claude.prompt("yes 1")
    world.git("commit", "-q", "--allow-empty", "-m", "two")
    assert claude.shell("git push origin HEAD:main").decision == "allow"


def test_the_hosts_prompt_is_not_skipped_for_what_the_card_could_not_show(world, claude):
    masked = claude.call(f"GH_TOKEN=ghp_{'a1B2' * 9} {COMMENT}")
    edit = ToolCall("Write", "write", str(world.project), edits=(FileEdit("/etc/hosts", "127.0.0.1 shop"),))
    assert [claude.send(ToolStarting(call)).decision for call in (masked, edit)] == ["deny", "deny"]
    world.cli("approve", 1)
    assert [claude.send(ToolStarting(call)).decision for call in (masked, edit)] == ["neutral", "neutral"]


def test_a_call_too_wide_for_one_card_raises_none_and_says_what_to_do(world, claude):
    denial = claude.shell("git push origin " + " ".join(f"branch-{number}" for number in range(21)))
    assert "fewer things at once" in denial.reason
    assert lines(world) == []


def test_each_outcome_leaves_a_receipt(world, claude):
    claude.prompt("commit and push")
    for command in (PUSH, *(f"gh issue comment {number} -b fixed" for number in range(4))):
        claude.shell(command)
    claude.cli("allow", "git.push", "--quote", "commit and push")
    claude.shell(PUSH)
    claude.prompt("yes 1.2")
    with world.as_human() as work:
        deciding.refuse(work, [3], "wrong issue")
    world.cli("approve", "C1.4")
    world.cli("revoke", "C1.4")
    world.clock.advance(days=1)
    assert receipts(world) == [
        "passed on green light G1",
        "approved by you, read in your message; lapsed unused",
        "refused by you, clicked: wrong issue",
        "withdrawn by you, in your terminal",
        "expired without a decision",
    ]
    assert "C1.1 Push feature to origin: passed on green light G1" in world.cli("cards", "--all")


def test_the_command_lines_refusal_names_the_whole_verb_and_is_reported(world, stopped):
    assert "`carnet secret set` is for the human" in stopped.cli("secret", "set", "KEY", status=1)
    assert any("carnet secret set" in row["title"] for row in world.listing("inbox") if row["section"] == "heads_up")
