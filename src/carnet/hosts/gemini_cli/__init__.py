"""Gemini CLI, through the hooks in its settings.json."""

from __future__ import annotations

from carnet.core.hosts import Profile

_SETTINGS = ("~/.gemini/settings.json", "$GEMINI_CLI_HOME/.gemini/settings.json")

# Its shells name no session, so a command's session is found through the process that the hooks report.
PROFILE = Profile(
    name="gemini-cli",
    title="Gemini CLI",
    programs=("gemini",),
    identity_variables=("GEMINI_CLI",),
    hook_files=_SETTINGS,
    switch_files=(*_SETTINGS, ".gemini/settings.json"),
    off_settings=(r'"hooksConfig"\s*:\s*\{[^}]*(?:"enabled"\s*:\s*false|"carnet")',),
    off_variables=("GEMINI_CLI_HOME",),
    prompt_feeders=("--resume", "-r", "--session-id", "--session-file"),
    credential_files=("~/.gemini/oauth_creds.json", "$GEMINI_CLI_HOME/.gemini/oauth_creds.json"),
    shows_notices=True,
)
