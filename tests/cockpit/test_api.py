import pytest


@pytest.fixture
def api(world, stranger):
    stranger.headers["authorization"] = "Bearer " + world.cli("token", "add", "script").strip()
    return stranger


def test_a_token_is_shown_once_never_exported_and_revoked_by_name(world, api):
    assert api.get("/api/tasks").json() == []
    assert [token["name"] for token in world.listing("token", "list")] == ["script"]
    assert "access_keys" not in world.cli("export", "--format", "ledger")
    world.cli("token", "add", "script", status=1)
    world.cli("token", "revoke", "script")
    assert api.get("/api/tasks").status_code == 401
    world.cli("token", "revoke", "script", status=1)


def test_tokens_from_the_settings_page(client, stranger):
    secret = client.post("/settings/tokens", data={"name": "bar"}).json()["dialog"].split('"token">')[1].split("<")[0]
    headers = {"authorization": f"Bearer {secret}"}
    assert secret not in client.get("/settings").text
    assert stranger.get("/api/inbox", headers=headers).status_code == 200
    client.post("/settings/tokens/revoke", data={"name": "bar"})
    assert stranger.get("/api/inbox", headers=headers).status_code == 401


def test_tasks(world, api, claude):
    claude.prompt("ok")
    assert api.post("/api/tasks", json={"text": "Fix the header", "project": str(world.project)}).status_code == 201
    change = {"priority": 1, "state": "blocked", "why": "no logo", "session": claude.source.session}
    changed = api.patch("/api/tasks/1", json=change).json()

    assert (changed["locked"], changed["why"], changed["host"]) == (True, "no logo", "claude-code")
    assert api.get("/api/tasks?q=header").json() == world.listing("list") == [api.get("/api/tasks/1").json()]
    assert api.patch("/api/tasks/1", json={"session": None}).json()["session"] is None
    api.patch("/api/tasks/1", json={"state": "done"})
    assert (api.get("/api/tasks").json(), len(api.get("/api/tasks?done=true").json())) == ([], 1)
    assert api.patch("/api/tasks/1", json={"state": "todo", "session": claude.source.session}).json()["session"]


@pytest.mark.parametrize(
    ("change", "status"),
    [({"priority": 9}, 422), ({"prority": 1}, 422), ({"state": "new"}, 422), ({"session": "unknown"}, 404)],
)
def test_a_bad_change_changes_nothing(world, api, claude, change, status):
    claude.prompt("Fix the header")
    response = api.patch("/api/tasks/1", json={"title": "Other"} | change)
    assert response.status_code == status and response.json()["detail"]
    assert world.task(1).title == "Fix the header"


def test_cards_and_the_two_steps_of_a_critical_line(world, api, claude):
    claude.prompt("Finish the header")
    for command in ("git push origin feature", "gh pr comment 4 --body Thanks", "npm publish"):
        claude.shell(command)
    assert api.get("/api/cards").json() == world.listing("cards")

    api.post("/api/cards/1/lines/1/approve")
    api.post("/api/cards/1/lines/2/refuse", json={"reason": "not yet"})
    assert "not yet" in api.post("/api/cards/1/lines/2/approve").json()["detail"]
    first = api.post("/api/cards/1/lines/3/approve")
    assert (first.status_code, first.json()["card"]["lines"][2]["state"]) == (202, "pending")
    assert api.post("/api/cards/1/lines/3/approve", json={"confirmation": "guess"}).status_code == 409
    second = api.post("/api/cards/1/lines/3/approve", json={"confirmation": first.json()["confirmation"]})

    lines = second.json()["card"]["lines"]
    assert [line["state"] for line in lines] == ["approved", "refused", "approved"]
    assert lines[2]["receipt"] == "approved by you, with an API token"
    assert api.post("/api/cards/1/lines/9/approve").status_code == 404


def test_the_inbox(world, api, claude):
    claude.prompt("Finish the header")
    claude.cli("ask", "Which colour?", "--escalate")
    (row,) = api.get("/api/inbox").json()
    assert [row] == world.listing("inbox")

    api.post(f"/api/inbox/{row['id']}/dismiss")
    assert [filed["id"] for filed in api.get("/api/inbox?filed=true").json()] == [row["id"]]
    api.post(f"/api/inbox/{row['id']}/reopen")
    assert api.post(f"/api/questions/{row['question']}/answer", json={"text": "Green"}).status_code == 204
    assert api.get("/api/inbox").json() == []


def test_openapi_describes_the_api_and_nothing_else(api):
    document = api.get("/api/openapi.json").json()
    assert {"/api/tasks", "/api/cards", "/api/inbox"} <= set(document["paths"])
    assert all(path.startswith("/api/") for path in document["paths"])
    assert document["paths"]["/api/tasks"]["get"]["security"] == [{"HTTPBearer": []}]
