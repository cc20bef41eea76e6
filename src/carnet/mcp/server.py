"""The MCP server, on stdin and stdout."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server
from mcp.types import CallToolRequestParams, CallToolResult, ListToolsResult, PaginatedRequestParams, TextContent

from carnet import __version__
from carnet.app.carnet import Carnet
from carnet.core.errors import CarnetError
from carnet.mcp.caller import agent_environ, run_verb
from carnet.mcp.tools import command_line, describe_tools

_INSTRUCTIONS = "Wherever Carnet tells you to run `carnet VERB ARGUMENTS`, call the tool that has this verb instead."


async def serve(carnet: Carnet, usage_of: Callable[[str], str]) -> None:
    """Until the host closes stdin. `usage_of` gives a verb's synopsis."""

    async def list_tools(_: ServerRequestContext[Any], _page: PaginatedRequestParams | None) -> ListToolsResult:
        return ListToolsResult(tools=describe_tools(usage_of))

    async def call_tool(context: ServerRequestContext[Any], call: CallToolRequestParams) -> CallToolResult:
        try:
            output = await run_verb(command_line(call.name, call.arguments or {}), agent_environ(carnet, context.meta))
        except CarnetError as error:
            return CallToolResult(content=[TextContent(text=str(error))], is_error=True)
        return CallToolResult(content=[TextContent(text=output)])

    server = Server(
        "carnet", version=__version__, instructions=_INSTRUCTIONS, on_list_tools=list_tools, on_call_tool=call_tool
    )
    async with stdio_server() as (requests, responses):
        await server.run(requests, responses, server.create_initialization_options())
