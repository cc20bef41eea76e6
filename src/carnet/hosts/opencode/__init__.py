"""opencode 1.x and 2.x, through a plugin that forwards its hooks to Carnet's launcher."""

from __future__ import annotations

from carnet.core.hosts import Profile

PROFILE = Profile(
    name="opencode",
    title="opencode",
    programs=("opencode", "opencode2"),
    identity_variables=("OPENCODE", "OPENCODE_PID", "OPENCODE_SESSION_ID"),
    session_variable="OPENCODE_SESSION_ID",
    pid_variable="OPENCODE_PID",
    hook_files=("~/.config/opencode/plugins/carnet.js", "$XDG_CONFIG_HOME/opencode/plugins/carnet.js"),
    off_flags=("--pure",),
    off_variables=("OPENCODE_PURE", "XDG_CONFIG_HOME"),
    prompt_feeders=("--session", "-s", "--continue", "-c", "--attach", "attach"),
    credential_files=("~/.local/share/opencode/auth.json", "$XDG_DATA_HOME/opencode/auth.json"),
    shows_notices=True,
    wakes=True,
    answers_dialogs=True,
)
