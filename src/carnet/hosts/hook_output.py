"""The JSON answer that Claude Code defined and other hosts took up."""

from __future__ import annotations

import json

from carnet.core.events import Reply
from carnet.core.hosts import HookAnswer


def hook_output(event: str, reply: Reply, **specific: object) -> HookAnswer:
    """Carries the reply's block and notice, with the `specific` fields that have a value. Neutral is silence."""
    output: dict[str, object] = {}
    if fields := {name: value for name, value in specific.items() if value}:
        output["hookSpecificOutput"] = {"hookEventName": event, **fields}
    if reply.decision == "block":
        output |= {"decision": "block", "reason": reply.reason}
    if reply.notice:
        output["systemMessage"] = reply.notice
    return HookAnswer(json.dumps(output) if output else "")
