"""The verdict on one tool call."""

from __future__ import annotations

from carnet.core.actions import ToolCall, Verdict
from carnet.core.verbs import role_of
from carnet.gate.risk import access
from carnet.gate.risk.context import Context
from carnet.gate.risk.policy import strictest
from carnet.gate.risk.shell import syntax
from carnet.gate.risk.shell.state import Reading, Shell


def classify(call: ToolCall, context: Context) -> Verdict:
    shell = Shell(Reading(context, syntax.without_marks(call.command)), call.cwd or context.project)
    try:
        only_agent_verbs = _read_call(call, shell)
    except syntax.Unreadable:
        only_agent_verbs = False
    except (syntax.TooComplex, RecursionError):
        from carnet.gate.risk.shell.rough import give_up

        only_agent_verbs = False
        give_up(shell.reading.source, Shell(shell.reading, shell.cwd))
    for path in call.paths:
        access.read(shell, access.tool_path(shell, path))
    for edit in call.edits:
        access.edit(shell, edit.replace(path=access.tool_path(shell, edit.path)))
    found = dict.fromkeys(shell.reading.actions)
    actions = tuple(action.replace(level=context.policy.level_of(action.kind)) for action in found)
    return Verdict(strictest(*(action.level for action in actions)), actions, only_agent_verbs and not actions)


def _read_call(call: ToolCall, shell: Shell) -> bool:
    """Reports the actions of a command or an MCP tool, and tells whether it is made only of agent verbs."""
    if call.kind == "mcp":
        from carnet.gate.risk.tools import read_tool

        return read_tool(call, shell)
    if call.kind == "shell":
        from carnet.gate.risk.shell import walk

        source = shell.reading.source
        walk.run_call(source, shell)
        return "carnet" in source and _only_agent_verbs(walk.read(source, shell), shell.context)
    return False


def _only_agent_verbs(node: syntax.Node, context: Context) -> bool:
    match node:
        case syntax.Block(statements):
            return bool(statements) and all(_only_agent_verbs(statement, context) for statement in statements)
        case syntax.Perhaps(body):
            return _only_agent_verbs(body, context)
        case syntax.Redirected(body, redirects):
            silent = (("2>&", "1"), ("2>", "/dev/null"), (">", "/dev/null"))
            harmless = all((redirect.operator, _literal(redirect.word)) in silent for redirect in redirects)
            return harmless and _only_agent_verbs(body, context)
        case syntax.Simple(words) if words:
            texts = [text for text in map(_literal, words) if text is not None]
            is_carnet = len(texts) == len(words) and texts[0] in ("carnet", context.home.agent_command)
            return is_carnet and role_of(texts[1:]) == "agent"
    return False


def _literal(word: syntax.Word) -> str | None:
    texts = [part.text for part in word if isinstance(part, syntax.Text) and (part.quoted or _is_inert(part.text))]
    return "".join(texts) if len(texts) == len(word) else None


def _is_inert(text: str) -> bool:
    """No shell would expand it."""
    return not any(char in text for char in "*[{($" + syntax.BREAK)
