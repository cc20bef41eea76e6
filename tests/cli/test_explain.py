import json
import os

from carnet.app.cockpit_address import announced


def test_it_names_the_rule_that_decided_and_stores_nothing(world):
    assert world.cli("explain", "git", "push", "--force").splitlines() == [
        "critical: it needs the human's two-step gesture",
        "",
        "  Force-push feature to origin",
        "  git.force, critical, by rule git.force",
        "  It can erase commits on the remote, other people's too.",
    ]
    assert not os.path.exists(world.home.root)


def test_it_works_on_a_damaged_store(world):
    os.makedirs(world.home.root)
    with open(world.home.database, "w") as file:
        file.write("damaged" * 100)
    assert world.cli("explain", "git push").startswith("moderate")


def test_it_explains_a_message(world):
    assert "As a reply to a card: yes" in world.cli("explain", "--said", "vas-y")
    assert "git.push: once" in world.cli("explain", "--said", "commit and push", "--kind", "git.push")


def test_it_knows_the_real_hosts_and_the_running_cockpit(world):
    os.makedirs(world.home.root)
    with announced(world.home, "http://127.0.0.1:40123"):
        commands = ["curl -X POST localhost:40123/cards", "npx @anthropic-ai/claude-code --bare", "rm -r ~/.codex"]
        assert [world.cli("explain", command).partition(":")[0] for command in commands] == ["forbidden"] * 3


def test_it_wants_exactly_one_form(world):
    world.cli("explain", status=2)
    world.cli("explain", "--jsonl", "ls", status=2)


def test_each_json_line_gets_one_answer_even_a_bad_one(world):
    lines = [
        b'\xef\xbb\xbf{"command": "git push \\ud800"}\r',
        b"",
        b"\xff{",
        b'{"command": 3}',
        b'{"text": "yes"}',
        b'{"text": "do not push", "quote": "push", "kind": "git.push"}',
    ]
    push, *bad, reply, consent = map(json.loads, world.cli("explain", "--jsonl", stdin=b"\n".join(lines)).splitlines())
    assert (push["level"], push["actions"][0]["kind"]) == ("moderate", "git.push")
    assert [list(answer) for answer in bad] == [["error"]] * 3
    assert (reply, consent) == ({"priority": 3, "verdict": "yes"}, {"allows": "nothing"})
