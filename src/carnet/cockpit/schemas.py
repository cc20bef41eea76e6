"""What the JSON API takes and gives. Listings have the shape of the command line's `--json`."""

from __future__ import annotations

from typing import Annotated

from pydantic import BaseModel, Field

from carnet.attention.rows import Section
from carnet.core.actions import Level
from carnet.ledger.rules import Move
from carnet.store.tasks import Resolution, State

Priority = Annotated[int, Field(ge=1, le=5, description="1 is the most urgent. Giving it locks it.")]


class Given(BaseModel, extra="forbid"):
    """A misspelt field is refused, not ignored."""


class Shown(BaseModel, extra="allow"):
    """Later releases may add fields."""


class TaskQuery(Given):
    done: bool = False
    q: str = Field("", description="Words that must all stand in the title or text.")
    project: str | None = None
    host: str | None = None
    limit: int = Field(200, ge=1, le=1000)
    offset: int = Field(0, ge=0, le=10**9)


class NewTask(Given):
    text: str
    project: str = Field(description="The full path of the project's folder.")
    priority: Priority | None = None


class TaskChange(Given):
    title: str | None = None
    text: str | None = None
    priority: Priority | None = None
    state: Move | None = None
    why: str = Field("", description="The reason for `state`.")
    session: str | None = Field(None, description="The new owner, by the host's own id; null for nobody.")


class Approval(Given):
    confirmation: str | None = None


class Refusal(Given):
    reason: str = ""


class Answer(Given):
    text: str


class Task(Shown):
    id: int
    title: str
    text: str
    state: State
    resolution: Resolution | None
    priority: int
    locked: bool
    host: str | None
    session: str | None
    project: str


class Line(Shown):
    number: int
    kind: str
    level: Level
    summary: str
    state: str
    command: str
    receipt: str


class Card(Shown):
    id: int
    kind: str
    session: str
    lines: list[Line]


class Outcome(Shown):
    card: Card
    confirmation: str | None = Field(None, description="Good once, for this line, for five minutes.")


class Row(Shown):
    id: int
    section: Section
    reason: str
    title: str
    count: int
    task: int | None
    card: int | None
    question: int | None


class Failure(Shown):
    detail: str
