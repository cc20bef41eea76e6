"""The root command. It loads a verb's module only when that verb runs, and refuses human-only verbs to agents."""

from __future__ import annotations

import importlib
from typing import Any

import click

from carnet import __version__
from carnet.cli import context
from carnet.core.errors import CarnetError, Refused
from carnet.core.text import visible
from carnet.core.verbs import role_of
from carnet.language.translation import tr

# Help sections, then modules of this package, then the verbs that each defines.
SECTIONS = {
    "Setting up": {
        "setup": "install uninstall doctor",
        "settings": "config pause resume",
        "cockpit": "serve open token",
        "demo": "demo",
        "service": "service",
        "hook": "hook",
    },
    "Tasks": {
        "listing": "list show search export",
        "filing": "add start todo done answered block later drop priority merge split retitle note file",
        "correcting": "reopen assign unlock undo delete",
    },
    "The gate": {
        "cards": "cards request approve refuse",
        "lights": "allow lights grant revoke",
        "explain": "explain",
        "risk": "risk",
    },
    "Attention": {
        "inbox": "inbox status dismiss",
        "questions": "ask answer propose suggest",
        "pilot": "away back digest hand pilot",
        "notify": "notify",
        "stats": "stats",
    },
    "Rules, memory and secrets": {"rules": "rule", "memory": "remember recall memory", "secrets": "secret"},
    "Sessions and runs": {
        "sessions": "sessions say tell",
        "runs": "launch runs log cancel tick",
        "schedules": "schedule",
        "webhooks": "webhook",
        "mcp": "mcp",
    },
    "Recovery": {"recovery": "backup restore import"},
}
MODULES = {verb: module for section in SECTIONS.values() for module, verbs in section.items() for verb in verbs.split()}


class Verbs(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in MODULES:
            return None
        members = vars(importlib.import_module(f"carnet.cli.{MODULES[cmd_name]}")).values()
        commands = [member for member in members if isinstance(member, click.Command)]
        groups = [command for command in commands if isinstance(command, click.Group)]
        nested = [subcommand for group in groups for subcommand in group.commands.values()]
        return next(command for command in commands if command.name == cmd_name and command not in nested)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, modules in SECTIONS.items():
            commands = filter(None, (self.get_command(ctx, verb) for verb in " ".join(modules.values()).split()))
            with formatter.section(title):
                formatter.write_dl([(command.name or "", command.get_short_help_str(200)) for command in commands])

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        context.current(ctx)
        if role_of(args) == "human" and not _asks_for_help(args) and context.is_agent():
            verb = self._full_verb(ctx, args)
            context.report_human_verb(verb)
            raise Refused(tr("`carnet {verb}` is for the human, and this shell belongs to an agent.", verb=verb))
        return super().resolve_command(ctx, _with_texts_apart(args))

    def _full_verb(self, ctx: click.Context, args: list[str]) -> str:
        """With its subcommand, since `secret set` is the human's and `secret run` is not."""
        command = self.get_command(ctx, args[0])
        has_subcommand = isinstance(command, click.Group) and len(args) > 1 and args[1] in command.commands
        return " ".join(args[:2]) if has_subcommand else args[0]

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except CarnetError as error:
            click.echo(visible(str(error), keep="\n"), err=True)
            ctx.exit(1)


def _with_texts_apart(args: list[str]) -> list[str]:
    """Click would read "- fix the header" as short options. No option's name holds a space, so that is a text."""
    end = args.index("--") if "--" in args else len(args)
    own = [f" {word}" if word.startswith("-") and " " in word.partition("=")[0] else word for word in args[:end]]
    return own + args[end:]


def _asks_for_help(args: list[str]) -> bool:
    """Only where it cannot be an option's value."""
    return args[-1] in ("--help", "-h") and not any(word.startswith("-") for word in args[:-1])


@click.group(cls=Verbs, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="carnet")
def carnet() -> None:
    """One request ledger and one approval gate for all of your coding agents.

    Start with `carnet install`, then work with your agents as usual. `carnet list` shows what you asked of them,
    `carnet inbox` what waits for you, and `carnet serve` both in a browser. `carnet COMMAND --help` says more.
    """
