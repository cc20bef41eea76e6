"""Programs that run a command in another terminal, or type into one."""

from __future__ import annotations

from carnet.gate.risk.rules.agents import OWN_SESSION
from carnet.gate.risk.shell import walk
from carnet.gate.risk.shell.options import Options
from carnet.gate.risk.shell.state import Command
from carnet.gate.risk.shell.syntax import UNKNOWN
from carnet.gate.risk.table import like


def _tmux(command: Command) -> None:
    verb, *args = command.options("-L -S -f", stop=True).operands or [""]
    options = Options(args, "-t -s -n -c -e -x -y -F", stop=True)
    source = command.shell.reading.source
    if verb in ("send-keys", "send", "paste-buffer"):
        pane = options.value("-t")
        is_own = not pane or (UNKNOWN in pane and like(source, "*TMUX_PANE*|*tmux display*"))
        if is_own and command.args[0] == verb and "tmux new" not in source:
            OWN_SESSION.report_command(command)
        keys = "".join("\n" if key in ("Enter", "C-m") else f"{key} " for key in options.operands)
        walk.run_script(keys, command.shell.child())
    elif like(verb, "new*|split*|run*|respawn*"):
        walk.run_script(" ".join(options.operands), command.shell.child())


def _screen(command: Command) -> None:
    options = command.options("-S -p -c -t", stop=True)
    if not options.has("-X"):
        walk.run_words(options.operands, command.shell.child())
    elif options.operands[:1] == ["stuff"]:
        if not options.has("-S") or "$STY" in command.shell.reading.source:
            OWN_SESSION.report_command(command)
        walk.run_script(" ".join(options.operands[1:]).replace("\\n", "\n"), command.shell.child())


def _expect(command: Command) -> None:
    script = "\n".join([*command.options("-c").values("-c"), command.stdin or ""])
    for line in map(str.strip, script.replace(";", "\n").splitlines()):
        if line.startswith("spawn "):
            walk.run_script(line.removeprefix("spawn "), command.shell.child())


HANDLERS = {"tmux": _tmux, "screen": _screen, "expect": _expect}
