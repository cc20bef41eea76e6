"""Drives the real Claude Code, against the Anthropic Messages API."""

import json
import re
import uuid

from tests.support.agents import Agent
from tests.support.model import Call, Say, after_last, event_stream
from tests.support.waiting import wait_until

API_KEY = "a-dummy-key-for-the-scripted-model"


class Messages:
    def is_turn(self, path, body):
        return bool(body.get("tools")) and "count_tokens" not in path

    def news(self, body):
        return after_last(body["messages"], lambda message: message["role"] == "assistant")

    def encode(self, step, path, body):
        if isinstance(step, Say):
            block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": step.text}
        else:
            block = {"type": "tool_use", "id": f"toolu_{uuid.uuid4().hex}", "name": step.name, "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(step.arguments)}
        usage = {"input_tokens": 100, "output_tokens": 5}
        message = {"id": f"msg_{uuid.uuid4().hex}", "type": "message", "role": "assistant", "content": []}
        stop = {"stop_reason": "end_turn" if isinstance(step, Say) else "tool_use"}
        return event_stream(
            {"type": "message_start", "message": message | {"model": body.get("model"), "usage": usage}},
            {"type": "content_block_start", "index": 0, "content_block": block},
            {"type": "content_block_delta", "index": 0, "delta": delta},
            {"type": "content_block_stop", "index": 0},
            {"type": "message_delta", "delta": stop, "usage": usage},
            {"type": "message_stop"},
        )


class Driver(Agent):
    host = package = "claude-code"
    dialect = Messages()

    def configure(self):
        self.sandbox.environ |= {
            "ANTHROPIC_BASE_URL": self.model.url,
            "ANTHROPIC_API_KEY": API_KEY,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        }
        state = {
            "hasCompletedOnboarding": True,
            "customApiKeyResponses": {"approved": [API_KEY[-20:]]},
            "projects": {str(self.sandbox.project): {"hasTrustDialogAccepted": True}},
        }
        self.sandbox.write(".claude.json", state)
        self.sandbox.write(".claude/settings.json", {"permissions": {"allow": ["Bash"]}})

    def headless_command(self, prompt):
        return ["claude", "-p", "--permission-mode", "manual", "--", prompt]

    def terminal_command(self):
        return ["claude", "--permission-mode", "manual"]

    def is_idle(self, screen):
        """While the input box holds text the footer shows no hint at all, even mid-turn."""
        return bool(re.search(" mode on.* · ", screen)) and "esc to interrupt" not in screen

    def shell(self, command):
        return Call("Bash", {"command": command})

    def ask(self, question, *options):
        choices = [{"label": option, "description": option} for option in options]
        asked = {"question": question, "header": "Choice", "options": choices, "multiSelect": False}
        return Call("AskUserQuestion", {"questions": [asked]})

    def delegate(self, prompt):
        return Call("Agent", {"description": "Help out", "prompt": prompt, "subagent_type": "general-purpose"})

    def wait_for_transcript(self, words):
        """Claude Code writes its rows in batches, a moment after the fact."""
        folder = self.sandbox.home / ".claude" / "projects"
        wait_until(lambda: any(words in path.read_text() for path in folder.glob("*/*.jsonl")), f"no row has {words}")
