"""Invented payloads in a host's own format, so that the demo can go through the real hooks.

An adapter takes part by holding `rehearsal.json`: one template per step, in which `"$name"` stands for a value.
"""

from __future__ import annotations

import json
from pathlib import Path
from typing import Literal

from carnet import hosts
from carnet.core.record import Record

Step = Literal["prompt", "shell", "stop", "end"]


class Cue(Record):
    event: str
    payload: bytes
    transcript_row: str  # What the host writes to its transcript after the hook; may be empty.


def rehearsed_hosts() -> list[str]:
    return [name for name in hosts.names() if _templates(name).exists()]


def cue(host: str, step: Step, **values: str) -> Cue:
    def filled(fields: dict[str, object]) -> dict[str, object]:
        return {
            name: values[value[1:]] if isinstance(value, str) and value[:1] == "$" else value
            for name, value in fields.items()
        }

    template = json.loads(_templates(host).read_bytes(), object_hook=filled)[step]
    row = json.dumps(template["transcript"]) + "\n" if "transcript" in template else ""
    return Cue(template["event"], json.dumps(template["payload"]).encode(), row)


def unattended_marks(host: str) -> dict[str, str]:
    """The variables by which the host tells its hooks that nobody is there."""
    return dict(json.loads(_templates(host).read_bytes()).get("unattended", {}))


def _templates(host: str) -> Path:
    return Path(__file__).parent / host.replace("-", "_") / "rehearsal.json"
