"""The real `carnet mcp`, through the SDK's client."""

import json
import sys

import anyio
import pytest
from mcp import ClientSession, StdioServerParameters, stdio_client

from carnet.core.errors import Refused
from carnet.core.verbs import AGENT_VERBS, ROLES
from carnet.mcp.tools import VERBS, command_line
from tests.support.waiting import DEADLINE


def test_the_tools_hold_every_agent_verb_and_refuse_every_other():
    assert sorted(verb for verbs in VERBS.values() for verb in verbs) == sorted(AGENT_VERBS)
    for tool in VERBS:
        for verb in [*(ROLES.keys() - set(AGENT_VERBS)), None, ["list"]]:
            with pytest.raises(Refused):
                command_line(tool, {"verb": verb})


@pytest.mark.parametrize("call", [("admin", {"verb": "list"}), ("tasks", {"verb": "done", "arguments": "12"})])
def test_a_malformed_call_is_refused(call):
    with pytest.raises(Refused):
        command_line(*call)


def test_each_call_acts_as_the_agent_of_the_session_that_it_names(tmp_path):
    async def converse(client):
        async def tasks(session, verb, *arguments):
            meta = session and {"x-codex-turn-metadata": {"session_id": session}}
            result = await client.call_tool("tasks", {"verb": verb, "arguments": arguments}, meta=meta)
            return result.is_error, result.content[0].text

        await client.initialize()
        tools = (await client.list_tools()).tools
        assert "block" in tools[0].description
        assert len(json.dumps([tool.model_dump(exclude_none=True) for tool in tools])) < 6000

        await tasks("one", "add", "mend the build; $(date)")
        await tasks("two", "add", "write the docs")
        await tasks(None, "priority", "1", 2)
        failed, why = await tasks("one", "done", "99")
        assert failed
        assert "99" in why
        assert (await tasks("one", "add", "a\0b"))[0]
        listed = json.loads((await tasks("one", "list", "--all", "--json"))[1])
        assert {(task["text"], task["session"], task["locked"]) for task in listed} == {
            ("mend the build; $(date)", "one", False),
            ("write the docs", "two", False),
        }

    async def main():
        environ = {"HOME": str(tmp_path), "CARNET_HOME": str(tmp_path / "carnet")}
        server = StdioServerParameters(command=sys.executable, args=["-m", "carnet", "mcp"], env=environ, cwd=tmp_path)
        with anyio.fail_after(2 * DEADLINE), (tmp_path / "stderr").open("w") as errors:
            async with stdio_client(server, errors) as streams, ClientSession(*streams) as client:
                await converse(client)

    anyio.run(main)
