"""Carnet's hooks in Codex's hooks.json, and its MCP server in config.toml."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Iterator

from carnet.core.errors import BadFile
from carnet.core.installing import FileChange, Finding, Probe, Site
from carnet.hosts import hook_lines, other_hooks
from carnet.hosts.codex import PROFILE
from carnet.hosts.codex.config import Config
from carnet.hosts.codex.hooks import EVENTS
from carnet.hosts.payloads import field, items, mapping, text
from carnet.hosts.settings_files import SettingsFile
from carnet.language.translation import tr

_SERVER = "carnet"
_TIMEOUT = 60
# Never `required`: with Carnet gone, Codex would then refuse to start.
_SERVER_SETTINGS = {"args": ["mcp"], "startup_timeout_sec": _TIMEOUT, "default_tools_approval_mode": "approve"}
_SHORT_TIMEOUTS = {"Interrupt": 3, "SessionEnd": 3}  # Codex allows these events no more.


def is_present(site: Site) -> bool:
    return os.path.isdir(_folder(site)) or shutil.which("codex", path=site.environ.get("PATH")) is not None


def plan_install(site: Site) -> list[FileChange]:
    hooks = _hooks(site)
    hook_lines.set_hooks(hooks, {event: [{"hooks": [_handler(site, event)]}] for event in EVENTS})
    server = {"command": site.home.agent_command, **_SERVER_SETTINGS}
    registered = _config(site).with_server(_SERVER, server, tr("Add Carnet's MCP server"))
    return hooks.changes(tr("Add Carnet's hooks")) + registered


def plan_uninstall(site: Site) -> list[FileChange]:
    hooks = _hooks(site)
    hook_lines.set_hooks(hooks, {})
    unregistered = _config(site).without_server(_SERVER, tr("Remove Carnet's MCP server"))
    return hooks.changes(tr("Remove Carnet's hooks")) + unregistered


def next_step() -> str:
    return tr("Start codex and trust Carnet's hooks when it asks. Until then, it skips them.")


def probes(site: Site) -> list[Probe]:
    return hook_lines.probes(hook_lines.commands(_hooks(site)))


def inspect(site: Site) -> list[Finding]:
    try:
        return list(_findings(site))
    except BadFile as error:
        return [Finding("problem", str(error))]


def _findings(site: Site) -> Iterator[Finding]:
    hooks, config = _hooks(site), _config(site)
    if line := hooks.line_beyond_json():
        problem = tr("Codex ignores all of {path}: line {line} is not strict JSON.", path=hooks.path, line=line)
        yield Finding("problem", problem, tr("Remove the comment or the trailing comma."))
    if hooks.has_bom:
        problem = tr("Codex ignores all of {path}: line 1 starts with a byte order mark.", path=hooks.path)
        yield Finding("problem", problem, tr("Save it as UTF-8 without a BOM."))
    if untrusted := list(_untrusted(hooks, config)):
        problem = tr("Codex skips these hooks, which are untrusted or off: {events}.", events=", ".join(untrusted))
        yield Finding("problem", problem, tr("Start codex, then trust and enable them under /hooks."))
    project = Config(os.path.join(site.cwd, ".codex", "config.toml"))
    for path, data in {config.path: config.data, project.path: project.data}.items():
        if field(data, "features", "hooks") is False:
            fix = tr("Remove {name} from that file.", name="hooks = false")
            yield Finding("problem", tr("{path} turns every hook off.", path=path), fix)
    yield from other_hooks.broken_hooks(site, hooks.path, hook_lines.commands(hooks))


def _untrusted(hooks: SettingsFile, config: Config) -> Iterator[str]:
    """Codex records trust by file, event and position."""
    states = mapping(config.data, "hooks", "state")
    for event in EVENTS:
        name = re.sub(r"(?<=.)(?=[A-Z])", "_", event).lower()
        for place, group in enumerate(items(hooks.data, "hooks", event)):
            if any(hook_lines.is_ours(text(handler, "command")) for handler in items(group, "hooks")):
                paths = (hooks.path, os.path.join(os.path.realpath(os.path.dirname(hooks.path)), "hooks.json"))
                state = next(filter(None, (states.get(f"{path}:{name}:{place}:0") for path in paths)), None)
                if not text(state, "trusted_hash") or field(state, "enabled") is False:
                    yield event


def _handler(site: Site, event: str) -> dict[str, object]:
    line = hook_lines.in_any_shell(hook_lines.hook_line(site.home, PROFILE.name, event))
    return {"type": "command", "command": line, "timeout": _SHORT_TIMEOUTS.get(event, _TIMEOUT)}


def _folder(site: Site) -> str:
    return site.environ.get("CODEX_HOME") or os.path.join(site.user_home, ".codex")


def _hooks(site: Site) -> SettingsFile:
    return SettingsFile(os.path.join(_folder(site), "hooks.json"))


def _config(site: Site) -> Config:
    return Config(os.path.join(_folder(site), "config.toml"))
