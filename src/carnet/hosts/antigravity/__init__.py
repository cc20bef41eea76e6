"""Google Antigravity (the `agy` command, the app and the IDE), through the user's hooks.json."""

from __future__ import annotations

from carnet.core.hosts import Profile

HOOKS_FILE = ".gemini/config/hooks.json"
PRODUCTS = ("antigravity-cli", "antigravity", "antigravity-ide")  # Each has its folder under ~/.gemini.

PROFILE = Profile(
    name="antigravity",
    title="Antigravity",
    programs=("agy",),
    identity_variables=("ANTIGRAVITY_AGENT", "ANTIGRAVITY_CONVERSATION_ID", "ANTIGRAVITY_TRAJECTORY_ID"),
    session_variable="ANTIGRAVITY_CONVERSATION_ID",
    hook_files=(f"~/{HOOKS_FILE}",),
    switch_files=(f"~/{HOOKS_FILE}",),
    off_settings=(r"carnet\W*enabled\W*false",),
    prompt_feeders=("--conversation", "--continue", "-c"),
    transcript_folders=tuple(f"~/.gemini/{product}/brain/*/.system_generated" for product in PRODUCTS),
)


def neutral_answer(event: str) -> str:
    """Before a tool, `{}` denies the call; "allow" leaves it to the person's own policy."""
    return '{"decision":"allow"}' if event == "PreToolUse" else "{}"
