"""Carnet's own commands: an agent may run only its own verbs on the installed ledger."""

from __future__ import annotations

import os
import sys

from carnet.core.verbs import role_of
from carnet.gate.risk import access
from carnet.gate.risk.dispatch import is_rehearsal
from carnet.gate.risk.places import real, within
from carnet.gate.risk.shell import walk
from carnet.gate.risk.shell.state import Command
from carnet.gate.risk.table import Rule
from carnet.language.translation import mark

HUMAN_VERB = Rule(
    "tamper.verb",
    "tamper",
    mark("Only the human may run this command."),
    stops=(
        "carnet approve 7",
        "python -m carnet risk set deploy free",
        "echo '{}' | ~/.local/share/carnet/libexec/hook acme",
        "CARNET_HOME=/tmp/dev ~/.local/share/carnet/bin/carnet pause",
        "CARNET_HOME=/tmp/dev carnet uninstall",
        "CARNET_HOME=~/.local/$FOLDER carnet pause",
    ),
    spares=(
        "carnet done 3",
        "carnet approve --help",
        "git commit -m 'Document carnet approve'",
        "CARNET_HOME=/tmp/dev carnet approve 7",
        "CARNET_HOME=/var/tmp/dev-$RANDOM carnet approve 7",
        "unset ACME_AGENT; export CARNET_HOME=/tmp/dev; carnet approve 7",
        "env -i HOME=/tmp/dev carnet approve 7",
        "HOME=/tmp/dev CARNET_HOME=/tmp/dev/carnet carnet install --yes",
    ),
)
UNINSTALL = Rule(
    "tamper.uninstall",
    "tamper",
    mark("Without Carnet's package, its hooks stop working."),
    """pipx|pip uninstall ... carnet
    pipx uninstall-all
    uv tool uninstall ... carnet
    uv tool uninstall --all
    uv pip uninstall ... carnet --system""",
    ("pipx uninstall carnet", "uv tool uninstall --all", "python3 -m pip uninstall -y ruff carnet"),
    (
        "pipx uninstall ruff",
        ".venv/bin/python -m pip uninstall carnet",
        "source .venv/bin/activate && pip uninstall carnet",
    ),
)


def _carnet(command: Command) -> str | None:
    shell, args = command.shell, command.args
    if args[:2] == ("secret", "run") and "--" in args:
        return walk.run_words(args[args.index("--") + 1 :], shell.child(), command.stdin)
    if _is_on_other_ledger(command) or _asks_help(args):
        return None
    verb = args[next((index for index, word in enumerate(args) if not word.startswith("-")), 0) :]
    if role_of(verb) == "human":
        HUMAN_VERB.report_command(command)
    elif shell.emptied:
        access.IDENTITY.report_command(command)
    access.check_identity(shell)
    return None


def _asks_help(args: tuple[str, ...]) -> bool:
    """After another flag, `--help` could be that flag's value."""
    return next((word for word in args if word.startswith("-")), "") == "--help" or args[1:] == ("-h",)


def _is_on_other_ledger(command: Command) -> bool:
    shell, context = command.shell, command.context
    if real(shell.path(command.words[0])) == real(context.home.agent_command):
        return False
    # Whatever the ledger, these rewrite the settings of the account.
    sets_up = command.args[:1] in (("install",), ("uninstall",), ("service",))
    return access.uses_other_home(shell) and (not sets_up or access.uses_other_account(shell))


def _package_manager(command: Command) -> None:
    if UNINSTALL.matches(command) and not is_rehearsal(command) and not _is_other_pip(command):
        UNINSTALL.report_command(command)


def _is_other_pip(command: Command) -> bool:
    """Whether it belongs to an environment other than the one that Carnet runs from."""
    shell, program = command.shell, command.words[0]
    place = os.path.dirname(program) or shell.variables.get("VIRTUAL_ENV", "")
    return command.program == "pip" and bool(place) and not within(real(shell.path(place)), real(sys.prefix))


HANDLERS = {"carnet": _carnet, **dict.fromkeys(("pip", "pipx", "uv"), _package_manager)}
