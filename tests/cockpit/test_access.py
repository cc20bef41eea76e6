import re
from pathlib import Path

import pytest
from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.testclient import TestClient

from carnet.cockpit import guard
from carnet.cockpit.extension import extensions
from carnet.store.tasks import Tasks
from tests.support.cockpit import AS_SCRIPT, sign_in_link


def routes():
    for extension in extensions():
        for prefix, router in (("", extension.router), ("/api", extension.api)):
            for route in router.routes if router else ():
                yield min(route.methods), prefix + re.sub(r"\{[^}]+\}", "1", route.path)


def test_every_route_needs_the_sign_in(stranger):
    unsigned = tuple(prefix for extension in extensions() for prefix in extension.unsigned)
    others = [("GET", path) for path in ("/api/openapi.json", "/static/js/main.js", "/docs", "/nowhere")]
    guarded = [(method, path) for method, path in [*routes(), *others] if not path.startswith(unsigned)]

    assert len(guarded) > 50
    assert {stranger.request(method, path, follow_redirects=False).status_code for method, path in guarded} == {401}
    assert "carnet open" in stranger.get("/board").text


def test_an_open_file_opens_no_other(stranger):
    assert stranger.get("/static/css/base.css").status_code == 200
    assert stranger.get("/static/css/base.css/%2e%2e/board.css").status_code == 401


def test_a_link_is_exchanged_once_for_a_cookie(world, app, stranger):
    link = sign_in_link(world.carnet)
    first = stranger.get(link, follow_redirects=False)

    cookie = first.headers["set-cookie"].lower()
    assert "httponly" in cookie and "samesite=lax" in cookie and "secure" not in cookie
    assert stranger.get("/board").status_code == 200
    assert stranger.get(link, follow_redirects=False).status_code == 303, "its owner may click it again"
    assert TestClient(app, base_url="http://localhost").get(link).status_code == 401
    stored = b"".join(path.read_bytes() for path in Path(world.home.root).glob("carnet.db*"))
    assert link.rpartition("=")[2].encode() not in stored
    assert next(iter(first.cookies.values())).encode() not in stored


def test_links_and_cookies_expire(world, client, stranger):
    link = sign_in_link(world.carnet)
    world.clock.advance(minutes=61)
    assert stranger.get(link).status_code == 401
    assert client.get("/board").status_code == 200
    world.clock.advance(days=30)
    assert client.get("/board").status_code == 401


def test_one_kind_of_key_is_no_other(world, stranger):
    key = sign_in_link(world.carnet).rpartition("=")[2]
    token = world.cli("token", "add", "script").strip()

    assert stranger.get("/api/tasks", headers={"authorization": f"Bearer {key}"}).status_code == 401
    assert stranger.get(f"/sign-in?key={token}").status_code == 401
    assert stranger.get("/board", headers={"authorization": f"Bearer {token}"}).status_code == 401


def test_signing_out_ends_every_browser(world, client, stranger):
    stranger.get(sign_in_link(world.carnet))
    client.post("/sign-out")
    assert [one.get("/board").status_code for one in (client, stranger)] == [401, 401]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "rebound.example"}, 400),
        ({"host": "localhost.rebound.example"}, 400),
        ({"host": "[broken"}, 400),
        ({"origin": "https://other.example"}, 403),
        ({"origin": "http://localhost:3000"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "same-site"}, 403),
        ({"origin": "http://localhost"}, 200),
        ({"host": "[::1]:8377", "origin": "http://[::1]:8377"}, 200),
    ],
)
def test_host_and_origin_are_checked(world, client, headers, status):
    response = client.post("/tasks", data={"text": "Water the plants", "project": world.project}, headers=headers)
    assert response.status_code == status
    assert len(world.listing("list")) == (status == 200)


def test_behind_a_tls_proxy(world, app):
    world.cli("config", "public_url", "https://carnet.example")
    link = world.cli("open", "--public").strip()
    proxy = TestClient(app, base_url="http://127.0.0.1", headers={"host": "carnet.example"})

    signed = proxy.get(link.removeprefix("https://carnet.example"), follow_redirects=False)
    assert "secure" in signed.headers["set-cookie"].lower()
    # Some proxies pass the Host that they connect to.
    headers = {"host": "127.0.0.1", "cookie": signed.headers["set-cookie"].partition(";")[0], **AS_SCRIPT}
    for origin, status in (("https://carnet.example", 200), ("https://carnet.ex", 403), ("http://carnet.example", 403)):
        assert proxy.post("/settings/preferences", headers=headers | {"origin": origin}).status_code == status


def test_a_body_is_limited_even_when_it_announces_no_length(client):
    assert client.post("/tasks", data={"text": "x" * guard.LARGEST_BODY}).status_code == 413
    assert client.post("/tasks", content=iter([b"x" * guard.LARGEST_BODY, b"x"])).status_code == 413


def test_pages_and_refusals_carry_a_strict_policy(client, stranger):
    for response in (client.get("/board"), stranger.get("/board")):
        policy = response.headers["content-security-policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        assert response.headers["cache-control"] == "no-store"


def test_it_works_mounted_under_a_prefix(world, app, claude):
    claude.prompt("Fix the header")
    outer = TestClient(Starlette(routes=[Mount("/tools/carnet", app)]), base_url="http://localhost")

    board = outer.get(sign_in_link(world.carnet, "/tools/carnet"))
    assert board.url.path == "/tools/carnet/board"
    assert "Path=/tools/carnet" in board.history[0].headers["set-cookie"]
    for path in ("/board", "/tasks/1", "/threads", "/threads/1", "/inbox", "/settings"):
        targets = re.findall(r'(?:href|src|action)="([^"#]+)', outer.get(f"/tools/carnet{path}").text)
        assert targets and all(target.startswith("/tools/carnet/") for target in targets), path
    assert outer.get("/tools/carnet/static/js/main.js").status_code == 200
    assert outer.get("/tools/carnet/api/tasks").json()[0]["title"] == "Fix the header"


def test_forms_work_without_scripts(world, client, claude):
    claude.prompt("Fix the header")
    plain = {"accept": "text/html", "referer": "http://localhost/board?q=header"}

    moved = client.post("/tasks/move", data={"task": 1, "to": "later"}, headers=plain, follow_redirects=False)
    assert (moved.status_code, moved.headers["location"]) == (303, "/board?q=header")
    assert "Delete #1 for good?" in client.post("/tasks/1/delete", headers=plain).text
    assert "There is no task #9" in client.post("/tasks/9/unlock", headers=plain).text


def test_an_unusable_store_is_explained(world, client):
    client.app.state.background.stop()
    Path(world.home.database).write_bytes(b"not a database" * 100)
    response = client.get("/board", headers={"accept": "text/html"})
    assert response.status_code == 503 and "carnet doctor" in response.text


@pytest.mark.parametrize("arguments", [("serve",), ("open",), ("token", "add", "mine")])
def test_an_agent_gets_no_way_in(claude, arguments):
    assert "is for the human" in claude.cli(*arguments, status=1)


def test_a_bug_is_answered_in_words_and_under_the_same_policy(app, client, monkeypatch):
    monkeypatch.setattr(Tasks, "matching", lambda *_: 1 / 0)
    patient = TestClient(app, "http://localhost", raise_server_exceptions=False, cookies=client.cookies)
    response = patient.get("/board")
    assert response.status_code == 500 and "Carnet met a bug" in response.text
    assert "default-src 'none'" in response.headers["content-security-policy"]
