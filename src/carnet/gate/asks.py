"""From a classified action to the decision that a card shows."""

from __future__ import annotations

import hashlib
import json
import subprocess

from carnet.core.actions import Action, ToolCall
from carnet.gate.cards import Ask
from carnet.language.translation import tr

LONGEST_SHOWN = 20_000
_MOST_COMMITS = 10


def ask_for(action: Action, call: ToolCall) -> Ask:
    text = call_text(call)
    # A card shows the path of an edit, and not what is written there.
    is_shown_whole = len(text) <= LONGEST_SHOWN and not call.edits
    return Ask(
        kind=action.kind,
        level=action.level,
        summary=action.summary,
        # Only ever compared, and a URL or a recipient may hold a secret.
        target=_digest(action.target) if action.target else _digest(text, action.directory or call.cwd),
        names=action.names,
        git_commit=action.commit if action.level == "critical" else None,
        command=_clipped(text),
        directory=action.directory or call.cwd,
        call_digest=_digest(text, call.cwd) if is_shown_whole else None,
        leaving=_clipped(action.leaving),
    )


def with_commits(ask: Ask, action: Action) -> Ask:
    """Adds the commits that would leave. It runs git, so it is only for a line about to be shown."""
    if not action.revisions:
        return ask
    command = [
        "git",
        "log",
        "--no-show-signature",
        f"--max-count={_MOST_COMMITS + 1}",
        "--format=%h %s",
        *action.revisions,
        "--",
    ]
    try:
        listed = subprocess.run(
            command, cwd=ask.directory, stdin=subprocess.DEVNULL, capture_output=True, timeout=1, check=True
        )
    except (OSError, ValueError, subprocess.SubprocessError):
        return ask
    commits = listed.stdout.decode(errors="replace").splitlines()
    shown = [*commits[:_MOST_COMMITS], *([tr("… and more")] if len(commits) > _MOST_COMMITS else [])]
    return ask.replace(leaving="\n".join(filter(None, [ask.leaving, *shown])))


def call_text(call: ToolCall) -> str:
    """The exact call, as a card shows it."""
    if call.kind == "shell":
        return call.command
    arguments = json.dumps(call.arguments, ensure_ascii=False, sort_keys=True, default=str) if call.arguments else ""
    return " ".join(filter(None, [call.server, call.name, *call.paths, *(edit.path for edit in call.edits), arguments]))


def call_key(call: ToolCall) -> str:
    """Pairs the end of a call with its start, also on hosts that give calls no id."""
    return call.key or _digest(call_text(call))


def _clipped(text: str) -> str:
    return text if len(text) <= LONGEST_SHOWN else f"{text[:LONGEST_SHOWN]}\n{tr('… and more')}"


def _digest(*parts: str) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()
