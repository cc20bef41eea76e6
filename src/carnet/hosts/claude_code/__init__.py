"""Claude Code, through the hooks in the user's settings."""

from __future__ import annotations

from carnet.core.hosts import Profile

# Names on the command line of the two hooks that wait, beside the host's own events, which never do.
WAKE_LISTENER = "Wake"
DIALOG_LISTENER = "Answer"
WAKE_SUMMARY = "News from Carnet"

PROFILE = Profile(
    name="claude-code",
    title="Claude Code",
    programs=("claude",),
    identity_variables=("CLAUDECODE", "CLAUDE_CODE_SESSION_ID", "CLAUDE_PID"),
    session_variable="CLAUDE_CODE_SESSION_ID",
    pid_variable="CLAUDE_PID",
    hook_files=("~/.claude/settings.json", "$CLAUDE_CONFIG_DIR/settings.json"),
    switch_files=(
        "~/.claude/settings.json",
        "~/.claude/settings.local.json",
        "$CLAUDE_CONFIG_DIR/settings.json",
        ".claude/settings.json",
        ".claude/settings.local.json",
    ),
    off_settings=(r"disableAllHooks\W*true", r"CLAUDE_CODE_(?:SIMPLE|SAFE_MODE)\W*(?:1|true)"),
    off_flags=("--bare", "--safe-mode", "--restricted", "--setting-sources !user", "--settings"),
    off_variables=("CLAUDE_CODE_SIMPLE", "CLAUDE_CODE_SAFE_MODE", "CLAUDE_CONFIG_DIR"),
    prompt_feeders=("--resume", "-r", "--continue", "-c", "--session-id", "attach"),
    # Beside the transcripts are notes that the agent writes for itself.
    transcript_folders=("~/.claude/projects/*/*.jsonl", "$CLAUDE_CONFIG_DIR/projects/*/*.jsonl"),
    credential_files=("~/.claude/.credentials.json", "$CLAUDE_CONFIG_DIR/.credentials.json"),
    shows_notices=True,
    wakes=True,
    answers_dialogs=True,
)
