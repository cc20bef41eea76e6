"""Drives the real Gemini CLI, against the Gemini API."""

from tests.support.agents import Agent
from tests.support.model import Call, Say, after_last, event_stream


class GenerateContent:
    def is_turn(self, path, body):
        return "streamGenerateContent" in path

    def news(self, body):
        return after_last(body["contents"], lambda content: content["role"] == "model")

    def encode(self, step, path, body):
        if isinstance(step, Say):
            part = {"text": step.text}
        else:
            part = {"functionCall": {"name": step.name, "args": step.arguments}}
        candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
        usage = {"promptTokenCount": 100, "candidatesTokenCount": 5, "totalTokenCount": 105}
        return event_stream({"candidates": [candidate], "usageMetadata": usage}, named=False)


class Driver(Agent):
    host = package = "gemini-cli"
    dialect = GenerateContent()

    def configure(self):
        self.sandbox.environ |= {
            "GEMINI_API_KEY": "dummy",
            "GOOGLE_GEMINI_BASE_URL": self.model.url,
            "GEMINI_CLI_TRUST_WORKSPACE": "true",
        }
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "model": {"name": "gemini-2.5-flash"},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "privacy": {"usageStatisticsEnabled": False},
            "tools": {"useRipgrep": False},
        }
        self.sandbox.write(".gemini/settings.json", settings)
        rule = 'toolName = "run_shell_command"\ncommandPrefix = "git"\ndecision = "allow"\npriority = 1\n'
        self.sandbox.write(".gemini/policies/git.toml", f"[[rule]]\n{rule}")

    def headless_command(self, prompt):
        return ["gemini", "--prompt", prompt]

    def terminal_command(self):
        return ["gemini"]

    def is_idle(self, screen):
        return "Type your message" in screen and "esc to cancel" not in screen and "Executing Hook" not in screen

    def shell(self, command):
        """Only git passes the host's own permissions, so that tests can show that Carnet's verbs do too."""
        return Call("run_shell_command", {"command": command})
