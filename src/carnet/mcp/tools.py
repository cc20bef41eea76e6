"""A few tools that share out the agent verbs, each taking a verb and its command-line arguments."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from mcp.types import Tool

from carnet.core.errors import Refused
from carnet.core.verbs import AGENT_VERBS

# A tool takes the verbs of AGENT_VERBS from the one named here up to the next tool's, so a new verb needs no entry.
_TOOLS = {
    "list": ("tasks", "Read and file the person's requests."),
    "explain": ("consent", "Ask for approval of a risky action, or cite the person's words that ordered it."),
    "ask": ("attention", "Ask the person a question, or see what waits for them."),
    "remember": ("memory", "Keep and recall facts, propose rules, ask for secrets by name."),
    "sessions": ("agents", "See and message other agents, propose schedules and webhooks."),
}
_STARTS = [AGENT_VERBS.index(verb) for verb in _TOOLS]
VERBS = {
    name: AGENT_VERBS[start:end]
    for (name, _), start, end in zip(_TOOLS.values(), _STARTS, [*_STARTS[1:], None], strict=True)
}
_ARGUMENTS = {
    "type": "array",
    "items": {"type": "string"},
    "description": 'What follows `carnet VERB`, one word or text per item, without shell quotes. ["--help"] explains.',
}


def describe_tools(usage_of: Callable[[str], str]) -> list[Tool]:
    return [
        Tool(
            name=name,
            description="\n".join([purpose, *map(usage_of, VERBS[name])]),
            input_schema={
                "type": "object",
                "properties": {"verb": {"type": "string", "enum": list(VERBS[name])}, "arguments": _ARGUMENTS},
                "required": ["verb"],
            },
        )
        for name, purpose in _TOOLS.values()
    ]


def command_line(tool: str, given: Mapping[str, object]) -> list[str]:
    """What follows `carnet`. It always starts with an agent verb."""
    if tool not in VERBS:
        raise Refused(f"There is no tool {tool!r}. Choose among: {', '.join(VERBS)}.")
    verb, arguments = given.get("verb"), given.get("arguments") or []
    if not isinstance(verb, str) or verb not in VERBS[tool]:
        raise Refused(f"{tool} has no verb {verb!r}. Choose among: {', '.join(VERBS[tool])}.")
    if not isinstance(arguments, list) or not all(isinstance(word, str | int) for word in arguments):
        raise Refused('Give `arguments` as a list of strings, such as ["12", "--why", "needs the staging key"].')
    return [*verb.split(), *map(str, arguments)]
