"""`carnet mcp`."""

from __future__ import annotations

from functools import partial

import click

from carnet.cli import context


@click.command()
@click.pass_context
def mcp(ctx: click.Context) -> None:
    """Serve the agent verbs as MCP tools, on stdin and stdout."""
    import anyio  # The SDK takes a second to import, and `carnet --help` loads this module.

    from carnet.mcp.server import serve

    anyio.run(serve, context.current(ctx), partial(_usage, ctx.find_root()))


def _usage(root: click.Context, verb: str) -> str:
    """One line, such as `block ID --why TEXT`."""
    command: click.Command | None = root.command
    for word in verb.split():
        command = command.get_command(root, word) if isinstance(command, click.Group) else None
    return " ".join([verb, *(_synopsis(root, parameter) for parameter in (command.params if command else ()))])


def _synopsis(root: click.Context, parameter: click.Parameter) -> str:
    if not isinstance(parameter, click.Option):
        return parameter.make_metavar(root)
    value = "N" if isinstance(parameter.type, click.IntRange) else parameter.make_metavar(root)
    option = max(parameter.opts, key=len) + ("" if parameter.is_flag else f" {value}")
    return option if parameter.required else f"[{option}]"
