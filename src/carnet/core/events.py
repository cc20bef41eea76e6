"""What hosts report and what Carnet replies, in no host's format."""

from __future__ import annotations

from typing import Literal

from carnet.core.actions import ToolCall
from carnet.core.record import Record

Origin = Literal["human", "headless", "machine", "unverified"]

# Starts everything that Carnet says to an agent, so that adapters know it when a host plays it back as a prompt.
FEEDBACK_MARK = "[Carnet]"
# Set by the launcher to an id of the hook call, the same on each try.
DELIVERY_VARIABLE = "CARNET_DELIVERY"


class Source(Record):
    """Where events come from."""

    host: str
    session: str  # The host's id. A subagent's events carry the id of the session that it belongs to.
    cwd: str
    transcript: str | None = None
    pid: int | None = None  # The agent's own process, never an enclosing IDE.
    headless: bool = False
    subagent: bool = False


class Event(Record):
    """Something that happened in a session."""


class SessionStarted(Event):
    reason: Literal["startup", "resume", "compact", "clear"] = "startup"
    takes_context: bool = True  # As for MessageArrived.


class MessageArrived(Event):
    text: str
    origin: Origin
    key: str | None = None  # Two arrivals with one key are one message. None where the host gives no id.
    typed: str | None = None  # `text` with each pasted or expanded span as FOREIGN; None if the host cannot tell.
    turn_key: str | None = None  # The host's id of the running turn, where it has one.
    may_queue: bool = False  # If it came mid-turn, the model has not read it until a Sighting or Delivered says so.
    takes_context: bool = True  # False if this reply cannot carry the reminder; the next ContextWanted then does.


class Sighting(Event):
    """The host's own record of a message that arrived earlier."""

    text: str
    origin: Origin
    recalled: bool = False  # The person took it back from the host's queue.
    at: float | None = None  # When the host wrote the row; it tells apart messages with the same words.


class Delivered(Event):
    """The model has now read every message that was queued."""


class ContextWanted(Event):
    """The model is about to be called, and the reply can carry whatever it has yet to be told."""


class ToolStarting(Event):
    call: ToolCall


class ToolFinished(Event):
    call: ToolCall
    failed: bool = False
    takes_context: bool = True


class Asked(Record):
    text: str
    options: tuple[str, ...] = ()


class DialogOpened(Event):
    """The host shows its question tool, its plan approval or its own permission prompt."""

    kind: Literal["question", "plan", "permission"]
    key: str  # The same in the matching DialogClosed and Listening.
    questions: tuple[Asked, ...]  # For a plan or a permission: one, holding the plan or what is asked.


class DialogClosed(Event):
    key: str
    answers: tuple[str, ...] | None = None  # One per question; ("yes",) for an approved plan; None if dismissed.


class Stopping(Event):
    answer: str | None  # None where only the transcript has it.
    tentative: bool = False  # The host cannot yet tell whether the agent stops here: answer, but record nothing.


class Interrupted(Event):
    error: str | None = None  # The API error; None when the person interrupted.


class SessionEnded(Event):
    pass


class HooksSwitchedOff(Event):
    """A settings change would turn Carnet off. A denial keeps the running session hooked."""

    path: str


class Listening(Event):
    """Asks, without waiting, whether there is a reason to wake the idle agent or an answer for its dialog."""

    listener: str  # Unique to the asking process. A newer listener of the same purpose replaces the older one.
    dialog: str | None = None  # The dialog's key; None to listen for a wake-up.


class Delivery(Record):
    """One payload, decoded."""

    source: Source
    events: tuple[Event, ...] = ()
    waits: bool = False  # The hook process is a listener: it repeats the last event while the reply is "wait".


class Reading(Record):
    """What a transcript gained since the last cursor."""

    cursor: str
    events: tuple[Event, ...] = ()
    answer: str | None = None  # The agent's latest text, for hosts whose stop payload lacks it.


class Reply(Record):
    # allow, deny: a tool call. block: a stop. wake, answer, wait: a listener, which "neutral" dismisses.
    decision: Literal["neutral", "allow", "deny", "block", "wake", "answer", "wait"] = "neutral"
    reason: str = ""  # For the agent, with deny, block and wake.
    context: str = ""  # For the agent, beside the prompt or tool result.
    notice: str = ""  # For the human, in the host's terminal.
    answers: tuple[str, ...] = ()  # With "answer": one per question; for a plan, "yes" or the change wanted.
