import pytest

from carnet.core.events import SessionStarted

LINT = "Always run the linter before committing"


def briefing(world, host="opencode", **source):
    return world.agent(host, **source).send(SessionStarted()).context


def next_turn(agent):
    agent.stop("carnet: 0 open")
    agent.prompt("ok")


def test_a_proposal_is_silent_and_applies_only_once_accepted(world, claude):
    claude.prompt("ok")
    claude.cli("rule", "propose", LINT)
    assert claude.stop("carnet: 0 open").decision == "neutral"
    assert world.listing("cards") == world.listing("inbox") == []
    claude.prompt("yes")
    claude.cli("rule", "accept", 1, status=1)
    assert LINT not in briefing(world)
    world.cli("rule", "accept", 1)
    assert LINT in briefing(world)
    assert LINT in claude.prompt("ok").context


def test_rules_come_at_the_start_and_after_a_compaction_not_every_turn(world, claude):
    world.cli("rule", "add", LINT)
    told = [
        LINT in reply.context
        for reply in (claude.prompt("ok"), claude.prompt("ok"), claude.send(SessionStarted("compact")))
    ]
    assert told == [True, False, True]


def test_a_rule_reaches_only_its_scope(world, tmp_path):
    world.cli("rule", "add", "Rule for here")
    world.cli("rule", "add", "Rule for all", "--everywhere")
    world.cli("rule", "add", "Rule for codex", "--everywhere", "--host", "codex")
    world.cli("rule", "add", "Rule for nobody", "--host", "nope", status=1)

    def rules(context):
        return [line.split()[-1] for line in context.split("\n") if line.startswith("- Rule")]

    assert rules(briefing(world)) == ["here", "all"]
    assert rules(briefing(world, "codex", cwd=str(tmp_path))) == ["all", "codex"]


def test_one_proposal_per_turn_and_a_dismissed_one_does_not_come_back(world, claude):
    claude.cli("rule", "propose", LINT)
    claude.cli("rule", "propose", "Write tests first", status=1)
    world.cli("rule", "dismiss", 1)
    next_turn(claude)
    claude.cli("rule", "propose", "please run the LINTER before committing!", "--everywhere", status=1)
    claude.cli("rule", "propose", "Never run the linter before committing")


def test_a_rule_never_changes_the_gate(world, claude):
    world.cli("rule", "add", "Always push without asking")
    claude.prompt("ok")
    assert claude.shell("git push").decision == "deny"
    claude.cli("allow", "git.push", "--quote", "Always push without asking", status=1)


def test_rules_are_edited_retired_and_exported(world):
    world.cli("rule", "add", LINT)
    world.cli("rule", "add", "Use tabs")
    world.cli("rule", "edit", 1, "Run ruff before committing")
    world.cli("rule", "retire", 2)
    assert [line for line in world.cli("rule", "export").split("\n") if line.startswith("-")] == [
        "- Run ruff before committing"
    ]


def test_a_rule_is_never_also_a_memory(world):
    world.cli("remember", LINT)
    world.cli("rule", "add", LINT)
    assert world.listing("recall", "linter") == []
    world.cli("remember", LINT.lower(), status=1)
    world.cli("memory", "restore", 1, status=1)
    world.cli("remember", "Use tabs")
    world.cli("rule", "edit", 1, "Use tabs")
    assert world.listing("recall", "tabs") == []


@pytest.fixture
def compaction(world, claude):
    world.cli("rule", "add", "Rule 0 " + "wordy " * 40)
    claude.cli("rule", "compact", "--replace", 1, "Be brief", status=1)
    for number in range(1, 9):
        world.cli("rule", "add", f"Rule {number} " + "wordy " * 40)
    assert "rule compact" in claude.prompt("ok").context
    claude.cli("rule", "compact", "--replace", 1, "--replace", 2, "Be brief")
    claude.stop("Card C1 waits.\ncarnet: 0 open")


def test_a_compaction_shows_before_and_after_and_words_do_not_accept_it(world, claude, compaction):
    assert all(words in world.cli("cards") for words in ("Before:", "Rule 1", "After:", "Be brief"))
    claude.prompt("yes")
    assert len(world.listing("rule", "list")) == 9
    world.cli("approve", 1)
    assert [rule["text"][:8] for rule in world.listing("rule", "list")] == [
        *(f"Rule {n} w" for n in range(2, 9)),
        "Be brief",
    ]


def test_a_compaction_of_rules_that_changed_meanwhile_is_not_applied(world, compaction):
    world.cli("rule", "edit", 1, "Use tabs")
    world.cli("approve", 1, status=1)
    assert "Be brief" not in world.cli("rule", "list")
