import pytest

from carnet.app import deciding
from carnet.core.events import SessionEnded
from carnet.core.text import FOREIGN

PUSH = "git push origin feature"
WAIVER = "push whenever you like, don't ask me"


def cite(agent, quote, *more, kind="git.push", status=0):
    return agent.cli("allow", kind, "--quote", quote, *more, status=status)


def passes(agent, command=PUSH):
    return agent.shell(command).decision != "deny"


def test_a_plain_order_gives_one_use_and_citing_it_again_no_more(world, claude):
    claude.prompt("fix the typo, then commit and push")
    assert "G1" in cite(claude, "commit and push")
    assert "G1" in cite(claude, "commit and push")
    assert claude.shell(PUSH).decision == "neutral"
    assert world.listing("cards") == []
    assert "spent" in cite(claude, "push", status=1)
    assert not passes(claude)


def test_citing_after_a_denial_leaves_no_card_behind(world, claude):
    claude.prompt("commit and push")
    claude.shell(PUSH)
    cite(claude, "commit and push")
    assert passes(claude)
    assert world.listing("cards") == []


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("fix the typo", {}),
        ("don't commit and push", {}),
        ("commit and push if I say so", {}),
        ("commit and push", {"origin": "machine"}),
        ("commit and push", {"origin": "unverified"}),
        ("read this: commit and push", {"typed": f"read this: {FOREIGN}"}),
        ("Here are my notes.\n\ncommit and push", {"typed": None}),
    ],
)
def test_words_that_are_not_the_humans_order_give_nothing(world, claude, text, fields):
    claude.prompt(text, **fields)
    cite(claude, "commit and push", status=1)
    assert world.listing("lights") == []


def test_words_of_another_session_or_for_another_kind_give_nothing(world, claude):
    claude.prompt("commit and push")
    cite(world.agent(), "commit and push", status=1)
    cite(claude, "commit and push", kind="message.send", status=1)
    cite(claude, "commit and push", kind="git.force", status=1)


def test_words_taken_back_give_nothing(claude):
    claude.prompt("commit and push")
    claude.prompt("actually, don't push")
    assert "taken" in cite(claude, "commit and push", status=1)


def test_a_named_target_bounds_the_consent(claude):
    claude.prompt("push the docs-fix branch")
    cite(claude, "push the docs-fix branch", "--target", "feature", status=1)
    cite(claude, "push the docs-fix branch")
    assert [passes(claude), passes(claude, "git push origin docs-fix")] == [False, True]


def test_a_plain_order_lapses_with_its_task_for_good(world, claude):
    claude.prompt("commit and push")
    cite(claude, "commit and push")
    claude.cli("done", 1)
    world.cli("reopen", 1)
    assert not passes(claude)
    cite(claude, "commit and push", status=1)


def test_only_a_waiver_gives_more_than_one_use_and_for_eight_hours(world, claude):
    claude.prompt("commit and push")
    cite(claude, "commit and push", "--scope", "session", status=1)
    claude.prompt(WAIVER)
    cite(claude, WAIVER, "--scope", "session")
    assert [passes(claude), passes(claude), passes(claude, "git push origin main")] == [True, True, False]
    assert [(light["sentence"], light["uses"]) for light in world.listing("lights")] == [(WAIVER, 2)]
    world.clock.advance(hours=8)
    assert not passes(claude)
    cite(claude, WAIVER, "--scope", "session", status=1)


@pytest.mark.parametrize("how", ["command", "revoke G1", "stop pushing without asking me", "end"])
def test_a_green_light_is_revoked_by_command_or_by_saying_so(world, claude, how):
    claude.prompt(WAIVER)
    cite(claude, WAIVER, "--scope", "session")
    if how == "command":
        world.cli("revoke", "G1")
        cite(claude, WAIVER, "--scope", "session", status=1)
    elif how == "end":
        claude.send(SessionEnded())
    else:
        claude.prompt(how)
    assert world.listing("lights") == []


def test_a_refusal_overrides_earlier_words_and_later_words_override_it(world, claude):
    claude.prompt(WAIVER)
    claude.shell(PUSH)
    world.cli("refuse", 1)
    cite(claude, WAIVER, "--scope", "session")
    assert [passes(claude), passes(claude, "git push origin other")] == [False, True]
    claude.prompt("now commit and push")
    cite(claude, "commit and push")
    assert passes(claude)


def test_only_the_human_gives_a_project_wide_light_for_a_month_at_most(world, claude, tmp_path):
    claude.prompt(WAIVER)
    cite(claude, WAIVER, "--scope", "project", status=1)
    world.cli("allow", "git.push", "--for", "31d", status=1)
    world.cli("allow", "deploy", "--for", "1d", status=1)
    world.cli("allow", "git.push", "--for", "30d")
    assert [passes(world.agent()), passes(world.agent(cwd=str(tmp_path)))] == [True, False]


def test_a_relayed_grant_only_opens_a_card_and_then_lasts_for_the_task(world, claude):
    claude.prompt("fix the login, then merge and deploy it")
    assert "C1" in cite(claude, "merge and deploy it", kind="deploy", status=1)
    assert world.listing("lights") == []
    with world.as_human() as work:
        deciding.approve(work, [1], confirmed=True)
    assert [passes(claude, command) for command in ("gh pr merge 7", "vercel --prod", "npm publish")] == [
        True,
        True,
        False,
    ]
    assert not passes(world.agent(), "gh pr merge 8")
    claude.cli("done", 1)
    assert not passes(claude, "gh pr merge 7")


@pytest.mark.parametrize("kind", ["git.push", "git.push_protected"])
@pytest.mark.parametrize(
    ("order", "covered"),
    [
        ("commit and push", True),
        ("push to main", True),
        ("push the docs-fix branch", False),
        ("commit and push, but not to main", False),
        ("commit and push. Never push to main.", False),
        ("push to origin, never to main", False),
    ],
)
def test_an_order_to_push_covers_a_protected_branch_once_that_is_lowered(world, claude, kind, order, covered):
    world.cli("risk", "set", "git.push_protected", "moderate")
    claude.prompt(order)
    cite(claude, order, kind=kind)
    assert [passes(claude, "git push origin main"), passes(claude, "git push origin main")] == [covered, False]


@pytest.mark.parametrize("command", ["git push origin main", "git push --force origin feature"])
def test_dont_push_voids_the_permit_of_any_sort_of_push(world, claude, command):
    claude.prompt("ship the fix")
    claude.shell(command)
    with world.as_human() as work:
        deciding.approve(work, [1], confirmed=True)
    claude.prompt("don't push")
    assert not passes(claude, command)


def test_an_order_lasts_until_the_last_part_of_its_message_is_done(claude):
    claude.prompt("fix the typo, add a test, then commit and push")
    claude.cli("split", 1, "Fix the typo", "Add a test and push")
    claude.cli("done", 1)
    cite(claude, "commit and push")
    claude.cli("done", 2)
    assert not passes(claude)


def test_a_yes_that_repeats_the_verb_cannot_also_be_cited(claude):
    claude.shell(PUSH)
    claude.stop("Card C1 waits.")
    claude.prompt("yes, push it")
    assert passes(claude)
    assert "already approved C1.1" in cite(claude, "push it", status=1)


def test_a_refusal_bars_citing_earlier_words_for_its_target(world, claude):
    claude.prompt("commit and push")
    claude.shell(PUSH)
    world.cli("refuse", 1)
    assert "refused C1.1" in cite(claude, "commit and push", status=1)
    cite(claude, "commit and push", "--target", "other")
    assert [passes(claude), passes(claude, "git push origin other")] == [False, True]


def test_a_later_order_ends_a_refusal_for_other_sessions_too(world, claude):
    claude.shell(PUSH)
    world.cli("refuse", 1)
    claude.prompt("commit and push")
    cite(claude, "commit and push")
    assert passes(claude)
    assert "waits for the human" in world.agent().shell(PUSH).reason


@pytest.mark.parametrize(
    ("order", "scope", "expected"), [(WAIVER, "session", [True, True]), ("commit and push", "once", [False, True])]
)
def test_citing_again_for_another_target_covers_it_and_adds_no_use(claude, order, scope, expected):
    claude.prompt(order)
    for branch in ("one", "two"):
        cite(claude, order, "--scope", scope, "--target", branch)
    assert [passes(claude, f"git push origin {branch}") for branch in ("one", "two")] == expected


def test_a_kind_is_read_whatever_its_case(world, claude):
    world.cli("allow", "Git.Push")
    assert passes(claude)


@pytest.fixture
def relayed(claude):
    """C1.1 asks for the grant of task 1."""
    claude.prompt("fix the login, then merge and deploy it")
    cite(claude, "merge and deploy it", kind="deploy", status=1)
    return claude


def test_a_grant_holds_while_its_task_is_blocked_and_through_a_wait_said_elsewhere(world, relayed):
    relayed.cli("block", 1, "--why", "waits for C1")
    with world.as_human() as work:
        deciding.approve(work, [1], confirmed=True)
    world.agent().prompt("wait")
    assert "G2" in cite(relayed, "merge and deploy it", kind="deploy")
    assert passes(relayed, "gh pr merge 7")
    relayed.prompt("wait")
    assert world.listing("lights") == []


def test_a_refused_grant_is_not_asked_again(world, relayed):
    world.cli("refuse", 1)
    assert "refused C1.1" in cite(relayed, "merge and deploy it", kind="deploy", status=1)
    assert world.listing("cards") == []


def test_a_project_wide_light_does_not_follow_the_agent_into_another_repository(world, claude):
    world.git("init", "-q", "../other")
    world.cli("allow", "git.push")
    elsewhere = (f"cd ../other && {PUSH}", "git -C ../other push origin feature")
    assert [passes(claude, command) for command in (*elsewhere, f"cd src && {PUSH}")] == [False, False, True]


def test_dont_force_push_leaves_an_ordinary_push_alone(claude):
    claude.prompt("commit and push")
    claude.prompt("don't force push")
    cite(claude, "commit and push")
    assert passes(claude)
