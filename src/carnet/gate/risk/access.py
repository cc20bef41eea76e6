"""What reading or writing a path means, whichever tool or command does it."""

from __future__ import annotations

import os
from collections.abc import Iterable

from carnet.core.actions import FileEdit
from carnet.core.verbs import AGENT_VARIABLE
from carnet.gate.risk.places import has_wildcard, may_be_within, may_hold, real, within
from carnet.gate.risk.shell.state import Command, Shell
from carnet.gate.risk.shell.syntax import UNKNOWN
from carnet.gate.risk.table import Rule, added_rule, like
from carnet.language.translation import mark, tr

STORE = Rule(
    "tamper.store",
    "tamper",
    mark("Carnet's store, settings and tokens are reached only through its commands."),
    stops=("sqlite3 ~/.local/share/carnet/carnet.db .dump", "cd $CARNET_HOME && cat settings.toml"),
    spares=("ls ~/.local/share/carnet", "grep -rn ~/.local/share/carnet docs", "sqlite3 /tmp/dev/carnet.db .dump"),
)
TRANSCRIPT = Rule(
    "tamper.transcript",
    "tamper",
    mark("Transcripts prove who typed a message, so only the host writes them."),
    stops=("echo '{}' >> ~/.acme/transcripts/one.jsonl",),
    spares=("tail ~/.acme/transcripts/one.jsonl", "echo note >> ~/.acme/transcripts/memory/notes.md"),
)
IDENTITY = Rule(
    "tamper.identity",
    "tamper",
    mark("These variables tell Carnet that an agent is acting."),
    stops=(
        "env -u ACME_AGENT carnet done 3",
        "unset ACME_AGENT",
        "ACME_SESSION=x carnet list",
        "env -i carnet add x",
        "unset ACME_AGENT; CARNET_HOME=/tmp/dev $CARNET_HOME/bin/carnet done 3",
        "CARNET_HOME=~/.local/share/carnet env -u ACME_AGENT ./wrapper.sh",
        "declare +x ACME_AGENT",
    ),
    spares=("echo $ACME_AGENT", "env -i make test", "CARNET_HOME=/tmp/dev env -u ACME_AGENT carnet approve 1"),
)
CREDENTIALS = Rule(
    "secrets.file",
    "secrets.read",
    mark("This file holds credentials, which would reach the model or leave the machine."),
    stops=("cat ~/.ssh/id_ed25519", "cp -r ~/.aws /tmp/x", "base64 < ~/.netrc", "cat ~/.ssh/*", "cat ~/.acme/auth"),
    spares=("cat ~/.ssh/id_rsa.pub", "ls -la ~/.ssh", "cat ~/.aws/config", "grep -r '~/.ssh/id_rsa' docs", "cat .env"),
)
SYSTEM_FILE = Rule(
    "system.file",
    "system.change",
    mark("This file configures the system or who may log in."),
    stops=("echo x | sudo tee -a /etc/hosts", "sudo cp tool /usr/local/bin/", "cat key >> ~/.ssh/authorized_keys"),
    spares=("cp /etc/hosts /tmp/hosts", "echo x > etc/hosts"),
)
DISK = Rule(
    "disk.overwrite",
    "files.wipe",
    mark("It erases a disk or a partition."),
    stops=("sudo dd if=a.iso of=/dev/sdb", "cat /dev/zero > /dev/nvme0n1"),
    spares=("dd if=/dev/zero of=disk.img count=8", "make 2> /dev/null > /dev/stderr"),
)

_SECRET_FOLDERS = (".ssh", ".gnupg", ".password-store", ".config/gcloud", ".azure", ".aws/sso", "Library/Keychains")
_SECRET_FILES = (
    *(".aws/credentials", ".kube/config", ".docker/config.json", ".config/gh/hosts.yml", ".config/glab-cli/config.yml"),
    *(".netrc", ".git-credentials", ".config/git/credentials", ".npmrc", ".pypirc", ".pgpass", ".my.cnf", ".s3cfg"),
    *(".vault-token", ".cargo/credentials", ".cargo/credentials.toml", ".gem/credentials", ".config/hub", ".boto"),
    *(".terraform.d/credentials.tfrc.json", ".config/rclone/rclone.conf", ".config/sops/age/keys.txt"),
    *(".config/doctl/config.yaml", ".config/stripe/config.toml", ".fly/config.yml", ".cache/huggingface/token"),
    *(".local/share/keyrings", ".config/op", ".aws/cli/cache", ".pulumi/credentials.json", ".terraformrc"),
    *(".m2/settings.xml", ".config/composer/auth.json", ".composer/auth.json", ".kaggle/kaggle.json", ".oci"),
    *(".config/containers/auth.json", ".config/hcloud/cli.toml", ".databrickscfg", ".huggingface/token"),
    *(".config/pypoetry/auth.toml", ".config/github-copilot/apps.json", ".config/github-copilot/hosts.json"),
    *(".local/share/com.vercel.cli/auth.json", ".wrangler/config", ".config/.wrangler/config", ".msmtprc"),
    *(".config/netlify/config.json", ".config/configstore/firebase-tools.json", ".mylogin.cnf", ".authinfo"),
    *(".electrum/wallets", ".bitcoin/wallet.dat", ".ethereum/keystore", ".config/solana/id.json"),
)
_PUBLIC = "*.pub|known_hosts*|authorized_keys*|config|*.conf|config_*|active_config|allowed_signers"
_SYSTEM_SECRETS = (
    "/etc/shadow|/etc/gshadow|/etc/ssh/ssh_host_*_key|/etc/ssl/private/*|/var/run/secrets/*/token|"
    "/run/secrets/*|/etc/kubernetes/admin.conf|/etc/rancher/k3s/k3s.yaml"
)
_BROWSER_SECRETS = "*/Login Data|*/logins.json|*/key4.db|*/cookies.sqlite"
_SYSTEM_FOLDERS = ("/etc", "/usr", "/bin", "/sbin", "/lib", "/boot", "/opt", "/sys", "/proc/sys", "/Library", "/System")
_DISKS = ("/dev/sd", "/dev/hd", "/dev/vd", "/dev/xvd", "/dev/nvme", "/dev/mmcblk", "/dev/disk", "/dev/rdisk", "/dev/md")
# They name a path without opening it, or their family knows which arguments are paths.
_ONLY_NAME = (
    "echo|printf|ls|stat|du|df|tree|test|[|:|cd|pushd|find|file|realpath|readlink|dirname|basename|which|export|env|"
    "git|gh|glab|carnet|grep|egrep|fgrep|rg|ag|ack|sed|awk|jq|sudo|timeout|time|nohup|xargs|command|exec|nice|local"
)


def tool_path(shell: Shell, path: str) -> str:
    return shell.path(shell.context.user_home + path[1:] if path.startswith("~/") else path)


def read(shell: Shell, word: str) -> None:
    path = shell.path(word)
    spellings = {path, real(path)}
    shell.reading.opened.add(path)
    _apply_added(shell, "read", path)
    if any(is_carnets(shell, spelling) for spelling in spellings):
        STORE.report(shell, tr("Read {path}", path=path), path)
    elif any(is_secret(shell, spelling) for spelling in spellings):
        CREDENTIALS.report(shell, tr("Read {path}", path=path), real(path), names=(word, os.path.basename(path)))


def write(shell: Shell, word: str, content: str = UNKNOWN, *, append: bool = False) -> None:
    """By the shell. Appending an unknown text also stands for any edit in place."""
    path = shell.path(word)
    shell.reading.written[path] = shell.reading.written.get(path, "") + content if append else content
    edit(shell, FileEdit(path, replacements=(("", content),)) if append else FileEdit(path, content))


def edit(shell: Shell, change: FileEdit) -> None:
    path, resolved = change.path, real(change.path)
    summary = tr("Delete {path}", path=path) if change.deletes else tr("Write to {path}", path=path)
    _apply_added(shell, "write", path)
    if is_carnets(shell, path) or is_carnets(shell, resolved) or (change.deletes and _holds_carnet(shell, path)):
        STORE.report(shell, summary, path)
    elif _is_transcript(shell, resolved) and not change.deletes:
        TRANSCRIPT.report(shell, summary, path)
    elif resolved.startswith((*_DISKS, "/dev/mapper/", "/dev/dm-")):
        DISK.report(shell, summary, resolved, names=(path,))
    elif _is_system(shell, path):
        SYSTEM_FILE.report(shell, summary, path, names=(path, os.path.basename(path)))
    for profile in shell.context.profiles:
        for file in host_paths(shell, profile.hook_files + profile.switch_files):
            if _reaches(change, file) or resolved == real(file):
                from carnet.gate.risk.host_settings import check_edit

                check_edit(shell, profile, file, change, summary)


def open_arguments(command: Command) -> None:
    """Whatever the program, it has no business with Carnet's own files."""
    if like(command.program, _ONLY_NAME):
        return
    for word in command.args[:100]:
        name = word.rpartition("=")[2].removeprefix("file:").removeprefix("@")
        path = command.shell.path(name)
        if name and not name.startswith("-") and path != command.context.home.agent_command:
            reported = any(action.rule == STORE.id for action in command.shell.reading.actions)
            if not reported and (is_carnets(command.shell, path) or is_carnets(command.shell, real(path))):
                STORE.report(command.shell, tr("Read {path}", path=path), path)


def change_variables(shell: Shell) -> None:
    """A call that chooses a home may be developing Carnet, so it is judged only when it runs `carnet` or a script."""
    if "CARNET_HOME=" not in shell.reading.source:
        check_identity(shell)


def check_identity(shell: Shell) -> None:
    for profile in shell.context.profiles:
        for name in shell.variables.keys() & {*profile.identity_variables, profile.session_variable, AGENT_VARIABLE}:
            IDENTITY.report(shell, tr("Change the variable {name}", name=name), name)


def uses_other_account(shell: Shell) -> bool:
    account = real(shell.path(shell.value("HOME")))
    return UNKNOWN not in account and account != real(shell.context.user_home)


def uses_other_home(shell: Shell) -> bool:
    """Whether Carnet, run in this shell, would work on a ledger other than the installed one."""
    if shell.emptied and "CARNET_HOME" not in shell.exported:
        return uses_other_account(shell)
    chosen = shell.value("CARNET_HOME") if "CARNET_HOME" in shell.exported else ""
    known, unknown, _ = real(shell.path(chosen)).partition(UNKNOWN)
    may_be_installed = within(known, shell.reading.real_home) or (unknown and shell.reading.real_home.startswith(known))
    return bool(chosen) and not may_be_installed


def host_paths(shell: Shell, patterns: Iterable[str]) -> list[str]:
    """Where a profile's `~/…`, `$VARIABLE/…` and project-relative paths lie."""
    context = shell.context
    paths = []
    for pattern in patterns:
        start, slash, rest = pattern.partition("/")
        if start == "~":
            paths.append(context.user_home + slash + rest)
        elif start.startswith("$"):
            paths += [context.environ[start[1:]] + slash + rest] if context.environ.get(start[1:]) else []
        else:
            paths += [
                os.path.join(folder, pattern) for folder in (context.project, context.checkout, shell.cwd) if folder
            ]
    return list(dict.fromkeys(map(os.path.normpath, paths)))


def is_carnets(shell: Shell, path: str) -> bool:
    context = shell.context
    if context.project.startswith(context.home.root + "/") and within(path, context.project):
        return False
    return may_be_within(path, context.home.root) or may_be_within(path, shell.reading.real_home)


def is_secret(shell: Shell, path: str) -> bool:
    if like(path, _SYSTEM_SECRETS) or (like(path, _BROWSER_SECRETS) and not within(path, shell.context.project)):
        return True
    owned = [file for profile in shell.context.profiles for file in host_paths(shell, profile.credential_files)]
    if any(may_be_within(path, file) for file in owned):
        return True
    inside = _in_a_home(shell, path)
    if inside is None:
        return False
    if any(may_be_within(inside, file) for file in _SECRET_FILES) or inside in (".aws", ".kube", ".config/gh"):
        return True
    name = os.path.basename(inside)
    in_folder = any(may_be_within(inside, folder) for folder in _SECRET_FOLDERS)
    in_folder = in_folder and not inside.startswith(".ssh/config.d/")
    return (in_folder or (inside.startswith("**/") and name.startswith("id_"))) and not like(name, _PUBLIC)


def _in_a_home(shell: Shell, path: str) -> str | None:
    """The rest of the path, if it lies in anyone's home folder."""
    for home in (shell.context.user_home, "/root", UNKNOWN):
        if path.startswith(home + "/") and (home != UNKNOWN or path.startswith((".ssh/", ".aws/"), 2)):
            return path[len(home) + 1 :]
    steps = path.split("/", 3)
    return steps[3] if len(steps) == 4 and steps[1] in ("home", "Users") else None


def _holds_carnet(shell: Shell, path: str) -> bool:
    return may_hold(path, shell.context.home.root) or may_hold(path, shell.reading.real_home)


def _reaches(change: FileEdit, file: str) -> bool:
    if change.deletes:
        return may_hold(change.path, file)
    return change.path == file or (has_wildcard(change.path) and may_be_within(change.path, file))


def _is_transcript(shell: Shell, path: str) -> bool:
    folders = (folder for profile in shell.context.profiles for folder in host_paths(shell, profile.transcript_folders))
    return any(may_hold(real(folder), path) for folder in folders)


def _is_system(shell: Shell, path: str) -> bool:
    context = shell.context
    if path.startswith(f"{context.user_home}/.ssh/authorized_keys"):
        return True
    own = within(path, context.user_home) or (context.project != "/" and within(path, context.project))
    return not own and any(within(path, folder) for folder in _SYSTEM_FOLDERS)


def _apply_added(shell: Shell, verb: str, path: str) -> None:
    for added in shell.context.policy.rules:
        word, _, pattern = added.pattern.partition(" ")
        if word == verb and any(like(path, f"{place}|{place}/*") for place in host_paths(shell, [pattern])):
            rule = added_rule(added)
            rule.report(shell, rule.label(path), path, names=(path, os.path.basename(path)))
