"""Commands that run somewhere else: on another machine, or in a container."""

from __future__ import annotations

import os
from collections.abc import Iterator

from carnet.gate.risk import access
from carnet.gate.risk.dispatch import is_rehearsal
from carnet.gate.risk.rules import reasons
from carnet.gate.risk.shell import walk
from carnet.gate.risk.shell.options import Options
from carnet.gate.risk.shell.state import Command, Shell
from carnet.gate.risk.shell.syntax import UNKNOWN
from carnet.gate.risk.table import Rule, like
from carnet.language.translation import tr

SSH = Rule(
    "remote.ssh",
    "remote.run",
    reasons.RUNS_REMOTELY,
    stops=("ssh -p 2222 web uptime", "ssh web", "ssh web ls --help"),
    spares=("ssh -G web", "ssh -T git@github.com", "ssh -N -L 5432:localhost:5432 web", "ssh-keygen -l -f key.pub"),
)
COPY = Rule(
    "remote.copy",
    "remote.run",
    reasons.RUNS_REMOTELY,
    stops=("scp -i key app.tgz web:/srv", "rsync -az dist/ me@web:site/"),
    spares=("scp web:/var/log/app.log .", "rsync -an dist/ web:site/", "rsync -a src/ /tmp/copy/"),
)

_DOCKER_ACTS = "run|exec|restart|stop|start|rm|kill|compose|up|down"

RULES = (
    Rule(
        "remote.session",
        "remote.run",
        reasons.RUNS_REMOTELY,
        f"""kubectl|oc exec|attach|debug|rsh
        kubectl|oc cp * *:*
        docker {_DOCKER_ACTS} -H=ssh://*|--host=ssh://*
        mosh|sftp|lftp|ssh-copy-id|pssh|parallel-ssh|pdsh *
        gcloud ... compute ssh|scp
        aws ssm|ecs|lambda start-session|send-command|execute-command|invoke !help
        az vm run-command invoke
        az ssh vm
        doctl compute ssh
        salt * cmd.*
        fly|flyctl ssh console
        heroku run|run:*|ps:exec
        gh codespace|cs ssh
        railway|tailscale|tsh ssh
        ansible * !--list-hosts|--check|-m=ping|-m=setup !localhost""",
        ("kubectl exec -it api -- sh", "heroku run rails console", "ansible web -a uptime"),
        ("kubectl logs api", "ansible all -m ping", "heroku logs --tail"),
    ),
)

_SSH_VALUES = "-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w"
# Images that start with their tool.
_TOOL_IMAGES = {"terraform": "terraform", "aws-cli": "aws", "kubectl": "kubectl", "helm": "helm"}
_CONTAINER_VALUES = (
    "-e -u -w -v -p -f -H -l -m --env --user --workdir --volume --publish --name --network --net --env-file --mount "
    "--entrypoint --platform --file --project-name --profile --context --host --label --memory --cpus --add-host --gpus"
)


def _ssh(command: Command) -> str | None:
    first = command.options(_SSH_VALUES, stop=True)
    if not first.operands:
        return None
    rest = Options(first.operands[1:], _SSH_VALUES, stop=True)
    host, script = first.operands[0].rpartition("@")[2], " ".join(rest.operands)
    is_greeting = not script and first.operands[0].startswith("git@")
    if is_greeting or any(options.has("-G -V -O -Q -N") for options in (first, rest)):
        return None
    summary = tr("Run on {host}: {command}", host=host, command=script or "sh")
    target = None if command.stdin else f"{first.operands[0]} {script}"
    SSH.report(command.shell, summary, target, names=(host,), leaving=command.stdin or "")
    there = command.shell.elsewhere("remote")
    return walk.run_script(script or "sh", there, command.stdin or UNKNOWN)


def _copy(command: Command) -> None:
    is_scp = command.program == "scp"
    options = command.options("-c -F -i -J -l -o -P -S" if is_scp else "-e --rsh --exclude --include --exclude-from")
    if len(options.operands) < 2 or options.has("-n --dry-run --list-only --help"):
        return
    *sources, destination = options.operands
    host, colon, _ = destination.partition(":")
    for source in sources if is_scp else ():
        access.read(command.shell, source)
    if colon and "/" not in host:
        summary = tr("Copy {files} to {destination}", files=", ".join(sources), destination=destination)
        target = " ".join([*map(command.shell.path, sources), destination])
        COPY.report(command.shell, summary, target, names=(host.rpartition("@")[2], destination))


def _container(command: Command) -> None:
    words = command.options(_CONTAINER_VALUES, stop=True).operands
    if words[:1] in (["compose"], ["container"]):
        words = Options(words[1:], _CONTAINER_VALUES, stop=True).operands
    if command.shell.variables.get("DOCKER_HOST", "").startswith("ssh://") and like("".join(words[:1]), _DOCKER_ACTS):
        SSH.report_command(command)
    if words[:1] in (["exec"], ["run"]):
        options = Options(words[1:], _CONTAINER_VALUES, stop=True)
        image, *inner = options.operands or [""]
        if tool := _TOOL_IMAGES.get(image.partition(":")[0].rpartition("/")[2]):
            inner = [tool, *inner]
        elif options.has("--entrypoint"):
            inner = [options.value("--entrypoint"), *inner]
        walk.run_words(inner, _inside_container(command.shell, options), command.stdin)


def _inside_container(shell: Shell, options: Options) -> Shell:
    inside = shell.elsewhere("container")
    inside.variables["HOME"] = "/root"
    for source, destination in _volumes(options):
        # Any other source is the name of a volume.
        if source.startswith(("/", ".", "~/")) or source == "~":
            path = shell.value("HOME") + source[1:] if source.startswith("~") else source
            inside.mounts[os.path.normpath(destination)] = shell.path(path)
    if options.has("-w --workdir"):
        inside.cwd = inside.path(options.value("-w --workdir"))
    return inside


def _volumes(options: Options) -> Iterator[tuple[str, str]]:
    """The source and the destination of each."""
    for volume in options.values("-v --volume"):
        source, _, rest = volume.partition(":")
        if rest.startswith("/"):
            yield source, rest.partition(":")[0]
    for mount in options.values("--mount"):
        fields = dict(field.partition("=")[::2] for field in mount.split(","))
        destination = fields.get("target") or fields.get("destination") or fields.get("dst", "")
        if destination.startswith("/"):
            yield fields.get("source") or fields.get("src", ""), destination


def _after_dashes(command: Command) -> None:
    args = command.args
    if "--" in args and not is_rehearsal(command):
        walk.run_words(args[args.index("--") + 1 :], command.shell.elsewhere("remote"), command.stdin)


def _heroku(command: Command) -> None:
    if command.args[:1] == ("run",):
        script = " ".join(Options(command.args[1:], "-a -r --app --remote", stop=True).operands)
        walk.run_script(script, command.shell.elsewhere("remote"))


HANDLERS = {
    **dict.fromkeys(("ssh", "autossh"), _ssh),
    **dict.fromkeys(("scp", "rsync"), _copy),
    **dict.fromkeys(("docker", "podman", "nerdctl", "docker-compose"), _container),
    **dict.fromkeys(("kubectl", "oc"), _after_dashes),
    "heroku": _heroku,
}
