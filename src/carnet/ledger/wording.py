"""Tasks and their history in words, for the human."""

from __future__ import annotations

from carnet.language.translation import mark, tr
from carnet.sessions.work import Work
from carnet.store.history import Entry
from carnet.store.tasks import Notes, Task

STATES = {
    "new": mark("new"),
    "todo": mark("to do"),
    "doing": mark("doing"),
    "blocked": mark("blocked"),
    "later": mark("later"),
    "done": mark("done"),
    "finished": mark("finished"),
    "answered": mark("answered"),
    "merged": mark("merged"),
    "dropped": mark("dropped"),
}
FLAGS = {
    "let_go": mark("left unfiled at stop"),
    "abandoned": mark("its session ended"),
    "never_started": mark("never started"),
    "withdrawn": mark("withdrawn"),
    "unproven": mark("no tool call or evidence"),
}
_ACTORS = {"human": mark("you"), "agent": mark("agent"), "pilot": mark("pilot"), "system": "Carnet"}
_EVENTS = {
    "task.created": mark("noted"),
    "task.retitled": mark("retitled"),
    "task.edited": mark("edited"),
    "task.split": mark("split"),
    "task.noted": mark("evidence added"),
    "task.followed_up": mark("follow-up merged in"),
    "task.message_attached": mark("message attached"),
    "task.unlocked": mark("unlocked"),
    "task.undone": mark("last change undone"),
    "task.assigned": mark("reassigned"),
    "task.released": FLAGS["abandoned"],
    "task.regained": mark("regained by its session"),
    "task.let_go": FLAGS["let_go"],
    "task.withdrawn": FLAGS["withdrawn"],
    "card.raised": mark("card raised"),
    "line.raised": mark("approval asked"),
    "line.approved": mark("approved"),
    "line.refused": mark("refused"),
    "light.given": mark("green light given"),
}


def rank(task: Task) -> str:
    return tr("P{priority} locked", priority=task.priority) if task.locked else f"P{task.priority}"


def state(task: Task) -> str:
    return tr(STATES[task.resolution or task.state])


def marks(task: Task) -> list[str]:
    """Its reason and its flag."""
    into = f"→ #{task.merged_into}" if task.merged_into else ""
    return list(filter(None, [task.why, into, tr(FLAGS[task.flag]) if task.flag else ""]))


def actor(kind: str) -> str:
    return tr(_ACTORS.get(kind, kind))


def describe_entry(work: Work, entry: Entry) -> str:
    after = entry.detail.get("after", {})
    parts = [tr(_EVENTS[entry.kind])] if entry.kind in _EVENTS else []
    if reached := after.get("resolution") or after.get("state"):
        parts.append(tr(STATES[reached]) + (f" → #{after['merged_into']}" if after.get("merged_into") else ""))
    if "priority" in after:
        parts.append(f"P{entry.detail['before']['priority']} → P{after['priority']}")
    if after.get("locked"):
        parts.append(tr("locked"))
    if "action" in entry.detail:
        parts.append(entry.detail["action"])
    note = Notes(work.db).find(entry.ref) if "after" in entry.detail else None
    text = ", ".join(parts) or entry.kind.replace(".", " ").replace("_", " ")
    return f"{text}: {note.text}" if note else text
