"""Carnet's hooks in Claude Code's user settings."""

from __future__ import annotations

import os
import shlex
import shutil
from collections.abc import Iterator

from carnet.core.home import Home
from carnet.core.installing import FileChange, Finding, Probe, Site
from carnet.core.times import HOUR
from carnet.hosts import hook_lines, other_hooks
from carnet.hosts.claude_code import DIALOG_LISTENER, PROFILE, WAKE_LISTENER, WAKE_SUMMARY, dialogs
from carnet.hosts.hook_lines import Group, hook_line, waking_line
from carnet.hosts.settings_files import SettingsFile, inspect_files
from carnet.language.translation import tr

_EVENTS = (
    *("SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "PostToolUseFailure"),
    *("Stop", "StopFailure", "Interrupt", "ConfigChange", "SessionEnd"),
)
_BEFORE_IDLE = ("SessionStart", "Stop")  # A listener started by Interrupt would take the news and wake nobody.
# Without a message of its own, a wake-up reaches the model as a hook's "blocking error".
_WAKING = {"asyncRewake": True, "rewakeSummary": WAKE_SUMMARY, "rewakeMessage": "While you were idle:"}
# A hook that times out lets the call through, so this is far beyond what one takes on a stalled machine.
_TIMEOUT = 60
_LISTENER_TIMEOUT = 13 * HOUR  # Listeners end by themselves before this.
_OFF_VARIABLES = ("CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE")


def is_present(site: Site) -> bool:
    return os.path.isdir(_folder(site)) or shutil.which("claude", path=site.environ.get("PATH")) is not None


def plan_install(site: Site) -> list[FileChange]:
    settings = _user_settings(site)
    hook_lines.set_hooks(settings, _groups(site.home))
    return settings.changes(tr("Add Carnet's hooks"))


def plan_uninstall(site: Site) -> list[FileChange]:
    settings = _user_settings(site)
    hook_lines.set_hooks(settings, {})
    return settings.changes(tr("Remove Carnet's hooks"))


def next_step() -> str:
    return ""  # Running sessions take up new settings by themselves.


def probes(site: Site) -> list[Probe]:
    return hook_lines.probes(hook_lines.commands(_user_settings(site)))


def inspect(site: Site) -> list[Finding]:
    findings = [
        Finding("problem", tr("{name} is set, which turns hooks off.", name=name), tr("Unset {name}.", name=name))
        for name in _OFF_VARIABLES
        if site.environ.get(name, "0") not in ("", "0", "false")
    ]
    project = [os.path.join(site.cwd, ".claude", name) for name in ("settings.json", "settings.local.json")]
    paths = [os.path.join(_folder(site), "settings.json"), *project]
    return findings + inspect_files(paths, lambda settings: _inspect_file(site, settings))


def _inspect_file(site: Site, settings: SettingsFile) -> Iterator[Finding]:
    path = settings.path
    if line := settings.line_beyond_json():
        text = tr("Claude Code ignores all of {path}: line {line} is not strict JSON.", path=path, line=line)
        yield Finding("problem", text, tr("Remove the comment or the trailing comma."))
    if settings.get("disableAllHooks"):
        text = tr("{path} turns every hook off, on line {line}.", path=path, line=settings.line_of("disableAllHooks"))
        yield Finding("problem", text, tr("Remove {name} from that file.", name="disableAllHooks"))
    if settings.get("sandbox", "enabled") and not settings.get("sandbox", "filesystem", "allowWrite"):
        text = tr("Claude Code's sandbox keeps the agent's `carnet` commands from the ledger; hooks still work.")
        fix = tr("To let them through, add {home} to sandbox.filesystem.allowWrite.", home=site.home.root)
        yield Finding("warning", text, fix)
    yield from other_hooks.broken_hooks(site, path, hook_lines.commands(settings))


def _groups(home: Home) -> dict[str, list[Group]]:
    lines = {event: hook_line(home, PROFILE.name, event) for event in (*_EVENTS, "PermissionRequest", DIALOG_LISTENER)}
    lines["SessionStart"] = f"{_define_carnet(home)}; {lines['SessionStart']}"
    groups: dict[str, list[Group]] = {event: [{"hooks": [_handler(lines[event], _TIMEOUT)]}] for event in _EVENTS}
    waker = _handler(waking_line(home, PROFILE.name, WAKE_LISTENER), _LISTENER_TIMEOUT)
    for event in _BEFORE_IDLE:
        groups[event].append({"hooks": [waker | _WAKING]})
    answerable = "|".join(dialogs.TOOLS)
    groups["PermissionRequest"] = [
        {"matcher": f"^(?!(?:{answerable})$)", "hooks": [_handler(lines["PermissionRequest"], _TIMEOUT)]},
        {"matcher": answerable, "hooks": [_handler(lines[DIALOG_LISTENER], _LISTENER_TIMEOUT)]},
    ]
    return groups


def _handler(command: str, timeout: int) -> dict[str, object]:
    # The status message stands for the command in what the person and the model are shown.
    return {"type": "command", "command": command, "timeout": timeout, "statusMessage": "Carnet"}


def _define_carnet(home: Home) -> str:
    """Gives the agent's shells a `carnet` where PATH has none."""
    function = f'command -v carnet >/dev/null || carnet() {{ {shlex.quote(home.agent_command)} "$@"; }}'
    return f"""[ -z "$CLAUDE_ENV_FILE" ] || printf '%s\\n' {shlex.quote(function)} >>"$CLAUDE_ENV_FILE\""""


def _folder(site: Site) -> str:
    return site.environ.get("CLAUDE_CONFIG_DIR") or os.path.join(site.user_home, ".claude")


def _user_settings(site: Site) -> SettingsFile:
    return SettingsFile(os.path.join(_folder(site), "settings.json"))
