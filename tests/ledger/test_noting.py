import pytest

from carnet.core.events import Sighting
from carnet.store.messages import Messages


def stored_messages(world, agent):
    with world.carnet.reading() as work:
        return Messages(work.db).since(agent.session.id, 0)


def test_a_message_becomes_a_new_task_with_its_full_words(world, claude):
    words = "urgent: fix the login page\nit has been failing since this morning"
    claude.prompt(words)
    [task] = world.listing("list")
    assert task | {"created_at": 0, "updated_at": 0} == {
        "id": 1,
        "title": task["title"],
        "text": words,
        "state": "new",
        "resolution": None,
        "priority": 1,
        "locked": False,
        "host": "claude-code",
        "session": claude.source.session,
        "project": str(world.project),
        "why": None,
        "flag": None,
        "merged_into": None,
        "created_at": 0,
        "updated_at": 0,
    }
    assert "login page" in task["title"]


@pytest.mark.parametrize(
    "text", ["<div>x</div> fix it", "[error] boom", '{"a": 1}', "/etc/hosts is wrong", "# Plan", "- one", "\n\nhelp"]
)
def test_no_first_character_makes_a_paste_technical(world, claude, text):
    claude.prompt(text)
    assert [task["text"] for task in world.listing("list")] == [text]


@pytest.mark.parametrize("text", ["ok", "merci", "continue"])
def test_an_acknowledgement_is_stored_and_makes_no_task(world, claude, text):
    claude.prompt(text)
    assert world.listing("list") == []
    assert [message.text for message in stored_messages(world, claude)] == [text]


def test_accepting_an_offer_makes_the_offer_the_task_once(world, claude):
    claude.prompt("rename the module")
    claude.stop("Renamed. Shall I also update the docs?\ncarnet: done 1 · 0 open")
    claude.prompt("ok")
    claude.prompt("ok")
    assert [task["title"].lower() for task in world.listing("list")] == ["update the docs"]


def test_declining_an_offer_makes_no_task(world, claude):
    claude.prompt("rename the module")
    claude.stop("Renamed. Shall I also update the docs?\ncarnet: done 1 · 0 open")
    claude.prompt("no")
    assert world.listing("list") == []


def test_the_same_words_twice_are_two_messages_and_one_event_twice_is_one(world, claude):
    for key in ("a", "b", "b"):
        claude.prompt("add a test", key=key)
    assert len(world.listing("list")) == 2


def test_a_machines_prompt_makes_no_task(world, claude):
    claude.prompt("the background job finished", "machine")
    assert world.listing("list") == []


@pytest.mark.parametrize(
    "sighting", [Sighting("check the build", "machine"), Sighting("check the build", "human", recalled=True)]
)
def test_a_task_is_withdrawn_when_its_message_was_not_sent_by_a_person_and_can_be_restored(world, claude, sighting):
    claude.prompt("check the build", "unverified")
    claude.send(sighting)
    assert world.listing("list") == []
    assert world.task(1).flag == "withdrawn"
    world.cli("reopen", 1)
    assert [(task["id"], task["state"], task["flag"]) for task in world.listing("list")] == [(1, "todo", None)]


def test_one_transcript_row_vouches_for_one_message(world, claude):
    claude.prompt("yes", "unverified")
    claude.prompt("yes", "unverified")
    claude.send(Sighting("yes", "human"))
    assert [message.origin for message in stored_messages(world, claude)] == ["human", "unverified"]


def test_a_key_never_reaches_the_disk(world, claude):
    key = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"
    claude.prompt(f"use {key} for the API")
    claude.stop(f"I used {key}.\ncarnet: blocked 1 ({key} is expired) · 1 open")
    world.cli("note", 1, key)
    assert "for the API" in world.task(1).text
    for file in world.user_home.glob("carnet/*.db*"):
        assert key.encode() not in file.read_bytes()


def test_a_script_gets_no_task_reminder_or_stop_check_unless_it_asks(world):
    script = world.agent(headless=True)
    assert script.prompt("summarise the diff", "headless").context == ""
    assert script.stop("A summary.").decision == "neutral"
    assert world.listing("list") == []
    assert len(stored_messages(world, script)) == 1
    script.environ["CARNET_LEDGER"] = "on"
    assert "#1" in script.prompt("summarise the diff", "headless").context
    assert script.stop("Another summary.").decision == "block"


def test_splitting_keeps_the_priority_and_the_lock(world, claude):
    claude.prompt("fix a, fix b and fix c")
    world.cli("priority", 1, 2)
    claude.cli("split", 1, "Fix a", "Fix b", "Fix c")
    found = [(task["title"], task["priority"], task["locked"], task["state"]) for task in world.listing("list")]
    assert found == [(f"Fix {part}", 2, True, "new") for part in "abc"]


def test_a_pause_covers_one_project_shows_each_turn_and_expires(world, claude, tmp_path):
    elsewhere = world.agent(cwd=str(tmp_path))
    world.cli("pause", "--for", "30m")
    for _ in range(2):
        assert "paused" in claude.prompt("write the docs").notice
        assert claude.stop("Written.").decision == "neutral"
    assert elsewhere.prompt("write the tests").notice == ""
    world.clock.advance(minutes=31)
    claude.prompt("write the changelog")
    assert [task["text"] for task in world.listing("list", "--all")] == ["write the tests", "write the changelog"]


def test_resume_ends_a_pause_of_every_project(world, claude):
    world.cli("pause", "--all")
    world.cli("resume")
    claude.prompt("write the docs")
    assert len(world.listing("list")) == 1


def test_the_same_words_under_the_id_of_an_answered_turn_are_a_new_message(world, claude):
    for expected in (1, 2):
        for _delivery in range(2):
            claude.prompt("run the tests", key="turn-1:same", turn_key="turn-1")
        assert [task["id"] for task in world.listing("list")] == [expected]
        claude.stop(f"carnet: done {expected} · 0 open")
