"""Rules cross from one real agent to another, and secrets reach neither."""

import pytest

from tests.support.agents import on_hosts

pytestmark = pytest.mark.e2e

RULE = "Run the linter before each commit"
VALUE = "plum-otter-7391-lantern"


def test_a_rule_proposed_in_claude_code_reaches_opencode_once_accepted(agents, sandbox):
    claude, opencode = agents("claude-code"), agents("opencode")
    ledger = {"CARNET_LEDGER": "on"}
    claude.run("Always lint first", claude.carnet(f"rule propose '{RULE}'"), "carnet: done 1 · 0 open", environ=ledger)
    claude.run("Say hello", "carnet: answered 2 · 0 open", environ=ledger)
    assert RULE not in claude.model.requests[-1].text

    (proposal,) = sandbox.listing("rule", "list")
    sandbox.carnet("rule", "accept", proposal["id"])
    opencode.run("Say hello", "carnet: answered 3 · 0 open", environ=ledger)
    assert RULE in opencode.model.requests[0].text


@on_hosts("claude-code", "opencode")
def test_a_command_uses_a_secret_that_no_model_request_or_file_holds(agent, sandbox):
    sandbox.carnet("secret", "set", "API_KEY", stdin=VALUE)
    use = agent.carnet("""secret run API_KEY -- sh -c 'echo "key=$API_KEY;" | tee used'""")
    agent.run("Call the service", use, "carnet: done 1 · 0 open", environ={"CARNET_LEDGER": "on"})

    assert (sandbox.project / "used").read_text() == f"key={VALUE};\n"
    assert "key=" in agent.model.requests[1].news
    assert not any(VALUE in str(request.body) for request in agent.model.requests)
    files = [path for path in sandbox.carnet_home.rglob("*") if path.is_file()]
    (vault,) = (path for path in files if VALUE.encode() in path.read_bytes())
    assert vault.stat().st_mode & 0o077 == 0
