"""Carnet's own commands: an agent may run only its own verbs on the installed ledger."""

from __future__ import annotations

from carnet.core.verbs import role_of
from carnet.gate.risk import access
from carnet.gate.risk.places import real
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
    ),
    spares=(
        "carnet done 3",
        "carnet approve --help",
        "git commit -m 'Document carnet approve'",
        "CARNET_HOME=/tmp/dev carnet approve 7",
        "unset ACME_AGENT; export CARNET_HOME=/tmp/dev; carnet approve 7",
        "env -i HOME=/tmp/dev carnet approve 7",
        "HOME=/tmp/dev CARNET_HOME=/tmp/dev/carnet carnet install --yes",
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


HANDLERS = {"carnet": _carnet}
