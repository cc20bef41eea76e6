"""How the person started opencode, which tells a script from a conversation."""

from __future__ import annotations

import os

from carnet.hosts.caller import command_line, subcommand
from carnet.hosts.payloads import Payload, field, items, process_id, text, texts

Arguments = tuple[str, ...]

_SERVERS = ("serve", "web")
_INTERACTIVE_FLAGS = ("-i", "--interactive")
_FLAGS_WITH_VALUE = ("--log-level", "-m", "--model", "--agent", "--prompt", "-s", "--session")


def client_arguments(payload: Payload) -> Arguments:
    """What follows `opencode` on the person's command line. Plugins may run in a server apart from it."""
    own = texts(payload, "host", "argv")
    if "--stdio" in own and (parent := process_id(field(payload, "host", "ppid"))):
        return command_line(parent)[1:]
    typed = (text(part, "text") for part in items(payload, "output", "parts") if not field(part, "synthetic"))
    prompt = text(payload, "prompt", "text") or "".join(typed)
    if prompt and _command(own) in _SERVERS:
        return _run_that_sent(prompt) or own
    return own


def is_headless(payload: Payload) -> bool:
    """Under `opencode run`, whose new sessions also give themselves away by denying the question tool."""
    arguments = client_arguments(payload)
    command = _command(arguments)
    if command == "run":
        return not any(flag in arguments for flag in _INTERACTIVE_FLAGS)
    is_new = payload.get("first") and payload.get("created")
    rules = items(payload, "host", "session", "permission") if command in _SERVERS and is_new else []
    denied = any((text(rule, "permission"), text(rule, "action")) == ("question", "deny") for rule in rules)
    return denied or field(payload, "host", "headless") is True


def as_sent(argument: str) -> str:
    """`opencode run` wraps in quotes each argument that holds a space."""
    return '"' + argument.replace('"', '\\"') + '"' if " " in argument else argument


def _command(arguments: Arguments) -> str:
    return subcommand(arguments, _FLAGS_WITH_VALUE)


def _run_that_sent(prompt: str) -> Arguments:
    """A server does not say which client sent a prompt, but a run's command line spells it out."""
    import psutil

    for process in psutil.process_iter(["cmdline"]):
        program, *rest = process.info["cmdline"] or [""]
        arguments = tuple(rest)
        if os.path.basename(program).startswith("opencode") and _command(arguments) == "run":
            words = [as_sent(word) for word in arguments[arguments.index("run") + 1 :]]
            spans = (" ".join(words[start:end]) for end in range(len(words) + 1) for start in range(end))
            if any(f"{prompt}\n".startswith(f"{span}\n") for span in spans):
                return arguments
    return ()
