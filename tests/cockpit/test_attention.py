"""Questions and chips in the thread, the pilot's pages and the digest."""

import pytest
from playwright.sync_api import expect

from carnet.core.events import Asked, DialogOpened, Listening
from tests.support.cockpit import assert_accessible
from tests.support.markup import text_in
from tests.support.waiting import wait_until

CACHE = Asked("Which cache should the API use?", ("Redis (recommended)", "Memcached"))


@pytest.fixture
def asking(claude):
    claude.prompt("Add a cache to the API")
    claude.send(DialogOpened("question", "picker", (CACHE,)))
    return claude


def test_a_question_is_text_and_a_stale_click_says_what_happened(client, claude):
    claude.prompt("Add a cache")
    claude.cli("ask", "<b>Which</b> cache?", "--option", '"><i>Redis', "--escalate")
    thread = client.get("/threads/1").text
    assert 'id="question-1"' in thread
    assert "<b>Which" not in thread
    assert "<i>Redis" not in thread
    claude.prompt("redis")
    assert "answered in chat" in client.post("/questions/1/answer", data={"text": "Other"}).json()["detail"]


def test_a_question_that_was_asked_and_answered_in_chat_shows_once(world, client, claude):
    claude.prompt("Add a cache")
    claude.stop("Which store should it use?\n\ncarnet: todo 1 · 1 open")
    world.clock.advance(minutes=11)
    claude.prompt("Redis")
    thread = text_in(client.get("/threads/1"), "timeline")
    assert (thread.count("Which store"), thread.count("Redis"), thread.count("answered in chat")) == (1, 1, 1)


def test_a_permission_prompt_is_shown_but_cannot_be_answered(client, claude):
    claude.send(DialogOpened("permission", "prompt", (Asked("Bash npm install"),)))
    thread = client.get("/threads/1").text
    assert "npm install" in thread
    assert "/questions/1/answer" not in thread
    assert client.post("/questions/1/answer", data={"text": "yes"}).status_code == 409


def test_chips_stand_under_the_last_answer_until_one_is_picked(world, client, claude):
    claude.prompt("Add a cache")
    claude.cli("suggest", "Show the diff")
    claude.stop("Done.\ncarnet: done 1 · 0 open")
    assert 'id="quick-replies"' in client.get("/threads/1").text
    assert client.post("/threads/1/quick-reply", data={"text": "Something else"}).status_code == 409
    client.post("/threads/1/quick-reply", data={"text": "Show the diff"})
    assert 'id="quick-replies"' not in client.get("/threads/1").text
    assert world.task(2).title == "Show the diff"


def test_the_hand_is_chosen_on_the_tasks_page(world, client, asking):
    assert "/tasks/1/hand" in client.get("/tasks/1").text
    client.post("/tasks/1/hand", data={"holder": "me"})
    assert "Always me" in world.cli("hand", 1)
    assert client.post("/tasks/9/hand", data={"holder": "me"}).status_code == 404


def test_the_digest_links_to_what_waits(client, asking):
    assert 'href="/threads/1#question-1"' in client.get("/digest").text


def test_removing_a_rule_can_be_undone(world, client):
    assert client.post("/pilot/rules/0", data={"words": "cache"}).status_code == 409
    client.post("/pilot/rules/0", data={"words": "cache", "answer": "Redis"})
    undo = client.post("/pilot/rules/1/remove").json()["undo"]
    assert client.get("/pilot/rules/1").status_code == 404
    client.post(undo["action"], data=undo["fields"])
    assert [rule["answer"] for rule in world.listing("pilot", "list")] == ["Redis"]


@pytest.mark.e2e
def test_an_answer_becomes_a_rule_whose_own_answer_is_overruled(page, asking):
    page.goto("/threads/1")
    assert_accessible(page)
    page.locator("#question-1").get_by_role("button", name="Redis (recommended)").click()
    expect(page.locator("#question-1")).to_contain_text("answered in the cockpit")
    assert asking.send(Listening("first", "picker")).answers == ("Redis (recommended)",)

    held = []  # The first words are typed before the page's script has come.
    page.route("**/pilot.js", lambda route: held.append(route), times=1)
    page.get_by_role("link", name="Make it a rule").click()
    expect(page.locator("#trial-1")).to_be_visible()
    words = page.get_by_label("When the question holds these words")
    words.fill("database")
    wait_until(lambda: page.title() and held, "the script was not asked for")[0].continue_()
    expect(page.locator("#trials")).to_contain_text("It matches no past question.")
    words.fill("cache")
    expect(page.locator("#trial-1")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Save the rule").click()
    page.get_by_role("button", name="I am away").click()
    expect(page.locator("#away")).to_be_visible()

    assert "The pilot answered" in asking.cli("ask", "And the cache of the workers?")
    page.get_by_role("button", name="I am back").click()
    answered = page.locator("#question-2")
    expect(answered).to_contain_text("rule “cache”")
    answered.get_by_text("Overrule").click()
    assert_accessible(page)
    answered.get_by_label("Your answer").fill("None at all")
    answered.get_by_role("button", name="Tell the agent").click()
    expect(answered).to_contain_text("you overruled")
    assert "None at all" in asking.prompt("continue").context
