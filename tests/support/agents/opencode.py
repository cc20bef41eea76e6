"""Drives the real opencode 1.x, against the OpenAI Chat Completions API."""

import json
import re
import uuid

from tests.support.agents import Agent
from tests.support.model import Call, Say, after_last, event_stream


class ChatCompletions:
    def is_turn(self, path, body):
        return bool(body.get("tools"))

    def news(self, body):
        return after_last(body["messages"], lambda message: message["role"] == "assistant")

    def encode(self, step, path, body):
        if isinstance(step, Say):
            delta, reason = {"content": step.text}, "stop"
        else:
            function = {"name": step.name, "arguments": json.dumps(step.arguments)}
            call = {"index": 0, "id": f"call_{uuid.uuid4().hex}", "type": "function", "function": function}
            # Real models narrate their calls, and opencode reports that text as it does a final answer.
            delta, reason = {"content": "One moment.", "tool_calls": [call]}, "tool_calls"
        usage = {"prompt_tokens": 100, "completion_tokens": 5, "total_tokens": 105}
        return event_stream(
            {"id": "1", "choices": [{"index": 0, "delta": {"role": "assistant", **delta}}]},
            {"id": "1", "choices": [{"index": 0, "delta": {}, "finish_reason": reason}], "usage": usage},
            "[DONE]",
            named=False,
        )


class Driver(Agent):
    host = package = "opencode"
    dialect = ChatCompletions()

    def configure(self, **settings):
        switches = ("MODELS_FETCH", "AUTOUPDATE", "LSP_DOWNLOAD", "DEFAULT_PLUGINS")
        self.sandbox.environ |= {f"OPENCODE_DISABLE_{name}": "1" for name in switches}
        provider = {
            "npm": "@ai-sdk/openai-compatible",
            "options": {"baseURL": f"{self.model.url}/v1", "apiKey": "dummy"},
            "models": {"model": {"limit": {"context": 100_000, "output": 4000}}},
        }
        defaults = {"provider": {"scripted": provider}, "model": "scripted/model", "snapshot": False}
        self.sandbox.write(".config/opencode/opencode.json", defaults | settings)

    def headless_command(self, prompt):
        return ["opencode", "run", prompt]

    def terminal_command(self):
        return ["opencode"]

    def is_idle(self, screen):
        """The stop check runs once the screen is already idle."""
        if "ctrl+p commands" not in screen or re.search("esc (again to )?interrupt", screen):
            return False
        return not self.running_hooks("stop")

    def shell(self, command):
        return Call("bash", {"command": command, "description": "Run it"})

    def ask(self, question, *options):
        choices = [{"label": option, "description": option} for option in options]
        return Call("question", {"questions": [{"question": question, "header": "Choice", "options": choices}]})

    def delegate(self, prompt):
        return Call("task", {"description": "Help out", "prompt": prompt, "subagent_type": "general"})

    def running_hooks(self, event):
        return self.sandbox.running(lambda argv: argv[-2:] == [self.host, event])
