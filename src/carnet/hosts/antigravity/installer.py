"""Carnet's group in Antigravity's global hooks.json."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator

from carnet.core.errors import BadFile
from carnet.core.home import Home
from carnet.core.installing import FileChange, Finding, Probe, Site
from carnet.hosts import hook_lines
from carnet.hosts.antigravity import HOOKS_FILE, PRODUCTS, PROFILE, neutral_answer
from carnet.hosts.payloads import Payload, items, mapping, text
from carnet.hosts.settings_files import SettingsFile
from carnet.language.translation import tr

_GROUP = "carnet"
_EVENTS = ("SessionStart", "PreInvocation", "PreToolUse", "PostToolUse", "Stop")
_TIMEOUT = 30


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


def probes(site: Site) -> list[Probe]:
    return hook_lines.probes(_commands(_settings(site).get(_GROUP)), neutral_answer)


def inspect(site: Site) -> list[Finding]:
    findings: list[Finding] = []
    for path in (os.path.join(site.user_home, HOOKS_FILE), os.path.join(site.cwd, ".agents", "hooks.json")):
        try:
            findings += _inspect_file(site, SettingsFile(path))
        except BadFile as error:
            findings.append(Finding("problem", str(error)))
    return findings


def _inspect_file(site: Site, settings: SettingsFile) -> Iterator[Finding]:
    if fault := _fault(settings):
        line, fix = fault
        message = tr("Antigravity ignores all of {path} because of line {line}.", path=settings.path, line=line)
        yield Finding("problem", message, fix)
    if settings.get(_GROUP, "enabled") is False:
        message = tr("Carnet's hooks are disabled in {path}.", path=settings.path)
        yield Finding("problem", message, "carnet install antigravity")
    for name, group in settings.data.items():
        if settings.get(name, "enabled") is not False:
            yield from hook_lines.broken_hooks(site, settings.path, _commands(group))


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
