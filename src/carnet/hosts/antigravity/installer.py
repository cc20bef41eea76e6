"""Carnet's group in Antigravity's global hooks.json."""

from __future__ import annotations

import json
import os
import re
import shutil
from collections.abc import Iterator
from functools import partial

from carnet.core.home import Home
from carnet.core.installing import FileChange, Finding, Probe, Site, Trial
from carnet.hosts import hook_lines, other_hooks
from carnet.hosts.antigravity import HOOKS_FILE, PRODUCTS, PROFILE, neutral_answer
from carnet.hosts.payloads import Payload, items, mapping, text
from carnet.hosts.settings_files import SettingsFile, inspect_files
from carnet.language.translation import tr

_GROUP = "carnet"
_EVENTS = ("SessionStart", "PreInvocation", "PreToolUse", "PostToolUse", "Stop")
_TIMEOUT = 30
_DECISIONS = ("allow", "auto_approve", "ask", "force_ask", "deny", "deny_unless_prior_grant")
_ANSWER_FIELDS = {"decision", "reason", "overwrite", "permissionOverrides"}


def is_present(site: Site) -> bool:
    folders = [os.path.join(site.user_home, ".gemini", name) for name in (*PRODUCTS, "config")]
    return any(map(os.path.isdir, folders)) or shutil.which("agy", path=site.environ.get("PATH")) is not None


def plan_install(site: Site) -> list[FileChange]:
    settings = _settings(site)
    settings.data[_GROUP] = {"enabled": True, **{event: [_entry(site.home, event)] for event in _EVENTS}}
    return settings.changes(tr("Add Carnet's hooks"))


def plan_uninstall(site: Site) -> list[FileChange]:
    settings = _settings(site)
    settings.data.pop(_GROUP, None)
    return settings.changes(tr("Remove Carnet's hooks"))


def next_step() -> str:
    return tr("Restart Antigravity, then check that /hooks lists carnet.")


def probes(site: Site) -> list[Probe | Trial]:
    settings = _settings(site)
    return [*hook_lines.probes(_commands(settings.get(_GROUP)), neutral_answer), *_trials(site, settings)]


def inspect(site: Site) -> list[Finding]:
    paths = (os.path.join(site.user_home, HOOKS_FILE), os.path.join(site.cwd, ".agents", "hooks.json"))
    return inspect_files(paths, lambda settings: _inspect_file(site, settings))


def _trials(site: Site, settings: SettingsFile) -> Iterator[Trial]:
    """The person's other hooks that come before a shell command. A project's hooks are not theirs, and never run."""
    call = {"name": "run_command", "args": {"CommandLine": "ls", "Cwd": site.cwd}}
    common = {"conversationId": "carnet-doctor", "workspacePaths": [site.cwd], "cwd": site.cwd, "transcriptPath": ""}
    payload = json.dumps({**common, "hookEventName": "PreToolUse", "stepIdx": 0, "toolCall": call})
    entries = [entry for group in _enabled(settings) for entry in items(group, "PreToolUse") if _sees_shell(entry)]
    for _, command in _commands({"PreToolUse": entries}):
        if command and not hook_lines.is_ours(command) and not other_hooks.fault_of(site, settings.path, command):
            yield Trial(command, os.path.dirname(settings.path), payload, partial(_judge, settings.path, command))


def _sees_shell(entry: object) -> bool:
    matcher = text(entry, "matcher")
    try:
        return matcher == "*" or bool(re.search(matcher, "run_command"))
    except re.error:
        return False


def _judge(path: str, command: str, status: int, output: str) -> Finding | None:
    if status:
        cause = tr("it fails with status {status}, which denies the tool", status=status)
    elif not output.strip():
        cause = tr("it answers nothing where a decision is expected, which some versions take for a denial")
    elif not _is_decision(output):
        cause = tr("its answer is no valid decision, which denies the tool")
    else:
        return None
    return other_hooks.broken_hook(path, "PreToolUse", command, cause)


def _is_decision(output: str) -> bool:
    try:
        answer = json.loads(output)
    except ValueError:
        return False
    return text(answer, "decision") in _DECISIONS and answer.keys() <= _ANSWER_FIELDS


def _inspect_file(site: Site, settings: SettingsFile) -> Iterator[Finding]:
    if fault := _fault(settings):
        line, fix = fault
        message = tr("Antigravity ignores all of {path} because of line {line}.", path=settings.path, line=line)
        yield Finding("problem", message, fix)
    if settings.get(_GROUP, "enabled") is False:
        message = tr("Carnet's hooks are disabled in {path}.", path=settings.path)
        yield Finding("problem", message, "carnet install antigravity")
    if settings.has_bom:
        message = tr("Antigravity may ignore all of {path}: line 1 starts with a byte order mark.", path=settings.path)
        yield Finding("warning", message, tr("Save it as UTF-8 without a BOM."))
    for group in _enabled(settings):
        yield from other_hooks.broken_hooks(site, settings.path, _commands(group))


def _enabled(settings: SettingsFile) -> list[object]:
    return [group for name, group in settings.data.items() if settings.get(name, "enabled") is not False]


def _fault(settings: SettingsFile) -> tuple[int, str] | None:
    """The line that makes the host drop the whole file without a word, and the fix."""
    if line := settings.line_beyond_json():
        return line, tr("Remove the comment or the trailing comma.")
    for name, group in settings.data.items():
        if not isinstance(group, dict):
            return settings.line_of(name), tr("Remove {name} from that file.", name=name)
        if any(isinstance(handler.get("timeout"), float) for _, handler in _handlers(group)):
            return settings.line_of(name), tr("Give each timeout of {name} in whole seconds.", name=name)
    return None


def _entry(home: Home, event: str) -> Payload:
    command = hook_lines.hook_line(home, PROFILE.name, event, neutral_answer(event))
    handler = {"type": "command", "command": command, "timeout": _TIMEOUT}
    return {"matcher": "*", "hooks": [handler]} if event.endswith("ToolUse") else handler


def _handlers(group: object) -> Iterator[tuple[str, Payload]]:
    for event in mapping(group):
        for entry in items(group, event):
            yield from ((event, mapping(handler)) for handler in items(entry, "hooks") or [entry])


def _commands(group: object) -> list[tuple[str, str]]:
    return [(event, text(handler, "command")) for event, handler in _handlers(group)]


def _settings(site: Site) -> SettingsFile:
    return SettingsFile(os.path.join(site.user_home, HOOKS_FILE))
