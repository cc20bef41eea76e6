"""What the person had set up before the day began: rules, a green light, a schedule and a run."""

from __future__ import annotations

import os

from carnet.app import consenting
from carnet.app.runs import dispatching, launching, settling
from carnet.attention import pilot_rules
from carnet.core.launching import RunOutcome
from carnet.core.times import DAY
from carnet.demo.stage import Agent, Stage
from carnet.language.translation import tr
from carnet.memory import memories, rules
from carnet.runs import prompts, schedules
from carnet.runs.launch import Launch
from carnet.sessions.processes import Process
from carnet.store.pilot import PilotRule
from carnet.store.tasks import Tasks


def set_up(stage: Stage, host: str, project: str) -> None:
    stage.minutes_ago(480)
    with stage.human() as work:
        rules.add(work, tr("Write commit subjects in the imperative, under 60 characters."), None, None)
        memories.remember(work, tr("Prefers small pull requests, one subject each."), "preference", None)
        pilot_rules.save(
            work, PilotRule(name=tr("Trust the recommendation"), words="version|format", action="recommended")
        )
        consenting.allow_in_project(work, "forge.write", project, 7 * DAY)
        schedules.add(work, "0 7 * * 1", "UTC", tr("Update the dependencies and run the tests"), Launch(project, host))


def morning_run(stage: Stage, host: str, project: str) -> None:
    stage.minutes_ago(470)
    request = tr("Find out why the nightly export test is flaky")
    with stage.human() as work:
        launched = launching.launch(work, request, Launch(project, host))
        prompt = prompts.opening(Tasks(work.db).get(launched.task_id or 0))
        run = dispatching.claim_next(work, Process(os.getpid(), 0, ""))
    assert run is not None, "Nothing else is queued."
    agent = Agent(stage, host, project, run=run)
    agent.hears(prompt)
    agent.runs("pytest -q tests/export")
    stage.minutes_ago(452)
    answer = tr("It compared dates across midnight. The test now fixes its clock, and passes 200 times in a row.")
    agent.answers(answer, f"done {run.task_id}", closes=1)
    with stage.carnet.writing() as work:
        settling.settle(work, run, RunOutcome())
