"""Codex CLI, through hooks.json, with Carnet's verbs as MCP tools because its sandbox cannot write to the store."""

from __future__ import annotations

from carnet.core.hosts import Profile

PROFILE = Profile(
    name="codex",
    title="Codex CLI",
    programs=("codex",),
    identity_variables=("CODEX_SESSION_ID", "CODEX_THREAD_ID", "CODEX_TOOL_CALL_ID"),
    session_variable="CODEX_SESSION_ID",
    hook_files=("~/.codex/hooks.json", "$CODEX_HOME/hooks.json"),
    switch_files=("~/.codex/config.toml", "$CODEX_HOME/config.toml", ".codex/config.toml"),
    off_settings=(r"\b(?:codex_)?hooks\W{0,2}\s*=\s*false", r"\[hooks\.state[^\[]*enabled\s*=\s*false"),
    off_flags=(
        *("--disable hooks", "disable hooks", "--ignore-user-config"),
        *("-c features.hooks=false", "--config features.hooks=false"),
    ),
    off_variables=("CODEX_HOME",),
    prompt_feeders=("queue", "resume"),
    credential_files=("~/.codex/auth.json", "$CODEX_HOME/auth.json"),
    unhooked_stdin=True,
    shows_notices=True,
    files_by_mcp=True,
    mcp_session_field=("x-codex-turn-metadata", "session_id"),
)
