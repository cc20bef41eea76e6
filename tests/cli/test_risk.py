import pytest

from carnet.app.judging import is_observing


def level(world, command, **options):
    return world.cli("explain", command, **options).splitlines()[-5:][0].partition(":")[0]


def test_the_command_on_the_card_lowers_pushes_to_main_in_this_project_only(world, tmp_path):
    printed = world.cli("risk", "set", "git.push_protected", "moderate", "--project")
    assert printed == "git.push_protected is moderate in this project.\n"
    assert level(world, "git push origin main") == "moderate"
    assert level(world, "git push origin main", cwd=tmp_path) == "critical"
    world.cli("risk", "reset", "--project")
    assert level(world, "git push origin main") == "critical"


def test_a_projects_level_wins_over_the_global_one(world, claude):
    world.cli("risk", "set", "git.push", "free", "--project")
    assert "git.push is free in this project" in world.cli("risk", "set", "Git.Push", "CRITICAL")
    assert claude.shell("git push").decision == "neutral"
    (row,) = (row for row in world.listing("risk", "list") if row["kind"] == "git.push")
    assert (row["level"], row["default"], row["set_by"]) == ("free", "moderate", "project")


@pytest.mark.parametrize("kind", ["deploy", "pr.merge", "tamper", "files.wipe_all"])
def test_some_kinds_cannot_be_lowered(world, kind):
    assert "cannot be lowered" in world.cli("risk", "set", kind, "moderate", status=1)


def test_an_agent_may_list_but_not_change(world, claude):
    assert "git.push" in claude.cli("risk", "list")
    claude.cli("risk", "set", "git.push", "free", status=1)
    assert "Choose among" in world.cli("risk", "set", "push", "free", status=1)


def test_an_added_rule_stops_until_it_is_removed(world):
    world.cli("risk", "add", "deploy", "shipit now", "--why", "It ships.")
    assert "It ships." in world.cli("explain", "shipit now")
    assert "added.1" in world.cli("risk", "list")
    world.cli("risk", "remove", "added.1")
    assert level(world, "shipit now") == "free"
    world.cli("risk", "remove", "1", status=1)
    world.cli("risk", "add", "deploy", " ", status=1)


@pytest.mark.parametrize(
    ("pattern", "command"),
    [
        ("./scripts/ship.sh", "bash scripts/ship.sh"),
        ("pip3 download", "pip download a"),
        ("read vault/", "cat vault/a"),
    ],
)
def test_an_added_rule_matches_as_a_person_would_write_it(world, pattern, command):
    world.cli("risk", "add", "deploy", pattern)
    assert level(world, command) == "critical"


def test_a_tool_can_be_named_as_its_host_shows_it(world):
    world.cli("risk", "add", "deploy", "mcp__crm__sync_all")
    assert "mcp crm/sync_all" in world.cli("risk", "list")


def test_lowering_a_kind_lowers_the_line_that_waits(world, claude):
    claude.shell("git push origin main")
    world.cli("risk", "set", "git.push_protected", "moderate", "--project")
    assert [line["level"] for card in world.listing("cards") for line in card["lines"]] == ["moderate"]


def test_observing_lets_risky_calls_run_but_not_forbidden_ones(world, claude):
    world.cli("risk", "observe")
    assert [claude.shell(command).decision for command in ("git push", "carnet pause")] == ["neutral", "deny"]
    world.cli("risk", "observe", "off", "--project")
    assert claude.shell("git push").decision == "deny"
    with world.carnet.reading() as work:
        assert is_observing(work, "/elsewhere")


def test_a_repositorys_file_only_tightens(world):
    text = '[Levels]\ngit.push = "Critical"\n"git.force" = "free"\n[[rules]]\nkind = "deploy"\npattern = "shipit"\n'
    (world.project / ".carnet.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert [level(world, command) for command in ("git push", "git push -f", "shipit")] == ["critical"] * 3
    assert "raised by .carnet.toml" in world.cli("risk", "set", "git.push", "free", "--project")


def test_a_mistake_in_the_repositorys_file_is_named_and_voids_nothing_else(world):
    (world.project / ".carnet.toml").write_text('[levels]\n"git.push" = "critical"\npushes = "critical"\n')
    assert ".carnet.toml, line 3: Unknown kind pushes" in world.cli("risk", "list")
    assert level(world, "git push") == "critical"
    (world.project / ".carnet.toml").write_text("[levels\n")
    assert "line 1" in world.cli("explain", "ls")


def test_a_linked_worktree_counts_as_the_project(world):
    world.git("commit", "--allow-empty", "-m", "start")
    world.git("worktree", "add", "../linked")
    linked = world.user_home / "linked"
    assert [level(world, f"rm -rf {name}", cwd=linked) for name in ("dist", "src")] == ["free", "moderate"]
