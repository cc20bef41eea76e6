"""Drives the real Codex CLI, against the OpenAI Responses API."""

import json
import uuid

import tomlkit

from tests.support.agents import Agent
from tests.support.model import Call, Say, after_last, event_stream
from tests.support.terminal import Terminal


class Responses:
    def is_turn(self, path, body):
        return bool(body.get("tools"))

    def news(self, body):
        return after_last(
            body["input"], lambda item: item.get("role") == "assistant" or item["type"] == "function_call"
        )

    def encode(self, step, path, body):
        key = uuid.uuid4().hex
        if isinstance(step, Say):
            item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": step.text}]}
        else:
            namespace, _, name = step.name.rpartition(".")
            item = {"type": "function_call", "call_id": key, "name": name, "arguments": json.dumps(step.arguments)}
            item |= {"namespace": namespace} if namespace else {}
        usage = {"input_tokens": 100, "output_tokens": 5, "total_tokens": 105}
        return event_stream(
            {"type": "response.created", "response": {"id": key}},
            {"type": "response.output_item.done", "item": item},
            {"type": "response.completed", "response": {"id": key, "usage": usage}},
        )


class Driver(Agent):
    host = package = "codex"
    dialect = Responses()

    def configure(self):
        provider = {"name": "scripted", "base_url": f"{self.model.url}/v1", "wire_api": "responses"}
        settings = {
            "model": "scripted-model",
            "model_provider": "scripted",
            "check_for_update_on_startup": False,
            # A scripted model would otherwise call the MCP tools before their server has started.
            "mcp_optional_startup_grace_ms": 60_000,
            # Codex's own sandbox needs kernel features that containers often withhold.
            "sandbox_mode": "danger-full-access",
            "model_providers": {"scripted": provider},
            "projects": {str(self.sandbox.project): {"trust_level": "trusted"}},
            "analytics": {"enabled": False},
            "features": {"plugins": False},
        }
        self.sandbox.write(".codex/config.toml", tomlkit.dumps(settings))

    def headless_command(self, prompt):
        return ["codex", "exec", "--dangerously-bypass-hook-trust", prompt]

    def terminal_command(self):
        return ["codex"]

    def open(self, *arguments):
        """Trusts the hooks, as the person must."""
        self.terminal = Terminal(self.sandbox, *self.terminal_command(), *arguments)
        self.terminal.wait_for("Trust all and continue")
        self.terminal.press("Down")
        self.terminal.wait_for("› 2. Trust all")
        self.terminal.press("Enter")
        self.wait_idle()
        return self.terminal

    def send(self, prompt):
        """Codex takes an Enter that closely follows fast typing for a new line, but not one that follows a paste."""
        before = self.terminal.screen().count(prompt)
        self.terminal.paste(prompt)
        self.terminal.wait_until(lambda screen: screen.count(prompt) > before, "the pasted prompt")
        self.terminal.press("Enter")

    def is_idle(self, screen):
        return "scripted-model" in screen and "›" in screen and "esc to interrupt" not in screen

    def shell(self, command):
        return Call("exec_command", {"cmd": command})
