import re

from carnet.cockpit.pages import inbox as inbox_page
from carnet.cockpit.pages.threads import TURNS_AT_FIRST
from carnet.core.events import Interrupted
from tests.support.markup import ids_in, text_in


def home(client):
    return client.get("/", follow_redirects=False).headers["location"]


def test_it_is_the_home_page_only_while_something_waits(client, claude):
    claude.prompt("Finish the header")
    assert home(client) == "/board"
    claude.shell("git push origin feature")
    assert home(client) == "/inbox"

    page = client.get("/inbox")
    assert 'href="/threads/1#card-1"' in page.text
    assert "Card C1 waits for 1 decision." in text_in(page, "needs_you")
    assert "git push origin feature Approve" in text_in(page, "needs_you")
    assert text_in(page, "badge") == "1 needs you · 0 done"


def test_a_critical_line_has_no_button_there(client, claude):
    claude.prompt("Finish the header")
    claude.shell("vercel deploy --prod")
    assert "Approve" not in text_in(client.get("/inbox"), "needs_you")


def test_the_badge_calls_only_when_the_person_is_not_at_the_terminal(world, client, claude):
    claude.prompt("Finish the header")
    claude.shell("git push origin feature")
    assert 'data-calling="0"' in client.get("/board").text
    world.clock.advance(minutes=20)
    assert 'data-calling="1"' in client.get("/board").text


def test_an_option_answers_its_question_once(client, claude):
    claude.prompt("Finish the header")
    claude.cli("ask", "Which colour?", "--option", "Blue", "--option", "Green", "--escalate")
    assert "Blue Green" in text_in(client.get("/inbox"), "needs_you")
    assert client.post("/questions/1/answer", data={"text": "Green"}).status_code == 200
    assert client.post("/questions/1/answer", data={"text": "Blue"}).status_code == 409
    assert "Nothing needs you" in text_in(client.get("/inbox"), "needs_you")


def test_a_dismissed_row_leaves_a_trace_and_can_come_back(world, client, claude):
    claude.prompt("Finish the header")
    claude.cli("block", 1, "--why", "needs the logo")
    (row,) = world.listing("inbox")

    undo = client.post("/inbox/dismiss", data={"row": row["id"]}).json()["undo"]
    assert "Finish the header you dismissed it" in text_in(client.get("/inbox/filed"))
    assert world.listing("inbox") == []
    client.post(undo["action"], data=undo["fields"])
    assert "Blocked: needs the logo" in text_in(client.get("/inbox"), "needs_you")


def test_each_row_opens_its_spot_however_long_the_thread_has_grown(world, client, claude):
    for text in ("Finish the header", "Renew the certificate"):
        claude.prompt(text)
    claude.shell("carnet approve C9")
    claude.stop("Half is done.\n\ncarnet: done 2, todo 1 · 1 open")
    for _ in range(TURNS_AT_FIRST + 1):
        world.clock.advance(minutes=1)
        claude.prompt("A job has ended", origin="machine")
        claude.send(Interrupted())
    claude.cli("block", 1, "--why", "needs the logo")
    assert "message-2" not in ids_in(client.get("/threads/1"), "timeline", "message")

    links = re.findall(r'class="title" href="(/threads/1[^"#]*)#([^"]+)"', client.get("/inbox").text)
    blocked, tampering, done = (text_in(client.get(path), anchor) for path, anchor in links)
    assert "needs the logo Unblock" in blocked
    assert "carnet approve" in tampering
    assert "Renew the certificate #2 finished" in done


def test_news_is_cut_and_what_needs_the_person_never_is(client, claude, monkeypatch):
    monkeypatch.setattr(inbox_page, "NEWS_AT_FIRST", 1)
    for text in ("Fix the header", "Fix the footer", "Renew the certificate", "Rotate the keys"):
        claude.prompt(text)
    claude.stop("Half is done.\n\ncarnet: done 1, done 2, blocked 3 (no access), blocked 4 (no access) · 2 open")

    def rows(path, section):
        return len(ids_in(client.get(path), section, "row"))

    assert (rows("/inbox", "needs_you"), rows("/inbox", "done"), rows("/inbox?whole=1", "done")) == (2, 1, 2)
