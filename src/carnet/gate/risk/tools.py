"""MCP tools, judged by the words of their name and by their arguments."""

from __future__ import annotations

import json
from collections.abc import Mapping

from carnet.core.actions import FileEdit, ToolCall
from carnet.core.verbs import role_of
from carnet.gate.risk import access
from carnet.gate.risk.rules import reasons
from carnet.gate.risk.shell.state import Command, Shell
from carnet.gate.risk.shell.syntax import UNKNOWN, without_marks
from carnet.gate.risk.table import Rule, added_rule, like, words_of

# Here a pattern lists words that the name must hold, in any order, the server's included. Examples are `server/tool`.
TOOL_RULES = (
    Rule(
        "tool.merge",
        "pr.merge",
        reasons.MERGES,
        "merge pull|pr !create !update\nmerge|accept merge mr\naccept|auto merge\nmerge merge request",
        ("github/merge_pull_request", "gitlab/merge_merge_request", "gitlab/accept_merge_request"),
        ("github/get_pull_request", "gitlab/list_merge_requests", "pdf/merge_files"),
    ),
    Rule(
        "tool.payment",
        "payment",
        reasons.MOVES_MONEY,
        """create|send|make|capture|confirm|issue payment|refund|payout|charge|transfer|subscription !link
        stripe|paypal|square pay|refund|finalize|cancel
        buy|purchase
        transfer|send funds|money""",
        ("stripe/create_refund", "paypal/pay_order", "vercel/buy_domain"),
        ("stripe/list_payment_intents", "stripe/create_customer"),
    ),
    Rule(
        "tool.destroy",
        "data.destroy",
        reasons.DELETES_DATA,
        """delete|drop|destroy|truncate|purge|reset database|db|table|collection|bucket|repository|repo|project|volume
        delete many|all
        flushall|flushdb""",
        ("mongodb/drop-collection", "github/delete_repository", "neon/delete_project"),
        ("postgres/describe_table", "playwright/browser_drag_and_drop"),
    ),
    Rule(
        "tool.deploy",
        "deploy",
        reasons.DEPLOYS,
        """deploy|redeploy !status !logs
        create|promote|rollback|trigger|delete deployment
        apply migration
        kubectl|kubernetes|k8s|helm|terraform apply|delete|create|patch|scale|install|upgrade|uninstall|destroy""",
        ("vercel/deploy_to_vercel", "kubernetes/pods_delete", "supabase/apply_migration"),
        ("vercel/list_deployments", "netlify/get-deploy", "kubernetes/kubectl_get"),
    ),
    Rule(
        "tool.publish",
        "package.publish",
        reasons.PUBLISHES,
        "publish package|npm|release|crate\ncreate release",
        ("github/create_release",),
        ("github/get_latest_release",),
    ),
    Rule(
        "tool.delete-branch",
        "git.force",
        reasons.ERASES_COMMITS,
        "github|gitlab|gitea|bitbucket delete branch|ref|tag",
        ("gitlab/delete_branch",),
        ("github/list_branches",),
    ),
    Rule(
        "tool.push",
        "git.push",
        reasons.SHARES_COMMITS,
        "git|files push\ngithub|gitlab|gitea|bitbucket create|update|delete file|branch",
        ("github/push_files", "github/create_or_update_file"),
        ("git/git_commit", "github/get_file_contents"),
    ),
    Rule(
        "tool.forge",
        "forge.write",
        reasons.NOTIFIES,
        """create|add|update|edit|close|reopen|delete|submit|write|save|assign|transition|approve|reply \
        issue|pull|pr|mr|merge|comment|review|ticket|discussion
        github|gitlab|gitea|bitbucket create|fork|run|rerun|trigger""",
        ("github/create_pull_request", "linear/create_issue", "gitlab/create_merge_request", "jira/addCommentToIssue"),
        ("github/search_issues", "github/pull_request_read"),
    ),
    Rule(
        "tool.message",
        "message.send",
        reasons.SENDS,
        """send|post|reply|forward|add|schedule message|email|mail|sms|dm|thread|tweet|invite|notification !draft
        slack|gmail|discord|telegram|teams|whatsapp|twilio|outlook send|post|reply|forward
        create tweet""",
        ("slack/slack_post_message", "gmail/send_email", "gmail/send_draft"),
        ("gmail/create_draft", "slack/slack_get_thread_replies"),
    ),
)

_READS = "get|list|search|read|describe|fetch|find|view|show|check|count|retrieve|lookup|download|inspect"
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
    rules = [rule for rule in TOOL_RULES if not reads and not rehearses and _named(rule, words)][:1]
    for added in shell.context.policy.rules:
        word, _, pattern = added.pattern.partition(" ")
        if word == "mcp" and (like(call.name, pattern) or like(f"{call.server}/{call.name}", pattern)):
            rules.append(added_rule(added))
    for rule in rules:
        _report(rule, call, shell, arguments)
    if not rules and not rehearses:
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
        walk.run_script(script, shell)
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
