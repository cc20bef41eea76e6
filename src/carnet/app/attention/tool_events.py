"""Attention's part in tool calls."""

from __future__ import annotations

from carnet.app.visit import Visit
from carnet.core.actions import ToolCall


def tool_starting(visit: Visit, call: ToolCall) -> None:
    """The agent goes on: the call was not denied, and is none of Carnet's verbs."""


def tool_finished(visit: Visit, call: ToolCall) -> None:
    """Any call has ended."""
