"""Puts the plugin in opencode's global configuration folder. No settings file is edited."""

from __future__ import annotations

import json
import re
import shlex
import shutil
from importlib import resources
from pathlib import Path

from carnet.core.home import Home
from carnet.core.installing import FileChange, Finding, Probe, Site
from carnet.hosts.opencode import PROFILE
from carnet.hosts.settings_files import file_change, read_bytes
from carnet.language.translation import tr

_SDK = "@opencode-ai/plugin"
_MANIFEST = {"dependencies": {_SDK: "*"}}
# Once it has any plugin, opencode waits at start-up for npm to install its SDK: 87 seconds when offline.
# Carnet's plugin needs no SDK, and these files tell opencode that there is nothing to install.
_PLACEHOLDERS = {
    "package.json": json.dumps(_MANIFEST).encode(),
    "package-lock.json": json.dumps({"lockfileVersion": 3, "packages": {"": _MANIFEST}}).encode(),
    "node_modules/.carnet": b"",
}
_PROBED = ("chat.message", "tool.execute.before", "stop")
_STRAY_EXPORT = re.compile(r"""^[ \t]*export\s+(?:const|let|var)\s+(\w+)\s*=\s*["'`\d\[]""", re.MULTILINE)


def is_present(site: Site) -> bool:
    return _folder(site).is_dir() or bool(shutil.which(PROFILE.programs[0], path=site.environ.get("PATH", "")))


def plan_install(site: Site) -> list[FileChange]:
    plugin = file_change(str(_plugin(site)), _plugin_source(site.home), tr("Add Carnet's plugin"))
    if _scripts_needing_sdk(site):
        return plugin + _remove_placeholders(site)
    if any((_folder(site) / name).exists() for name in ("package.json", "package-lock.json")):
        return plugin
    summary = tr("Spare opencode a wait for npm at start-up")
    return plugin + [
        change
        for name, held in _PLACEHOLDERS.items()
        for change in file_change(str(_folder(site) / name), held, summary)
    ]


def plan_uninstall(site: Site) -> list[FileChange]:
    return file_change(str(_plugin(site)), None, tr("Remove Carnet's plugin")) + _remove_placeholders(site)


def next_step() -> str:
    return tr("Restart opencode to load the plugin.")


def probes(site: Site) -> list[Probe]:
    if not _plugin(site).exists():
        return []
    return [Probe(event, shlex.join([site.home.launcher, PROFILE.name, event]), "{}", "{}") for event in _PROBED]


def inspect(site: Site) -> list[Finding]:
    findings = [
        Finding("problem", tr("{name} is set, which turns hooks off.", name=name), tr("Unset {name}.", name=name))
        for name in PROFILE.off_variables
        if site.environ.get(name, "").lower() in ("1", "true")
    ]
    for path, source in _other_scripts(site, "plugin").items():
        if "export default" not in source and (stray := _STRAY_EXPORT.search(source)):
            problem = tr("opencode drops {path}, which exports {name}: not a plugin.", path=path, name=stray[1])
            findings.append(Finding("warning", problem, tr("Export only the plugin from that file.")))
    return findings


def _plugin_source(home: Home) -> bytes:
    template = resources.files(__package__).joinpath("plugin.js").read_text(encoding="utf-8")
    paths = {"LAUNCHER": home.launcher, "COMMANDS": str(Path(home.agent_command).parent)}
    return re.sub(r'"__([A-Z]+)__"', lambda found: json.dumps(paths[found[1]]), template).encode()


def _folder(site: Site) -> Path:
    return Path(site.environ.get("XDG_CONFIG_HOME") or Path(site.user_home, ".config"), "opencode")


def _plugin(site: Site) -> Path:
    return _folder(site) / "plugins" / "carnet.js"


def _other_scripts(site: Site, kind: str) -> dict[Path, str]:
    paths = [path for folder in (kind, f"{kind}s") for path in sorted(_folder(site).glob(f"{folder}/*.[jt]s"))]
    return {path: (read_bytes(str(path)) or b"").decode(errors="replace") for path in paths if path != _plugin(site)}


def _scripts_needing_sdk(site: Site) -> bool:
    return any(_SDK in source for kind in ("plugin", "tool") for source in _other_scripts(site, kind).values())


def _remove_placeholders(site: Site) -> list[FileChange]:
    """Those that opencode or the person has since rewritten are theirs."""
    paths = {str(_folder(site) / name): held for name, held in _PLACEHOLDERS.items()}
    summary = tr("Let opencode install its plugin SDK")
    return [FileChange(path, held, None, summary) for path, held in paths.items() if read_bytes(path) == held]
