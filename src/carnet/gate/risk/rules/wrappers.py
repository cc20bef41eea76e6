"""Programs that run another command, which is then judged as if it stood alone."""

from __future__ import annotations

from carnet.gate.risk import access
from carnet.gate.risk.shell import walk
from carnet.gate.risk.shell.options import Options
from carnet.gate.risk.shell.state import Command
from carnet.gate.risk.shell.syntax import UNKNOWN
from carnet.gate.risk.shell.words import is_name

_UV = "--with --python -p --project --directory --package --extra --group --env-file --from --index --with-requirements"
_NPM = "-p --package -w --workspace --prefix -F --filter -C --dir --cwd"
# The words that start a wrapper: its flags that take a value, and how many operands precede the command.
_PREFIXES: dict[str, tuple[str, int]] = {
    **dict.fromkeys(("nohup", "setsid", "builtin", "busybox", "unbuffer", "chronic", "noglob", "coproc"), ("", 0)),
    **dict.fromkeys(("torsocks", "proxychains", "proxychains4", "corepack", "shx", "cross-env", "nocorrect"), ("", 0)),
    **dict.fromkeys(("timeout", "gtimeout"), ("-s -k --signal --kill-after", 1)),
    **dict.fromkeys(("taskset", "chrt", "chroot", "direnv exec", "faketime"), ("", 1)),
    **dict.fromkeys(("npx", "pnpx", "bunx", "npm exec", "npm x", "pnpm exec", "pnpm dlx"), (_NPM, 0)),
    **dict.fromkeys(("yarn dlx", "yarn exec", "bun x"), (_NPM, 0)),
    **dict.fromkeys(("uvx", "uv run", "uv tool run"), (_UV, 0)),
    **dict.fromkeys(("poetry run", "pipenv run", "pdm run", "hatch run", "rye run", "pixi run"), ("-e", 0)),
    **dict.fromkeys(("conda run", "mamba run", "micromamba run"), ("-n -p --name --prefix --cwd", 0)),
    **dict.fromkeys(("bundle exec", "asdf exec", "rbenv exec", "pyenv exec", "composer exec", "volta run"), ("", 0)),
    **dict.fromkeys(("strace", "ltrace"), ("-o -e -s -p", 0)),
    **dict.fromkeys(("microk8s", "k3s", "minikube", "entr"), ("", 0)),
    "retry": ("-t -d --times --delay", 0),
    "pipx run": ("--spec --python", 0),
    "time": ("-f -o --format --output", 0),
    "exec": ("-a", 0),
    "nice": ("-n --adjustment", 0),
    "ionice": ("-c -n", 0),
    "stdbuf": ("-i -o -e", 0),
    "caffeinate": ("-t -w", 0),
    "xvfb-run": ("-s -n", 0),
    "unshare": ("", 0),
    "sshpass": ("-p -f -d -P", 0),
    "systemd-run": ("-u -p --unit --property", 0),
    "dotenv": ("-e -f -c -v", 0),
    "railway run": ("-s -e --service --environment", 0),
    "flock": ("-w -E --timeout", 1),
}
# These take the command after `--`.
_AFTER_DASHES = ("aws-vault", "doppler", "op", "infisical", "mise", "dotenvx", "chamber", "devbox", "fnm")


def _prefixed(command: Command) -> str | None:
    is_package_manager = command.program in ("npm", "pnpm", "yarn", "uv", "poetry")
    words = command.options(f"{_NPM} {_UV}", stop=True).operands if is_package_manager else list(command.args)
    for count in range(3):
        if known := _PREFIXES.get(" ".join([command.program, *words[:count]])):
            options = Options(words[count:], f"{known[0]} -c" if command.program == "npx" else known[0], stop=True)
            inner = options.operands[known[1] :]
            if command.program == "npx" and options.has("-c"):
                inner = ["-c", options.value("-c")]
            elif options.has("-m --module") and command.program == "uv":
                inner = ["python", "-m", *inner]
            elif command.program == "retry" and "".join(inner[:1]).isdigit():
                inner = inner[1:]
            command.shell.emptied |= command.program == "exec" and options.has("-c")
            return _run(command, inner)
    return None


def _run(command: Command, words: list[str]) -> str:
    """The words may start with assignments, as they do after `env`, `sudo` or `time`."""
    shell = command.shell
    words = words[1:] if words[:1] in (["--"], ["{"]) else words
    if words[:1] == ["-c"]:
        return walk.run_script("".join(words[1:2]), shell.child(), command.stdin)
    while words and "=" in words[0] and is_name(words[0].partition("=")[0]):
        name, _, value = words[0].partition("=")
        shell, words = shell.child(), words[1:]
        walk.assign(shell, name, access.tool_path(shell, value) if value.startswith("~/") else value, export=True)
    access.change_variables(shell)
    return walk.run_words(words, shell, command.stdin)


def _env(command: Command) -> str:
    options = command.options("-u -C -S --unset --chdir --split-string", stop=True)
    shell = command.shell.child()
    shell.cwd = shell.path(options.value("-C --chdir"))
    if options.has("-i --ignore-environment") or options.operands[:1] == ["-"]:
        shell.emptied, shell.exported = True, set()
    for name in options.values("-u --unset"):
        walk.assign(shell, name, "")
    words = [*options.value("-S --split-string").split(), *options.operands[options.operands[:1] == ["-"] :]]
    return _run(Command(command.words, shell, command.stdin), words) or UNKNOWN


def _sudo(command: Command) -> str | None:
    options = command.options("-u -g -h -p -C -D -R -T -U --user --group --chdir", stop=True)
    if options.has("-l --list"):
        return None
    shell = command.shell.child()
    shell.elevated, shell.cwd = True, shell.path(options.value("-D --chdir"))
    words = options.operands or (["sh"] if options.has("-s -i") else [])
    return _run(Command(command.words, shell, command.stdin), words)


def _su(command: Command) -> str:
    options = command.options("-c -s -u -g --command --shell")
    shell = command.shell.child()
    shell.elevated = command.program != "script"
    script = options.value("-c --command")
    words = ["-c", script] if script else options.operands if options.has("-u") else options.operands[1:] or ["sh"]
    return _run(Command(command.words, shell, command.stdin), words)


def _command(command: Command) -> str:
    options = command.options(stop=True)
    return "".join(options.operands[:1]) if options.has("-v -V") else _run(command, options.operands)


def _after_dashes(command: Command) -> str | None:
    return _run(command, list(command.args[command.args.index("--") + 1 :])) if "--" in command.args else None


def _xargs(command: Command) -> None:
    options = command.options("-I -J -n -P -L -d -E -s -a -j --max-args --max-procs --delimiter --jobs", stop=True)
    if options.has("--dry-run --dryrun"):
        return
    words, items = options.operands, (command.stdin or UNKNOWN).split()
    if ":::" in words:
        words, items = words[: words.index(":::")], words[words.index(":::") + 1 :]
    if command.program == "parallel" and len(words) == 1 and " " in words[0]:
        words = ["sh", "-c", words[0] if "{}" in words[0] else words[0] + " {}"]
    slot = options.value("-I -J --replace") or "{}"
    replaces = command.program == "parallel" or options.has("-I -J -i --replace")
    if not replaces or not any(slot in word for word in words):
        walk.run_words([*(words or ["echo"]), *items], command.shell.child())
        return
    for item in items or [UNKNOWN]:
        walk.run_words([word.replace(slot, item) for word in words], command.shell.child())


def _watch(command: Command) -> None:
    words = command.options("-n --interval", stop=True).operands
    walk.run_script(" ".join(words), command.shell.child())


def _each_argument(command: Command) -> None:
    for script in command.options("-n -c -p -r -w --names --runs --warmup").operands:
        walk.run_script(script, command.shell.child())


def _nix(command: Command) -> None:
    for index, word in enumerate(command.args):
        if word in ("--run", "--command", "-c"):
            rest = list(command.args[index + 1 :])
            _run(command, ["-c", *rest] if command.program == "nix-shell" else rest)
            return


HANDLERS = {
    **dict.fromkeys((prefix.split()[0] for prefix in _PREFIXES), _prefixed),
    **dict.fromkeys(_AFTER_DASHES, _after_dashes),
    **dict.fromkeys(("sudo", "doas", "pkexec", "run0"), _sudo),
    **dict.fromkeys(("su", "runuser", "script"), _su),
    **dict.fromkeys(("xargs", "parallel"), _xargs),
    **dict.fromkeys(("concurrently", "hyperfine"), _each_argument),
    **dict.fromkeys(("nix", "nix-shell"), _nix),
    "env": _env,
    "command": _command,
    "watch": _watch,
}
