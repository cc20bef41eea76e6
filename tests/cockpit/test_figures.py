import pytest

from carnet.app.attention import notifying
from tests.support.cockpit import assert_accessible
from tests.support.waiting import wait_until

# Headless Chromium shows no notification, so the page's calls are recorded instead.
RECORDER = """
window.shown = [];
window.Notification = class { static permission = "granted"; constructor(title) { shown.push(title); } };
document.hasFocus = () => false;
"""


@pytest.mark.parametrize(
    ("query", "status"),
    [({}, 200), ({"since": "2020-01-01"}, 200), ({"since": "soon"}, 409), ({"since": "2030-01-01"}, 409)],
)
def test_the_page_takes_any_period(client, claude, query, status):
    claude.shell("git push origin feature")
    response = client.get("/figures", params=query)
    assert response.status_code == status
    assert (": 1 + 0 / " in response.text) == (status == 200)


def test_notifications_are_set_from_the_settings_page(world, client):
    client.post("/notifications/scope", data={"scope": "nothing", "host": "codex"})
    client.post("/notifications/addresses", data={"address": "json://127.0.0.1:9/s3cret"})
    assert world.carnet.settings().notify_hosts == {"codex": "nothing"}
    shown = client.get("/settings").text
    assert "json://" in shown and "s3cret" not in shown


@pytest.mark.e2e
def test_the_browser_shows_a_notification_once(world, claude, page):
    world.cli("config", "mode", "cards")
    page.add_init_script(RECORDER)
    page.goto("/figures")
    claude.shell("git push origin feature")
    notifying.tick(world.carnet)
    [title] = wait_until(lambda: page.evaluate("shown"), "the notification is shown")
    assert "Push feature to origin" in title
    page.reload()
    assert_accessible(page)
    assert page.evaluate("shown") == []
