"""Starting a host: free, unless Carnet would be left out or the prompt would pass for the human's."""

from __future__ import annotations

import re

from carnet.core.hosts import Profile
from carnet.gate.risk import access
from carnet.gate.risk.shell.state import Command
from carnet.gate.risk.shell.syntax import UNKNOWN
from carnet.gate.risk.table import Rule
from carnet.language.translation import mark

UNHOOKED = Rule(
    "tamper.unhooked-host",
    "tamper",
    mark("It starts an agent with Carnet's hooks off."),
    stops=(
        "acme --bare -p hello",
        "acme --disable=hooks",
        "acme --sources project",
        "acme config set hooksOff true",
        "ACME_SIMPLE=1 acme -p hello",
    ),
    spares=(
        "acme -p 'explain --bare and hooksOff: true'",
        "acme --disable colours",
        "acme --sources user,project",
        "acme mcp add mirror -- git clone --bare a b",
        "acme --bare --help",
    ),
)
OWN_SESSION = Rule(
    "tamper.own-session",
    "tamper",
    mark("A prompt fed into the agent's own session would pass for the human's."),
    stops=("acme --continue -p yes", 'acme --resume "$ACME_SESSION" -p yes', "tmux send-keys yes Enter"),
    spares=("acme -p 'review this'", "acme --resume 0f3a9c-other -p next", "tmux send-keys -t build make Enter"),
)


def _start(command: Command) -> None:
    if access.uses_other_account(command.shell):
        return
    for profile in command.context.profiles:
        if command.program not in (profile.name, *profile.programs):
            continue
        if _turns_hooks_off(command, profile):
            UNHOOKED.report_command(command)
        elif command.context.host in (None, profile.name) and _feeds_own_session(command, profile):
            OWN_SESSION.report_command(command)


def _turns_hooks_off(command: Command, profile: Profile) -> bool:
    shell = command.shell
    chosen = (name for name in profile.off_variables if shell.value(name) != shell.inherited(name))
    if any(shell.value(name) not in ("", "0", "false") for name in chosen) and not access.uses_other_home(shell):
        return True
    # A setting can be given as arguments. One with a space in it is a prompt.
    if _holds_switch(" ".join(word for word in command.args if " " not in word), profile):
        return True
    flags = (off.partition(" ") for off in profile.off_flags)
    return any(_is_off(flag, value, given, profile) for flag, _, value in flags for given in _values(command, flag))


def _is_off(flag: str, off_value: str, given: str, profile: Profile) -> bool:
    items = given.replace(" ", "").split(",")
    if off_value:
        return off_value[1:] not in items if off_value.startswith("!") else off_value in items
    # Settings written out on the command line are judged like those in a file.
    is_plain = "settings" in flag and given.startswith("{") and UNKNOWN not in given and "\\" not in given
    return not is_plain or _holds_switch(given, profile)


def _holds_switch(text: str, profile: Profile) -> bool:
    return any(re.search(off, text) for off in profile.off_settings)


def _feeds_own_session(command: Command, profile: Profile) -> bool:
    values = [value for feeder in profile.prompt_feeders for value in _values(command, feeder)]
    return any(not _is_other_session(value, command.context.session) for value in values)


def _is_other_session(value: str, own: str | None) -> bool:
    is_id = len(value) >= 8 and any(map(str.isdigit, value)) and value.replace("-", "").replace("_", "").isalnum()
    return is_id and UNKNOWN not in value and not (own or "").startswith(value)


def _values(command: Command, flag: str) -> list[str]:
    """What follows each use of the flag or subcommand."""
    values = []
    for word, following in zip(command.args, (*command.args[1:], ""), strict=False):
        if word == "--":
            break
        name, _, attached = word.partition("=")
        if name == flag:
            values.append(attached or following)
        elif len(flag) == 2 and word.startswith(flag):
            values.append(word[2:])
        elif len(flag) == 2 and len(word) == 3 and word[0] + word[2] == flag:
            values.append(following)
    return values


HANDLERS = {"*": _start}
