"""Carnet's hooks in Gemini CLI's user settings, and a policy that lets agent verbs run unprompted."""

from __future__ import annotations

import os
import shlex
import shutil
from collections.abc import Iterator

import tomlkit

from carnet.core.home import Home
from carnet.core.installing import FileChange, Finding, Probe, Site
from carnet.core.verbs import AGENT_VERBS
from carnet.hosts import hook_lines, other_hooks
from carnet.hosts.gemini_cli import PROFILE
from carnet.hosts.gemini_cli.hooks import EVENTS
from carnet.hosts.payloads import texts
from carnet.hosts.settings_files import SettingsFile, file_change, inspect_files
from carnet.language.translation import tr

_HOOK_NAME = "carnet"
_TIMEOUT_MS = 60_000


def is_present(site: Site) -> bool:
    """Antigravity keeps its files in the same folder, so the folder alone proves nothing."""
    return os.path.exists(_settings_path(site)) or shutil.which("gemini", path=site.environ.get("PATH")) is not None


def plan_install(site: Site) -> list[FileChange]:
    settings = SettingsFile(_settings_path(site))
    hook_lines.set_hooks(settings, {event: [{"hooks": [_handler(site.home, event)]}] for event in EVENTS})
    policy = file_change(_policy_path(site), _policy(site.home), tr("Let Carnet's agent verbs run without a prompt"))
    return settings.changes(tr("Add Carnet's hooks")) + policy


def plan_uninstall(site: Site) -> list[FileChange]:
    settings = SettingsFile(_settings_path(site))
    hook_lines.set_hooks(settings, {})
    policy = file_change(_policy_path(site), None, tr("Remove Carnet's policy"))
    return settings.changes(tr("Remove Carnet's hooks")) + policy


def next_step() -> str:
    return tr("Restart Gemini CLI. It runs hooks only in the folders that you trust.")


def probes(site: Site) -> list[Probe]:
    return hook_lines.probes(hook_lines.commands(SettingsFile(_settings_path(site))))


def inspect(site: Site) -> list[Finding]:
    paths = [_settings_path(site), os.path.join(site.cwd, ".gemini", "settings.json")]
    return inspect_files(paths, lambda settings: _inspect_file(site, settings))


def _inspect_file(site: Site, settings: SettingsFile) -> Iterator[Finding]:
    path = settings.path
    if settings.get("hooksConfig", "enabled") is False:
        fix = tr("Remove {name} from that file.", name="hooksConfig.enabled")
        yield Finding("problem", tr("{path} turns every hook off.", path=path), fix)
    if _HOOK_NAME in texts(settings.data, "hooksConfig", "disabled"):
        fix = tr("In Gemini CLI, run {command}.", command=f"/hooks enable {_HOOK_NAME}")
        yield Finding("problem", tr("{path} turns Carnet's hooks off.", path=path), fix)
    if settings.get("experimental", "modelSteering"):
        problem = tr("{path} turns on model steering, so messages typed mid-turn escape the ledger.", path=path)
        yield Finding("warning", problem, tr("Remove {name} from that file.", name="experimental.modelSteering"))
    yield from other_hooks.broken_hooks(site, path, hook_lines.commands(settings))


def _handler(home: Home, event: str) -> dict[str, object]:
    line = hook_lines.hook_line(home, PROFILE.name, event)
    return {"name": _HOOK_NAME, "type": "command", "command": line, "timeout": _TIMEOUT_MS}


def _policy(home: Home) -> bytes:
    """The lowest priority, so that the person's own rules win. Gemini CLI checks each part of a compound command."""
    programs = ("carnet", shlex.quote(home.agent_command))
    prefixes = tomlkit.array().multiline(True)
    prefixes.extend(f"{program} {verb}" for program in programs for verb in AGENT_VERBS)
    rule = {"toolName": "run_shell_command", "decision": "allow", "priority": 0, "commandPrefix": prefixes}
    return f"# Written by `carnet install`.\n{tomlkit.dumps({'rule': [rule]})}".encode()


def _folder(site: Site) -> str:
    return os.path.join(site.environ.get("GEMINI_CLI_HOME") or site.user_home, ".gemini")


def _settings_path(site: Site) -> str:
    return os.path.join(_folder(site), "settings.json")


def _policy_path(site: Site) -> str:
    return os.path.join(_folder(site), "policies", "carnet.toml")
