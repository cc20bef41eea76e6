"""Tasks as JSON, Markdown or CSV."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

Rows = Sequence[dict[str, Any]]
COLUMNS = (
    "id",
    "title",
    "state",
    "resolution",
    "priority",
    "locked",
    "host",
    "session",
    "project",
    "why",
    "created_at",
    "updated_at",
    "text",
)


def as_json(tasks: Rows) -> str:
    return json.dumps(tasks, ensure_ascii=False, indent=2) + "\n"


def as_markdown(tasks: Rows) -> str:
    lines = ["# Carnet"]
    for project, group in groupby(sorted(tasks, key=lambda task: task["project"]), key=lambda task: task["project"]):
        lines += ["", f"## {_escaped(project)}", ""]
        for task in group:
            box = "x" if task["state"] == "done" else " "
            facts = filter(None, [f"P{task['priority']}", task["resolution"] or task["state"], task["why"]])
            lines.append(f"- [{box}] #{task['id']} {_escaped(task['title'])} ({_escaped(', '.join(facts))})")
            if task["text"] != task["title"]:
                lines += [f"  > {_escaped(line)}".rstrip() for line in task["text"].strip().splitlines()]
    return "\n".join(lines) + "\n"


def as_csv(tasks: Rows) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([COLUMNS, *([_inert(task[column]) for column in COLUMNS] for task in tasks)])
    return text.getvalue()


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*\[\]<>]", r"\\\g<0>", " ".join(text.splitlines()))


def _inert(value: object) -> object:
    """A spreadsheet runs a cell that starts like a formula."""
    risky = isinstance(value, str) and (value[:1] in ("\t", "\r", "\n") or value.lstrip()[:1] in tuple("=+-@＝＋－＠"))
    return f"'{value}" if risky else value


FORMATS: dict[str, Callable[[Rows], str]] = {"json": as_json, "markdown": as_markdown, "md": as_markdown, "csv": as_csv}
