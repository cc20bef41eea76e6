import pytest
from playwright.sync_api import expect

from tests.support.cockpit import assert_accessible

VALUE = "plum-orchard-42"


def test_rules_are_written_edited_searched_exported_and_retired(world, client):
    client.post("/memory/rules", data={"text": "Use tabs"})
    client.post("/memory/rules", data={"text": "Écrire <b>court</b>", "host": "codex"})
    client.post("/memory/rules/1", data={"text": "Use spaces"})
    found = client.get("/memory", params={"q": "ecrire"}).text
    assert "&lt;b&gt;court" in found and "Use spaces" not in found
    assert "- Use spaces" in client.get("/memory/rules.md").text
    client.post("/memory/rules/1/set-aside")
    assert [rule["id"] for rule in world.listing("rule", "list")] == [2]
    assert client.post("/memory/rules", data={"text": " "}).status_code == 409


def test_a_faded_memory_is_found_in_the_archive_and_restored(world, client):
    world.cli("remember", "Staging listens on 8443", "--kind", "task")
    world.clock.advance(days=13)
    assert "8443" not in client.get("/memory").text
    assert "8443" in client.get("/memory", params={"archived": 1, "q": "staging"}).text
    client.post("/memory/1/restore")
    assert "8443" in client.get("/memory").text


def test_a_stored_secret_is_allowed_in_another_project_without_typing_it_again(world, client, claude, tmp_path):
    world.cli("secret", "set", "TOKEN", stdin=VALUE, cwd=tmp_path)
    claude.cli("secret", "ask", "TOKEN")
    assert [client.post("/secrets/requests/1").status_code for _ in range(2)] == [200, 409]
    assert str(world.project) in world.listing("secret", "list")[0]["projects"]


@pytest.mark.e2e
def test_a_rule_is_accepted_and_a_secret_given_in_the_thread(world, claude, page):
    claude.prompt("always run the linter first, then call the API")
    claude.cli("rule", "propose", "Run the linter first")
    claude.cli("remember", "The API is rate limited")
    claude.cli("secret", "ask", "TOKEN", "--why", "To call the API")
    page.goto(f"/threads/{claude.session.id}")
    assert_accessible(page)
    page.locator("#rule-1").get_by_role("button", name="Accept").click()
    expect(page.locator("#rule-1")).to_contain_text("in force")
    field = page.get_by_label("Value of TOKEN")
    expect(field).to_have_attribute("type", "password")
    field.fill(VALUE)
    page.get_by_role("button", name="Give the secret").click()
    expect(page.locator("#secret-1")).to_contain_text("You gave the secret TOKEN")
    assert VALUE not in page.content()
    assert [secret["name"] for secret in world.listing("secret", "list")] == ["TOKEN"]
    page.goto("/memory")
    expect(page.locator("#memory-1")).to_contain_text("100 %")
    assert_accessible(page)
