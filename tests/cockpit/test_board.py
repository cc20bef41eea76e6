import pytest

from carnet.cockpit.pages import board
from carnet.core.events import SessionEnded
from tests.support.markup import confirmation_in, ids_in, text_in


def column(client, state, **filters):
    tiles = ids_in(client.get("/board", params=filters), f"column-{state}", "task")
    return [int(name.removeprefix("task-")) for name in tiles]


def tile(client, task_id):
    return text_in(client.get("/board"), f"task-{task_id}")


def undo(client, response):
    action = response.json()["undo"]
    return client.post(action["action"], data=action["fields"])


@pytest.fixture
def day(world, claude):
    for text in ("Fix the header", "Urgent: the café page is down", "Renew the certificate", "Tidy the styles"):
        claude.prompt(text)
    claude.cli("block", 3, "--why", "needs the DNS password")
    claude.cli("todo", 4)


def test_columns_are_sorted_by_priority_and_tiles_say_how_things_stand(world, client, day):
    world.clock.advance(hours=2)
    assert (column(client, "todo"), column(client, "blocked")) == ([2, 1, 4], [3])
    assert "needs the DNS password" in tile(client, 3)
    assert all(words in tile(client, 1) for words in ("not filed yet", "Claude Code (working)", "project", "2 h"))
    assert "not filed yet" not in tile(client, 4)


def test_a_priority_is_locked_and_seen_once_the_agent_is_told(world, client, claude, day):
    client.post("/tasks/4/priority", data={"priority": 1})
    assert column(client, "todo") == [2, 4, 1]
    assert "locked not seen" in tile(client, 4)
    assert "#4" in claude.prompt("ok").context
    assert "locked seen" in tile(client, 4)
    client.post("/tasks/4/unlock")
    assert "locked" not in tile(client, 4)


def test_a_tile_that_was_drawn_before_follows_the_clock_and_the_language(world, client, day):
    assert "just now" in tile(client, 1)
    world.clock.advance(hours=2)
    assert "not filed yet" in tile(client, 1) and "2 h" in tile(client, 1)
    world.cli("config", "language", "fr")
    assert "pas encore classée" in tile(client, 1)


def test_filters(world, client, claude, day):
    other = world.user_home / "other"
    other.mkdir()
    gone = world.agent("opencode", cwd=str(other))
    gone.prompt("Fix the footer")
    gone.send(SessionEnded())

    assert column(client, "todo", q="CAFE") == column(client, "todo", only="urgent") == [2]
    assert column(client, "todo", q="fix the") == [1, 5]
    assert column(client, "todo", project=other) == column(client, "todo", host="opencode") == [5]
    assert column(client, "todo", only="forgotten") == [5]
    assert "its session ended" in tile(client, 5) and "(ended)" in tile(client, 5)
    assert "No task matches" in text_in(client.get("/board?q=%25%27"))


def test_done_is_folded_then_paged(world, client):
    for number in range(25):
        client.post("/tasks", data={"text": f"Chore {number}", "project": world.project})
    client.post("/tasks/move", data={"task": list(range(1, 26)), "to": "done"})

    assert column(client, "done") == [25, 24, 23]
    assert "Show all 25" in text_in(client.get("/board"), "column-done")
    assert (len(column(client, "done", done=1)), column(client, "done", done=2)) == (20, [5, 4, 3, 2, 1])


def test_a_long_column_is_cut_after_its_most_urgent_tasks(client, day, monkeypatch):
    monkeypatch.setattr(board, "MOST_PER_COLUMN", 2)
    assert (column(client, "todo"), column(client, "todo", whole=1)) == ([2, 1], [2, 1, 4])
    assert "Show all 3" in text_in(client.get("/board"), "column-todo")


def test_a_bulk_dismissal_is_undone_as_one(world, client, day):
    dismissed = client.post("/tasks/move", data={"task": [1, 3], "to": "dropped"})
    assert [world.task(number).resolution for number in (1, 3)] == ["dropped", "dropped"]
    undo(client, dismissed)
    assert (world.task(1).state, world.task(3).state, world.task(3).why) == ("new", "blocked", "needs the DNS password")


def test_undo_never_takes_back_another_change(world, client, claude, day):
    assert client.post("/tasks/move", data={"task": 4, "to": "todo"}).json()["undo"] is None
    moved = client.post("/tasks/move", data={"task": 2, "to": "todo"})
    claude.cli("start", 2)
    assert "changed again" in undo(client, moved).json()["detail"]
    assert world.task(2).state == "doing"


def test_adding_needs_words_and_a_real_project(world, client):
    assert client.post("/tasks", data={"text": " ", "project": world.project}).status_code == 409
    assert "full path" in client.post("/tasks", data={"text": "Sweep", "project": "nowhere"}).json()["detail"]
    client.post("/tasks", data={"text": "Sweep", "project": "~/project", "priority": ""})
    client.post("/tasks", data={"text": "Mop", "project": world.project, "priority": 2})
    listed = [(task["title"], task["priority"], task["locked"]) for task in world.listing("list")]
    assert listed == [("Mop", 2, True), ("Sweep", 3, False)]


def test_the_task_page_keeps_the_original_words_evidence_and_history(world, client, claude, day):
    other = world.agent("opencode")
    other.prompt("ok")
    claude.cli("note", 1, "commit 1a2b3c")
    client.post("/tasks/1/edit", data={"title": "Header", "text": "Make the header sticky"})
    client.post("/tasks/1/assign", data={"session": other.session.id})
    client.post("/tasks/move", data={"task": 1, "to": "later", "why": "after the release"})

    page = client.get("/tasks/1")
    assert "Fix the header" in text_in(page, "words") and "Make the header sticky" in text_in(page, "words")
    assert "commit 1a2b3c" in text_in(page, "evidence")
    assert "you later: after the release" in text_in(page, "history")
    assert (world.task(1).title, world.task(1).host) == ("Header", "opencode")
    client.post("/tasks/1/assign", data={"session": ""})
    assert world.task(1).session_id is None


def test_deleting_and_granting_take_two_steps(world, client, day):
    assert "dialog" in client.post("/tasks/1/delete").json() and world.task(1)
    assert client.post("/tasks/1/delete", data={"sure": "yes"}).json()["location"] == "/board"
    assert client.get("/tasks/1").status_code == 404

    confirmation = confirmation_in(client.post("/tasks/2/grant"))
    assert client.post("/tasks/4/grant", data={"confirmation": confirmation}).status_code == 409
    assert world.listing("lights") == []
    client.post("/tasks/2/grant", data={"confirmation": confirmation})
    assert [(light["kind"], light["task"]) for light in world.listing("lights")] == [("pr.merge", 2), ("deploy", 2)]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        (f"/tasks/{10**30}", 404),
        (f"/threads/{10**30}", 404),
        ("/tasks/abc", 422),
        (f"/board?done={10**30}", 422),
        ("/board?q=%00&project=%00&host=%ff", 200),
        ("/threads?page=0", 422),
        ("/static/%00", 404),
    ],
)
def test_odd_addresses_get_a_plain_answer(client, path, status):
    assert client.get(path).status_code == status
