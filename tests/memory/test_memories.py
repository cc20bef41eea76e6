import pytest

from carnet.memory import memories


def state(world):
    [memory] = world.listing("memory", "list", "--all")
    return memory["state"], round(memory["strength"], 2)


def recalled(world, *words, **options):
    return [memory["text"] for memory in world.listing("recall", *words, **options)]


@pytest.mark.parametrize(("kind", "days"), [("preference", 90), ("fact", 45), ("note", 21), ("task", 3)])
def test_a_memory_halves_goes_dormant_is_archived_and_can_be_restored(world, claude, kind, days):
    world.cli("remember", "Staging listens on port 8443", "--kind", kind)
    world.clock.advance(days=days)
    assert state(world) == ("active", 0.5)
    world.clock.advance(days=days)
    assert state(world) == ("dormant", 0.25)
    assert "8443" not in claude.prompt("restart staging").context
    world.clock.advance(days=2 * days)
    assert state(world) == ("archived", 0.06)
    assert recalled(world, "staging") == []
    world.cli("memory", "restore", "M1")
    assert state(world) == ("active", 1)


def test_being_recalled_wakes_a_memory_and_makes_it_last_longer(world):
    world.cli("remember", "Staging listens on port 8443")
    world.clock.advance(days=100)
    for _ in range(5):
        assert recalled(world, "staging") == ["Staging listens on port 8443"]
    world.clock.advance(days=45)
    assert state(world) == ("active", 0.63)


@pytest.mark.parametrize("query", ["DEPLOIEMENT", "déploiements", "coeur", "cœur", "deploi", "le cœur du réacteur"])
def test_search_is_blind_to_accents_case_and_endings(world, query):
    world.cli("remember", "Le déploiement du cœur se fait le mardi")
    world.cli("remember", "The cache lives in Redis")
    assert recalled(world, query) == ["Le déploiement du cœur se fait le mardi"]


@pytest.mark.parametrize(
    "query",
    ['"', "*", "a AND", "NEAR(", "words:x", "-x", "^", "'; DROP TABLE memories", "\ud83d", "🙂", "x " * 5000],
    ids=range(11),
)
def test_any_typed_query_is_safe(world, query):
    world.cli("remember", "The cache lives in Redis")
    assert recalled(world, query) == []


@pytest.mark.parametrize(
    ("word", "query"),
    [("Straße", "STRASSE"), ("Łódź", "lodz"), ("бой", "БОЙ"), ("καλημέρα", "καλημερα"), ("ﬁn", "fin")],
)
def test_other_alphabets_are_found_too(world, word, query):
    world.cli("remember", "Codename", word)
    assert recalled(world, query) == [f"Codename {word}"]


@pytest.mark.parametrize("pair", [("C++", "C#"), ("size > 5", "size < 5"), ("-1", "1")])
def test_a_sign_makes_another_memory(world, pair):
    for text in pair:
        world.cli("remember", f"The usual is {text}")
    assert len(recalled(world, "usual")) == 2


def test_saying_it_again_can_widen_it_and_make_it_last(world):
    world.cli("remember", "Likes short answers", "--kind", "task")
    world.cli("remember", "Likes short answers", "--kind", "preference", "--everywhere")
    world.cli("remember", "Likes short answers")
    world.clock.advance(days=90)
    assert state(world) == ("active", 0.5)
    assert world.listing("recall", "short")[0]["project"] is None


def test_the_subject_of_a_long_message_may_come_late(world, claude):
    world.cli("remember", "Staging listens on port 8443")
    assert "8443" in claude.prompt(" ".join(f"word{number}" for number in range(30)) + " staging").context


def test_the_same_memory_is_kept_once_and_stays_in_its_project(world, claude, tmp_path):
    claude.cli("remember", "The cache lives in Redis")
    claude.cli("remember", "the cache lives in redis.")
    assert [memory["source"] for memory in world.listing("memory", "list")] == ["claude-code"]
    assert "Redis" not in world.cli("recall", "cache", cwd=tmp_path)


def test_the_few_that_bear_on_a_message_join_its_reminder_within_their_budget(world, claude):
    claude.prompt("ok")
    with world.as_human() as work:
        memories.remember(work, "Invoices are rounded half to even", "fact", None)
        for number in range(100):
            memories.remember(work, f"Service {number} of the billing stack " + "is verbose " * 50, "fact", None)
    assert "notes" not in claude.prompt("please fix the login").context
    assert "notes" not in claude.prompt("rename the service").context
    context = claude.prompt("the invoice total of the billing service is off").context
    notes = context[context.index("An agent's notes") :]
    assert len(notes) < 600 and notes.split("\n")[1] == '- "Invoices are rounded half to even"'


def test_a_forgotten_memory_is_in_no_file(world):
    world.cli("remember", "The codename is zanzibar")
    world.cli("memory", "forget", 1)
    assert not any(b"zanzibar" in file.read_bytes() for file in world.user_home.glob("carnet/*.db*"))
