"""Plays Claude Code against the hook commands that `carnet install` wrote, without running Claude Code."""

import json
import os
import signal
import socket
import subprocess
import sys
import sysconfig
import uuid
import venv
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from tests.support.sandbox import CARNET
from tests.support.waiting import DEADLINE, wait_until

CHECKOUT = Path(__file__).resolve().parents[2]


def bare_environment(folder):
    """A virtual environment that borrows this one's libraries, but has no Carnet. Returns its site-packages."""
    venv.create(folder, symlinks=True)
    packages = folder / "lib" / f"python3.{sys.version_info.minor}" / "site-packages"
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    return packages


def start_cockpit(sandbox, carnet=(CARNET,)):
    """Returns once it answers hooks."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    cockpit = sandbox.start(*carnet, "serve", "--port", port)
    wait_until(lambda: lane_server(sandbox) == cockpit.pid and cockpit.stdout, lambda: f"no cockpit: {cockpit}")
    return cockpit


def lane_server(sandbox):
    """The id of the process that offers to answer hooks, or None."""
    with suppress(FileNotFoundError):
        return int((sandbox.carnet_home / "lane/cockpit").read_text().split()[0])


def kill_group(pid):
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(pid, signal.SIGKILL)


def decision(answer):
    """`allow`, `deny`, `block`, or None for the neutral answer."""
    return answer.get("decision") or answer.get("hookSpecificOutput", {}).get("permissionDecision")


class HookedSession:
    """Each call returns the hook's answer, or None if the whole hook was killed."""

    def __init__(self, sandbox, name=None):
        self.sandbox = sandbox
        self.id = name or str(uuid.uuid4())
        self.transcript = sandbox.write(f".claude/projects/project/{self.id}.jsonl", "")
        self.process = sandbox.start("sleep", "3600")  # Stands for the agent, so that the test stays the human.
        self.environ = sandbox.environ | {
            "CLAUDECODE": "1",
            "CLAUDE_CODE_SESSION_ID": self.id,
            "CLAUDE_PID": str(self.process.pid),
        }
        self.prelude = ""  # Shell commands to run before each hook.
        self.on_start = lambda process: None
        self._turn = None

    def begin_turn(self):
        self._turn = str(uuid.uuid4())

    def say(self, text):
        self.begin_turn()
        answer = self.call("UserPromptSubmit", prompt=text)
        self.log_prompt(text)
        return answer

    def shell(self, command):
        """The command is only judged, never run."""
        return self.call("PreToolUse", **self.tool("Bash", command=command))

    def stop(self, answer):
        return self.call("Stop", last_assistant_message=answer, stop_hook_active=False)

    def carnet(self, *arguments, **options):
        """As the agent runs it."""
        return self.sandbox.run(self.sandbox.carnet_home / "bin/carnet", *arguments, environ=self.environ, **options)

    def tool(self, name, **arguments):
        return {"tool_name": name, "tool_input": arguments, "tool_use_id": f"toolu_{uuid.uuid4().hex}"}

    def log_prompt(self, text):
        row = {"type": "user", "message": {"role": "user", "content": text}, "promptId": self._turn}
        row |= {"origin": {"kind": "human"}, "turnOrigin": "human", "timestamp": datetime.now(UTC).isoformat()}
        with self.transcript.open("a") as file:
            file.write(json.dumps(row, separators=(",", ":")) + "\n")

    def command(self, event):
        groups = json.loads((self.sandbox.home / ".claude/settings.json").read_text())["hooks"][event]
        return next(hook["command"] for group in groups for hook in group["hooks"] if not hook.get("asyncRewake"))

    def payload(self, event, **fields):
        common = {"session_id": self.id, "transcript_path": str(self.transcript), "cwd": str(self.sandbox.project)}
        return json.dumps(common | {"hook_event_name": event, "prompt_id": self._turn} | fields).encode()

    def call(self, event, **fields):
        pipe, argv = subprocess.PIPE, ["/bin/sh", "-c", self.prelude + self.command(event)]
        where = {"env": self.environ, "cwd": self.sandbox.project, "start_new_session": True}
        with subprocess.Popen(argv, stdin=pipe, stdout=pipe, stderr=pipe, **where) as hook:
            try:
                self.on_start(hook)
                output, errors = hook.communicate(self.payload(event, **fields), DEADLINE)
            finally:
                kill_group(hook.pid)
        if hook.returncode == -signal.SIGKILL:
            return None
        assert (hook.returncode, errors) == (0, b"")
        return json.loads(output or "{}")
