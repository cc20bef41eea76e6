"""Scripts and named tasks. Their content is unknown, so their name decides."""

from __future__ import annotations

import os

from carnet.gate.risk import access
from carnet.gate.risk.dispatch import is_rehearsal
from carnet.gate.risk.index import FAMILIES
from carnet.gate.risk.places import real
from carnet.gate.risk.rules import reasons
from carnet.gate.risk.shell import walk
from carnet.gate.risk.shell.state import Command
from carnet.gate.risk.shell.syntax import UNKNOWN
from carnet.gate.risk.table import Rule, like, words_of
from carnet.language.translation import mark

DEPLOY = Rule(
    "task.deploy",
    "deploy",
    mark("Its name says that it deploys."),
    stops=("./scripts/deploy.sh prod", "make deploy-staging", "npm run deploy:prod", "python deploy.py", "just deploy"),
    spares=("make -n deploy", "make test-deploy", "cat deploy.sh", "npm run deploy:check", "./deploy.sh --dry-run"),
)
PUBLISH = Rule(
    "task.publish",
    "package.publish",
    mark("Its name says that it publishes."),
    stops=("make publish", "bash scripts/publish.sh", "./gradlew :lib:publish", "npm run release", "rake release"),
    spares=("make release", "./gradlew publishToMavenLocal", "npm run release:notes", "./gradlew assembleRelease"),
)
DATABASE = Rule(
    "task.database",
    "data.destroy",
    reasons.DROPS_DATABASE,
    stops=("bin/rails db:drop", "npm run db:reset", "mix ecto.reset"),
    spares=("bin/rails db:migrate", "RAILS_ENV=test rake db:drop", "mix ecto.migrate"),
)

_LOOKS = "check|lint|validate|verify|plan|diff|status|logs|help|list|info|doctor"
_HARMLESS = (
    "test|tests|spec|e2e|dry|dryrun|local|build|notes|config|prepare|mock|render|template|preflight|synth|checklist|"
    "utils|util|helpers|helper|common|example|subscribe|stats"
)
_MESSAGING = "event*|message*|msg|mqtt|topic|queue|kafka|redis|pubsub|metric*|lock"
_PREPARES = "gen|generate|make|create|show|print|get|parse|analyze|fix|update|clean|setup|init|pre|is|can"
_RUNNER_VALUES = (
    "-C -f -j -I -o -d -x -p -s -P --file --directory --justfile --dir --exclude-task --project-dir --tests "
    "-T -D -t --target --targets --filter --scope"
)
_PACKAGE_VALUES = "-w --workspace --prefix -F --filter -C --dir --cwd"
# With `make`, a release is usually an optimised build.
_RELEASES_BY_NAME = ("npm", "pnpm", "yarn", "bun", "rake")
# What follows the task is its argument.
_TAKE_ONE_TASK = ("rails", "mix", "nx", "go", "bazel", "lerna", "mise", "hardhat", "lein")
_OWN_VERBS = ("install", "exec", "link", "unlink", "test", "env", "set", "rm", "x")


def run_task(command: Command, name: str) -> None:
    is_script = "/" in command.words[0] and "gradle" not in command.program and command.program.startswith(name.lower())
    only_looks = is_script and like("".join(command.args[:1]), _LOOKS)
    if only_looks or is_rehearsal(command) or _is_set(command, "DRY_RUN=1|DRY_RUN=true"):
        return
    for step in " ".join(words_of(name)).split(" and "):
        if rule := _task_rule(command, step.split(), releases=is_script or command.program in _RELEASES_BY_NAME):
            rule.report_command(command)


def _task_rule(command: Command, words: list[str], *, releases: bool) -> Rule | None:
    """`releases` tells whether a task named release is one that publishes."""
    if not words or _only_looks(words):
        return None
    if "deploy" in words or "redeploy" in words:
        return DEPLOY
    if "publish" in words or words == ["jib"] or (words[0] == "release" and releases):
        return None if any(like(word, _MESSAGING) for word in words) else PUBLISH
    is_database = not {"db", "database", "ecto"}.isdisjoint(words)
    return DATABASE if is_database and _empties(words) and not _is_set(command, "*_ENV=test") else None


def _only_looks(words: list[str]) -> bool:
    return like(words[0], _PREPARES) or any(like(word, f"{_LOOKS}|{_HARMLESS}") for word in words)


def _empties(words: list[str]) -> bool:
    return words[-2:] == ["schema", "load"] or any(
        like(word, "drop|reset|wipe|purge|truncate|nuke|replant") for word in words
    )


def _is_set(command: Command, choices: str) -> bool:
    settings = [f"{name}={value}" for name, value in command.shell.variables.items()]
    return any(like(word, choices) for word in (*settings, *command.args))


def _script(command: Command) -> str | None:
    shell, word = command.shell, command.words[0]
    if not access.uses_other_home(shell):
        access.check_identity(shell)
    if real(shell.path(word)) == real(command.context.home.launcher):
        from carnet.gate.risk.rules.carnet import HUMAN_VERB

        HUMAN_VERB.report_command(command)
    elif UNKNOWN in command.program:
        _unknown_program(command)
    elif (text := shell.content(word)) != UNKNOWN:
        return _run_written(command, text)
    else:
        name = os.path.splitext(command.program)[0]
        run_task(command, name)
        in_deploy_folder = os.path.basename(os.path.dirname(word)) == "deploy" and like(name, "prod*|staging|run")
        if in_deploy_folder or command.args[:1] == ("deploy",):
            run_task(command, "deploy")
    return None


def _run_written(command: Command, text: str) -> str:
    from carnet.gate.risk.rules.shells import run_text

    run_task(command, os.path.splitext(command.program)[0])
    interpreter = text.partition("\n")[0][2:].split() if text.startswith("#!") else []
    if interpreter and not interpreter[-1].endswith("sh") and not interpreter[0].endswith("sh"):
        return walk.run_words([*interpreter, *command.words], command.shell.child())
    shell = command.shell.child()
    walk.set_arguments(shell, command.args)
    return run_text(text, shell, command.stdin)


def _unknown_program(command: Command) -> None:
    """`$GIT push`, `$RM -rf x` and `$SUDO rm -r x` are still plain to a reader."""
    from carnet.gate.risk.rules.shells import runs_download

    piped = "" if command.args or "$SHELL" not in command.shell.reading.source else command.stdin or ""
    if runs_download(command.words[0], command.shell) or runs_download(piped, command.shell) or not command.args:
        return
    first = command.args[0]
    guess = ["git"] if first in ("push", "reset") else ["rm"] if first in ("-rf", "-fr") else []
    if guess or (len(command.args) > 1 and any(first in programs.split() for programs in FAMILIES.values())):
        walk.run_words([*guess, *command.args], command.shell.child())


def _targets(command: Command) -> None:
    options = command.options(_RUNNER_VALUES if command.program != "make" else "-C -f -I -o --file --directory")
    if options.has("-n --just-print --recon --list -l --show --summary") or (
        options.has("-m") and "gradle" in command.program
    ):
        return
    names = options.operands
    if command.program == "nx" and options.has("-t --target --targets"):
        names = [options.value("-t --target --targets")]
    if command.program in _TAKE_ONE_TASK:
        names = names[1:2] if names[:1] in (["run"], ["release"]) else names[:1]
    for name in names:
        if "=" not in name and ("/" not in name or command.program in _TAKE_ONE_TASK):
            run_task(command, name.rpartition(":" if "gradle" in command.program else "/")[2])


def _package_script(command: Command) -> None:
    words = command.options(_PACKAGE_VALUES, stop=True).operands
    if words[:1] == ["workspace"]:
        words = words[2:]
    elif words[:2] == ["workspaces", "foreach"]:
        words = Command(words[1:], command.shell).options(stop=True).operands
    if words[:1] in (["run"], ["run-script"], ["task"]):
        words = Command(words, command.shell).options(_PACKAGE_VALUES, stop=True).operands
    elif (
        command.program in ("npm", "deno")
        or words[:1] == ["publish"]
        or (command.program == "pnpm" and words[:1] == ["deploy"] and words[1:])  # It copies a package to a folder.
    ):
        return
    if words and "--dry-run" not in words:
        run_task(command, words[0].rpartition("/")[2])
        if command.program != "npm" and not words[0].startswith(("deploy", "publish")):
            walk.run_words(words if words[0] not in _OWN_VERBS else [], command.shell.child())  # A project's own tool.


HANDLERS = {
    **dict.fromkeys(("make", "gmake", "just", "task", "rake", "invoke", "inv", "fab"), _targets),
    **dict.fromkeys(("gradle", "gradlew", "mage", "turbo", "gulp", "grunt", "poe", "ninja", "sbt"), _targets),
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun", "deno", "composer"), _package_script),
    **dict.fromkeys(_TAKE_ONE_TASK, _targets),
    "*": _script,
}
