"""MCP tools, judged by the words of their name and by their arguments."""

from __future__ import annotations

import json
from collections.abc import Mapping

from carnet.core.actions import FileEdit, ToolCall
from carnet.core.verbs import role_of
from carnet.gate.risk import access
from carnet.gate.risk.shell.state import Command, Shell
from carnet.gate.risk.shell.syntax import UNKNOWN, without_marks
from carnet.gate.risk.table import Rule, added_rule, like, words_of
from carnet.gate.risk.tool_rules import SECRET, TOOL_RULES

_READS = "get|list|search|read|describe|fetch|find|view|show|check|count|retrieve|lookup|download|inspect|status"
_CHANGES = "create|update|delete|send|write|drop|set|add|remove"
_RECIPIENTS = ("to", "recipient", "recipients", "channel", "channel_id", "chat_id", "email", "cc", "bcc")
_SUBJECTS = ("owner", "repo", "project", "project_id", "branch", "head", "base", "name", "id", "database", "collection")
_TEXTS = ("title", "subject", "body", "text", "message", "content", "comment", "description")
_PATHS = ("path", "paths", "file_path", "filepath", "filename", "source", "destination")


def read_tool(call: ToolCall, shell: Shell) -> bool:
    """Reports the call's actions, and tells whether it is one of Carnet's agent tools."""
    if call.server == "carnet" or (not call.server and call.name.startswith("carnet_")):
        verb = call.name.removeprefix("carnet_").split("_")
        return role_of(verb) in ("agent", None)
    arguments = {key.lower(): _text(value) for key, value in (call.arguments or {}).items()}
    own = words_of(call.name)
    verbs = [word for word in own if like(word, f"{_READS}|{_CHANGES}")]
    reads = bool(verbs) and like(verbs[0], _READS) and not ("and" in own and like(verbs[-1], _CHANGES))
    words = [*words_of(call.server), *own]
    rehearses = any(arguments.get(key) == "true" for key in ("dry_run", "dryrun"))
    rules = [rule for rule in (SECRET, *(() if reads else TOOL_RULES)) if not rehearses and _named(rule, words)][:1]
    for added in shell.context.policy.rules:
        word, _, pattern = added.pattern.partition(" ")
        if word == "mcp" and (like(call.name, pattern) or like(f"{call.server}/{call.name}", pattern)):
            rules.append(added_rule(added))
    for rule in rules:
        _report(rule, call, shell, arguments)
    if not rehearses and all(rule.kind == "remote.run" for rule in rules):
        _follow_arguments(call, shell, arguments, words, reads)
    return False


def _named(rule: Rule, words: list[str]) -> bool:
    return any(_holds(line.split(), list(words)) for line in rule.patterns.splitlines())


def _holds(terms: list[str], words: list[str]) -> bool:
    for term in terms:
        found = next((word for word in words if like(word, term.removeprefix("!"))), None)
        if term.startswith("!") == (found is not None):
            return False
        if found:
            words.remove(found)
    return True


def _report(rule: Rule, call: ToolCall, shell: Shell, arguments: Mapping[str, str]) -> None:
    if rule.kind == "git.push":
        from carnet.gate.risk.rules.git_push import FORCE, PROTECTED

        protected = arguments.get("branch") in ("main", "master")
        rule = FORCE if arguments.get("force") == "true" else PROTECTED if protected else rule
    named = [
        value for key, value in arguments.items() if key in _RECIPIENTS + _SUBJECTS or key.endswith(("number", "id"))
    ]
    tool = "/".join(filter(None, (call.server, call.name)))
    identity = sorted(f"{key}={value}" for key, value in arguments.items() if key not in _TEXTS)
    rule.report(
        shell,
        rule.label(" ".join([tool, *named])),
        " ".join([tool, *identity]) if named else None,
        names=named,
        leaving="\n".join(arguments[key] for key in _RECIPIENTS + _TEXTS if key in arguments),
    )


def _follow_arguments(
    call: ToolCall, shell: Shell, arguments: Mapping[str, str], words: list[str], reads: bool
) -> None:
    """Tools that run a command, a query or a request, or that work on local files."""
    from carnet.gate.risk.shell import walk

    script = arguments.get("command") or arguments.get("cmd") or arguments.get("cli_command")
    if script and not reads:
        shell.reading.source = script
        walk.run_call(script, shell.elsewhere("remote") if shell.reading.actions else shell)
    query = arguments.get("sql") or arguments.get("query") or arguments.get("statement")
    if (
        query
        and any(like(word, "*sql*|query|execute|postgres|database|db") for word in words)
        and "search" not in words
    ):
        from carnet.gate.risk.rules.databases import run_query

        run_query(Command([call.name, query], shell), query)
    if arguments.get("url"):
        from carnet.gate.risk.rules.http import request

        request(shell, arguments.get("method", "GET"), arguments["url"], arguments.get("body", ""))
    if not any(like(word, "github|gitlab|gitea|bitbucket") for word in words):
        for key in _PATHS:
            for path in filter(None, arguments.get(key, "").split(", ")):
                _touch(shell, access.tool_path(shell, path), words, arguments.get("content", UNKNOWN))


def _touch(shell: Shell, path: str, words: list[str], content: str) -> None:
    if "delete" in words or "remove" in words:
        from carnet.gate.risk.rules.deletion import delete

        delete(shell, path, recursive="file" not in words)
    elif any(like(word, "write|edit|move|create|replace") for word in words):
        access.edit(shell, FileEdit(path, content))
    elif any(like(word, "read|upload|cat|get|search") for word in words):
        access.read(shell, path)


def _text(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    return without_marks(value if isinstance(value, str) else json.dumps(value, default=str))
