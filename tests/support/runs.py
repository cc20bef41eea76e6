"""Runs in the in-process world: the test plays the supervisor and the host, and no process is started."""

import base64
import hmac
import os
import time

from carnet.app.runs import dispatching, launching, readiness, settling
from carnet.core.launching import RUN_VARIABLE, RunOutcome
from carnet.runs import prompts, spawning
from carnet.runs.launch import Launch
from carnet.sessions.processes import look_up
from carnet.store.outbox import Outbox
from carnet.store.runs import Runs

SUCCESS = RunOutcome()


class Stage:
    def __init__(self, world, monkeypatch):
        self.world = world
        self.spawned = []  # The environment of each supervisor that was asked for.
        monkeypatch.setattr(spawning, "spawn_supervisor", self.spawned.append)
        monkeypatch.setattr(readiness, "require_ready", lambda *arguments, **options: None)

    def launch(self, request, host="claude-code"):
        with self.world.as_human() as work:
            return launching.launch(work, request, Launch(str(self.world.project), host))

    def claim(self):
        with self.world.carnet.writing() as work:
            return dispatching.claim_next(work, look_up(os.getpid()))

    def start(self):
        """The agent of the next run, once it has read its prompt; `.reminder` is what came with it."""
        run = self.claim()
        agent = self.world.agent(run.host, f"run-{run.id}", headless=True)
        agent.environ[RUN_VARIABLE] = str(run.id)
        agent.run = run
        prompt = prompts.RESUMING if run.session_id else prompts.opening(self.world.task(run.task_id))
        agent.reminder = agent.prompt(prompt, "headless").context
        return agent

    def end(self, agent, answer=None, outcome=SUCCESS):
        if answer is not None:
            stopped = agent.stop(answer)
            assert stopped.decision == "neutral", stopped.reason
        with self.world.carnet.writing() as work:
            return settling.settle(work, agent.run, outcome)

    def states(self):
        with self.world.carnet.reading() as work:
            return [run.state for run in sorted(Runs(work.db).recent(-1), key=lambda run: run.id)]

    def alerts(self):
        with self.world.carnet.reading() as work:
            return [(item.reason, item.text) for item in Outbox(work.db).for_human(0)]


def standard_headers(secret, body, call_id, age=0):
    """Signed as the Standard Webhooks specification says, without the library that Carnet checks with."""
    moment = int(time.time() - age)
    signature = hmac.digest(base64.b64decode(secret[6:]), f"{call_id}.{moment}.".encode() + body, "sha256")
    signed = {"timestamp": str(moment), "signature": f"v1,{base64.b64encode(signature).decode()}"}
    return {f"webhook-{name}": value for name, value in {"id": call_id, **signed}.items()}


def github_headers(secret, body, delivery="1", event="workflow_run"):
    signature = hmac.digest(secret.encode(), body, "sha256").hex()
    return {"X-Hub-Signature-256": f"sha256={signature}", "X-GitHub-Delivery": delivery, "X-GitHub-Event": event}
