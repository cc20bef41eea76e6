import pytest

from carnet.app.runs.proposals import propose_launch
from carnet.core.events import Interrupted, Listening
from carnet.runs.launch import Launch
from carnet.sessions.work import Actor
from tests.support.markup import confirmation_in, ids_in, text_in

PUSH, COMMENT, DEPLOY = "git push origin feature", "gh pr comment 4 --body Thanks", "vercel deploy --prod"


@pytest.fixture
def card(claude):
    """C1, whose lines are two moderate ones and a critical one."""
    claude.prompt("Finish the header")
    for command in (PUSH, COMMENT, DEPLOY):
        claude.shell(command)
    claude.stop("Card C1 waits.\n\ncarnet: todo 1 · 1 open")


def thread(client):
    return client.get("/threads/1")


def states(client):
    return [line["state"] for line in client.get("/api/cards/1").json()["lines"]]


def test_the_card_stands_under_its_turn_and_becomes_its_receipt_in_place(client, claude, card):
    claude.prompt("Now the footer")
    claude.stop("Done with it.\n\ncarnet: todo 2 · 2 open")
    order = ["message-1", "turn-1", "card-1", "message-2", "turn-2"]
    assert ids_in(thread(client), "timeline", "message", "turn", "card") == order
    assert text_in(thread(client), "pill") == "1 waiting"

    client.post("/lines/approve", data={"line": 1})
    assert "1 of 3 decided" in text_in(thread(client), "card-1")
    client.post("/lines/refuse", data={"line": [2, 3], "reason": "not today"})
    assert claude.shell(PUSH).decision == "allow"

    page = thread(client)
    assert ids_in(page, "timeline", "message", "turn", "card", "use") == order
    assert "approved by you, clicked; used" in text_in(page, "line-1")
    assert "refused by you, clicked: not today" in text_in(page, "line-2")
    assert page.text.count("<s>") == 2 and not text_in(page, "pill")
    assert "not today" in claude.shell(COMMENT).reason


def test_approving_all_leaves_a_line_that_was_not_on_screen(client, claude):
    claude.prompt("Finish the header")
    claude.shell(PUSH)
    claude.shell(COMMENT)
    assert "Approve all (2)" in text_in(thread(client), "card-1")
    assert text_in(thread(client), "card-1").count("Thanks") == 1
    claude.shell("git push origin other")
    client.post("/lines/approve", data={"line": [1, 2]})
    assert states(client) == ["approved", "approved", "pending"]


def test_a_critical_line_takes_two_steps(client, claude, card):
    assert client.post("/lines/approve", data={"line": [1, 3]}).status_code == 409
    assert client.post("/lines/approve", data={"line": 3, "confirmation": "yes"}).status_code == 409
    first = client.post("/lines/approve", data={"line": 3})
    assert DEPLOY in first.json()["dialog"]
    assert states(client) == ["pending"] * 3

    client.post("/lines/approve", data={"line": 3, "confirmation": confirmation_in(first)})
    assert claude.shell(DEPLOY).decision == "allow"


def test_a_confirmation_is_for_one_line_one_use_and_a_few_minutes(world, client, claude, card):
    claude.shell("npm publish")
    confirmation = confirmation_in(client.post("/lines/approve", data={"line": 3}))
    assert client.post("/lines/approve", data={"line": 4, "confirmation": confirmation}).status_code == 409
    assert client.post("/lines/approve", data={"line": 3, "confirmation": confirmation}).status_code == 200
    world.cli("refuse", "C1.3")
    again = {"line": 3, "seen": "refused", "confirmation": confirmation}
    assert "start again" in client.post("/lines/approve", data=again).json()["detail"]

    late = confirmation_in(client.post("/lines/approve", data={"line": 4}))
    world.clock.advance(minutes=6)
    assert client.post("/lines/approve", data={"line": 4, "confirmation": late}).status_code == 409


def test_a_stale_click_says_what_happened_instead(world, client, card):
    world.cli("refuse", "C1.1", "--why", "wrong branch")
    world.cli("approve", "C1.2")
    assert "in your terminal: wrong branch" in client.post("/lines/approve", data={"line": 1}).json()["detail"]
    assert "approved by you" in client.post("/lines/refuse", data={"line": [3, 2]}).json()["detail"]
    assert states(client) == ["refused", "approved", "pending"]
    world.clock.advance(days=2)
    assert "expired" in client.post("/lines/approve", data={"line": 3}).json()["detail"]


def test_the_person_can_change_their_mind_from_a_receipt(client, claude, card):
    client.post("/lines/refuse", data={"line": 1})
    client.post("/lines/approve", data={"line": 2})
    client.post("/lines/approve", data={"line": 1, "seen": "refused"})
    client.post("/lines/2/take-back")
    assert [claude.shell(command).decision for command in (PUSH, COMMENT)] == ["allow", "deny"]


def test_the_composer_settles_a_card_or_makes_a_task_and_wakes_the_agent(world, client, claude, card):
    assert "cannot be woken" in text_in(thread(client), "reach")
    assert claude.send(Listening("one")).decision == "wait"
    assert "this wakes it" in text_in(thread(client), "reach")

    sent = client.post("/threads/1/messages", data={"text": "yes"})
    assert sent.json()["message"] == "Still waiting for your click: C1.3."
    assert states(client) == ["approved", "approved", "pending"]
    client.post("/threads/1/messages", data={"text": "Add a dark theme\r\nto the header"})
    assert world.task(2).text == "Add a dark theme\nto the header"
    assert "not read yet" in text_in(thread(client), "message-3")

    woken = claude.send(Listening("one"))
    assert woken.decision == "wake"
    claude.prompt(woken.reason, origin="machine")
    assert "not read yet" not in text_in(thread(client), "message-3")
    assert text_in(thread(client), "timeline").count("Add a dark theme") == 1
    assert client.post("/threads/1/messages", data={"text": " "}).status_code == 409


def test_a_card_that_keeps_coming_back_offers_to_stop_asking(world, client, claude):
    claude.prompt("Work on the header")
    for number in (1, 2, 3):
        claude.shell(PUSH)
        assert "Stop asking" not in text_in(thread(client))
        client.post("/lines/approve", data={"line": number})
        claude.shell(PUSH)
    claude.shell(PUSH)
    assert "Stop asking" in text_in(thread(client), "line-4")

    client.post("/lines/4/stop-asking", data={"days": 7})
    assert [claude.shell(PUSH).decision for _ in range(2)] == ["allow", "neutral"]
    assert "green light G1" in text_in(thread(client), "use-5")


def test_stop_asking_is_not_a_way_round_a_critical_line(world, client, card):
    assert client.post("/lines/3/stop-asking", data={"days": 7}).status_code == 409
    assert world.listing("lights") == []


@pytest.mark.parametrize(
    ("path", "stamp"), [("/lines/approve", "Confirmed approved by you"), ("/lines/refuse", "To change refused by you")]
)
def test_a_plan_has_two_buttons_and_then_a_stamp(client, claude, path, stamp):
    claude.prompt("Rework the header")
    claude.cli("propose", "1. Split it\n2. Test it")
    assert "Split it Test it Confirm Change" in text_in(thread(client), "card-1")
    client.post(path, data={"line": 1, "reason": "Test first"})
    assert stamp in text_in(thread(client), "card-1")


def test_the_box_of_a_launch_card_takes_two_steps_and_covers_only_what_was_read(world, client, claude):
    claude.prompt("Have the header and the footer redone")

    def propose(request):
        with world.carnet.writing(Actor("agent", "terminal", claude.session.id)) as work:
            propose_launch(work, request, Launch(str(world.project), "opencode"), "Two parts, one agent each.")

    propose("Redo the header")
    assert "Two parts, one agent each." in text_in(thread(client), "card-1")
    early = confirmation_in(client.post("/lines/launch", data={"line": 1, "grant": "on"}))
    propose("Redo the footer")

    assert client.post("/lines/launch", data={"line": 1, "grant": "on", "confirmation": early}).status_code == 409
    both = {"line": [1, 2], "grant": "on"}
    assert client.post("/lines/launch", data=both | {"confirmation": early}).status_code == 409
    assert world.listing("lights") == []
    client.post("/lines/launch", data=both | {"confirmation": confirmation_in(client.post("/lines/launch", data=both))})
    assert states(client) == ["used", "used"]
    assert {light["task"] for light in world.listing("lights")} == {1, 2, 3}


def test_a_long_thread_is_cut_but_never_before_what_waits(client, claude, card):
    for number in range(4):
        claude.prompt(f"Request {number}")
        claude.send(Interrupted())
    assert "card-1" in ids_in(client.get("/threads/1?turns=2"), "timeline", "card")
    client.post("/lines/refuse", data={"line": [1, 2, 3]})

    short = client.get("/threads/1?turns=2")
    assert ids_in(short, "timeline", "message", "card") == ["message-4", "message-5"]
    assert "Show earlier turns" in text_in(short) and "You interrupted this turn" in text_in(short)


def test_whatever_was_written_stays_text(client, claude):
    trap = "<img src=x onerror=alert(1)>"
    claude.prompt(f"Fix {trap}")
    claude.shell(f"gh pr comment 4 --body '{trap}\u202e'")
    claude.stop(
        f"C1 {trap} [a](javascript:alert(1)) ![b](https://example.com/b.png)\n\ncarnet: blocked 1 ({trap}) · 1 open"
    )

    for path in ("/board", "/tasks/1", "/threads", "/threads/1", "/inbox"):
        page = client.get(path).text
        assert "&lt;img src=x" in page and "<img src=x" not in page, path
        assert 'href="javascript' not in page and 'src="https' not in page and "\u202e" not in page, path


def test_a_hosts_notification_is_folded_and_names_no_thread(client, claude):
    claude.prompt("<task-notification>The build ended</task-notification>", origin="machine")
    assert '<details class="notification" id="message-1">' in thread(client).text
    assert "New session" in text_in(client.get("/threads"))


def test_the_list_puts_live_threads_first(world, client, claude, card):
    world.clock.advance(days=2)
    world.agent("opencode").prompt("Write the changelog")
    page = client.get("/threads")
    assert "Write the changelog opencode, working" in text_in(page, "live")
    assert "Finish the header Claude Code, ended" in text_in(page, "earlier")
