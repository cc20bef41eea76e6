"""MCP tools, judged by the words of their name and by their arguments."""

from __future__ import annotations

import json
import shlex
from collections.abc import Mapping

from carnet.core.actions import FileEdit, ToolCall
from carnet.core.verbs import role_of
from carnet.gate.risk import access
from carnet.gate.risk.repository import Repository
from carnet.gate.risk.shell.state import Command, Shell
from carnet.gate.risk.shell.syntax import UNKNOWN, without_marks
from carnet.gate.risk.table import Rule, added_rule, like, words_of
from carnet.gate.risk.tool_rules import PUSH, SECRET, TOOL_RULES

_READS = "get|list|search|read*|describe|fetch|find|view|show|check|count|retrieve|lookup|download|inspect|status"
_CHANGES = "create|update|delete|send|write|drop|set|add|remove"
_RECIPIENTS = ("to", "recipient", "recipients", "channel", "channel_id", "chat_id", "email", "cc", "bcc")
_SUBJECTS = ("owner", "repo", "project", "project_id", "branch", "head", "base", "name", "id", "database", "collection")
_TEXTS = ("title", "subject", "body", "text", "message", "content", "comment", "description")
_PATHS = ("path", "paths", "file_path", "filepath", "filename", "source", "destination", "db_path")
_MODES = ("mode", "subcommand", "operation")
_COMMANDS = ("command", "cmd", "cli_command")
_QUERIES = ("sql", "query", "statement", "statements", "sqlstatements")


def read_tool(call: ToolCall, shell: Shell) -> bool:
    """Reports the call's actions, and tells whether it is one of Carnet's agent tools."""
    if call.server == "carnet" or (not call.server and call.name.startswith("carnet_")):
        verb = call.name.removeprefix("carnet_").split("_")
        return role_of(verb) in ("agent", None)
    arguments = _arguments(call.arguments or {})
    own = words_of(call.name)
    verbs = [word for word in own if like(word, f"{_READS}|{_CHANGES}")]
    reads = bool(verbs) and like(verbs[0], _READS) and not ("and" in own and like(verbs[-1], _CHANGES))
    words = [*words_of(call.server), *own]
    rehearses = any(arguments.get(key) == "true" for key in ("dry_run", "dryrun"))
    # Some tools take their verb as an argument.
    terms = words + [word for key in _MODES for word in words_of(arguments.get(key, ""))]
    if own == ["send"] and _first(arguments, _RECIPIENTS):
        terms.append("message")
    candidates = () if rehearses else (SECRET,) if reads else (SECRET, *TOOL_RULES)
    rule = next((rule for rule in candidates if _named(rule, terms)), None)
    if rule:
        _report(_push_rule(shell, arguments, words) if rule.kind == "git.push" else rule, call, shell, arguments)
    for added in shell.context.policy.rules:
        word, _, pattern = added.pattern.partition(" ")
        if word == "mcp" and (like(call.name, pattern) or like(f"{call.server}/{call.name}", pattern)):
            _report(added_rule(added), call, shell, arguments)
    if not rehearses:
        if not reads:
            _follow_command(shell.elsewhere("remote") if rule and rule.kind == "remote.run" else shell, arguments)
        _follow_query(call, shell, arguments, words)
        _follow_places(shell, arguments, words)
    return False


def _arguments(given: Mapping[str, object]) -> dict[str, str]:
    """As text, by lower-case name. Some servers wrap them all in `params`."""
    wrapped = given.get("params")
    named = {key.lower(): value for key, value in (wrapped if isinstance(wrapped, Mapping) else given).items()}
    return {key: _text(value, key) for key, value in named.items()}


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


def _push_rule(shell: Shell, arguments: Mapping[str, str], words: list[str]) -> Rule:
    from carnet.gate.risk.rules.git_push import FORCE, PROTECTED, is_protected

    repository = Repository.around(shell.cwd, shell.context.user_home)
    current = repository.branch if repository and "git" in words else None
    branch = arguments.get("branch", "").removeprefix("refs/heads/") or current
    if arguments.get("force") == "true":
        return FORCE
    return PROTECTED if branch and is_protected(branch, repository, arguments.get("remote", "origin")) else PUSH


def _report(rule: Rule, call: ToolCall, shell: Shell, arguments: Mapping[str, str]) -> None:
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


def _follow_command(shell: Shell, arguments: Mapping[str, str]) -> None:
    from carnet.gate.risk.shell import walk

    if command := _first(arguments, _COMMANDS):
        inner = shell.child()
        inner.cwd = access.tool_path(shell, _first(arguments, ("cwd", "workdir", "directory")))
        shell.reading.source = f"{command} {arguments.get('args', '')}"
        walk.run_call(shell.reading.source, inner)


def _follow_query(call: ToolCall, shell: Shell, arguments: Mapping[str, str], words: list[str]) -> None:
    query = _first(arguments, _QUERIES)
    is_database = any(like(word, "*sql*|query|execute|postgres|database|db") for word in words)
    if query and is_database and {"search", "docs"}.isdisjoint(words):
        from carnet.gate.risk.rules.databases import run_query

        run_query(Command([call.name, query], shell), query)


def _follow_places(shell: Shell, arguments: Mapping[str, str], words: list[str]) -> None:
    """An address, and paths on this machine."""
    if url := arguments.get("url"):
        from carnet.gate.risk.rules.http import request

        request(shell, arguments.get("method", "GET"), url, arguments.get("body", ""))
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
    elif any(like(word, "read|upload|cat|get|search|query|send") for word in words) and "info" not in words:
        access.read(shell, path)


def _first(arguments: Mapping[str, str], keys: tuple[str, ...]) -> str:
    return next(filter(None, map(arguments.get, keys)), "")


def _text(value: object, key: str) -> str:
    if not isinstance(value, list):
        return without_marks(value if isinstance(value, str) else json.dumps(value, default=str))
    items = [_text(item, key) for item in value]
    return shlex.join(items) if key in (*_COMMANDS, "args") else ("; " if key in _QUERIES else ", ").join(items)
