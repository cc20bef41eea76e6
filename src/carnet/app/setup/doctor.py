"""Everything that can keep Carnet from working, each with its fix."""

from __future__ import annotations

import base64
import hashlib
import math
import os
import shlex
import shutil
import stat
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from carnet import __version__
from carnet.app.carnet import Carnet
from carnet.app.judging import repository_policy
from carnet.app.setup import launcher
from carnet.app.setup.health import host_health
from carnet.app.setup.installing import site_of
from carnet.core.errors import StoreUnavailable
from carnet.core.installing import Finding
from carnet.core.record import Record
from carnet.core.times import iso
from carnet.language.translation import tr, tr_count
from carnet.sessions.identity import identify, marked_hosts
from carnet.sessions.projects import current_directory, project_of
from carnet.store import backup, spool
from carnet.store.sessions import Sessions

LOW_DISK = 50 * 2**20


class Checkup(Record):
    subject: str  # A host's name, or a part of Carnet.
    title: str
    findings: tuple[Finding, ...]


def examine(carnet: Carnet) -> list[Checkup]:
    checkups = [
        Checkup(
            "package",
            "Carnet",
            (*_package(), *_shell_parser(), *_scripts(carnet), *_settings(carnet), *_last_failure(carnet)),
        ),
        Checkup("store", tr("Store"), (*_store(carnet), *_spool(carnet), *_folder(carnet))),
        Checkup("project", tr("This project"), tuple(_project_file())),
        Checkup("vault", tr("Vault"), (_vault(carnet),)),
        Checkup("terminal", tr("This terminal"), tuple(_terminal(carnet))),
        *_hosts(carnet),
    ]
    return [checkup for checkup in checkups if checkup.findings]


def _package() -> Iterator[Finding]:
    files = next((found.files for found in metadata.distributions(name="carnet")), None) or []
    if altered := next((file for file in files if file.parts[0] == "carnet" and not _is_intact(file)), None):
        text = tr("{path} is missing or half-written.", path=altered.locate())
        yield Finding("problem", text, tr("Reinstall the carnet package, then run: carnet install"))
    else:
        yield Finding("ok", tr("Version {version}.", version=__version__))


def _is_intact(file: metadata.PackagePath) -> bool:
    if file.hash is None:
        return True
    try:
        digest = hashlib.new(file.hash.mode, file.read_binary()).digest()
    except OSError:
        return False
    return base64.urlsafe_b64encode(digest).rstrip(b"=").decode() == file.hash.value


def _shell_parser() -> Iterator[Finding]:
    """Hooks load it only for a compound command, so running them on an empty payload would not show it broken."""
    try:
        from carnet.gate.risk.shell.tree import parse

        parse("true && true", deadline=math.inf)
    except (ImportError, ValueError) as error:
        text = tr("The gate cannot read compound commands: {cause}.", cause=error)
        yield Finding("problem", text, tr("Reinstall the carnet package, then run: carnet install"))


def _scripts(carnet: Carnet) -> Iterator[Finding]:
    if os.path.exists(carnet.home.launcher) and (outdated := launcher.outdated_scripts(carnet.home)):
        text = tr("{path} is not as this copy of Carnet writes it: agents may run another, or none.", path=outdated[0])
        yield Finding("warning", text, tr("Run: {command}", command="carnet install"))


def _settings(carnet: Carnet) -> Iterator[Finding]:
    if trouble := carnet.settings_trouble():
        yield Finding("problem", trouble, tr("Mend the file. Until then, Carnet uses its default settings."))


def _project_file() -> Iterator[Finding]:
    for trouble in repository_policy(project_of(current_directory()))[1]:
        yield Finding("problem", trouble, tr("Mend the file. Until then, Carnet ignores what it cannot read there."))


def _last_failure(carnet: Carnet) -> Iterator[Finding]:
    path = carnet.home.last_failure
    if os.path.exists(path):
        text = tr("A hook failed at {time}.", time=iso(os.path.getmtime(path)))
        yield Finding("warning", text, tr("{path} tells where. Report it, then delete the file.", path=path))


def _store(carnet: Carnet) -> Iterator[Finding]:
    path = carnet.home.database
    if cause := backup.damage_in(path):
        yield Finding("problem", tr("{path} is damaged: {cause}.", path=path, cause=cause), _recovery(carnet))
        return
    try:
        with carnet.replace(patience=2).writing() as work:
            backup.try_writing(work.db)
    except StoreUnavailable as error:
        fix = tr("End the program that locks it, free some disk space, or make it writable.")
        cause = str(error.__cause__) if error.__cause__ else None
        text = tr("{path} cannot be used: {cause}.", path=path, cause=cause) if cause else str(error)
        yield Finding("problem", text, fix if cause else tr("Upgrade Carnet, or restore an older backup."))
    else:
        yield Finding("ok", tr("{path} is sound.", path=path))


def _recovery(carnet: Carnet) -> str:
    if sound := next((path for path in backup.backups(carnet.home) if not backup.damage_in(path)), None):
        return tr("Run: {command}", command=shlex.join(["carnet", "restore", sound]))
    return tr(
        "Run `carnet restore BACKUP` or `carnet import EXPORT`. With neither, move the file away to start afresh; "
        "`sqlite3 FILE .recover` can still read much of it."
    )


def _spool(carnet: Carnet) -> Iterator[Finding]:
    if count := len(spool.waiting(carnet.home)):
        text = tr_count(count, "{count} message waits in the spool.", "{count} messages wait in the spool.")
        yield Finding("warning", text, tr("The next hook that can use the store takes them in."))
    for path in sorted(Path(carnet.home.spool).glob("*.unread")):
        text = tr("A spooled message could not be taken in: {path}", path=path)
        yield Finding("warning", text, tr("Read it, add its request with `carnet add`, then delete it."))


def _folder(carnet: Carnet) -> Iterator[Finding]:
    root = carnet.home.root
    if not os.path.isdir(root):
        return
    if os.stat(root).st_mode & (stat.S_IWGRP | stat.S_IWOTH):
        fix = tr("Run: {command}", command=shlex.join(["chmod", "700", root]))
        yield Finding("warning", tr("Other users can write in {path}.", path=root), fix)
    if shutil.disk_usage(root).free < LOW_DISK:
        yield Finding("warning", tr("The disk that holds {path} is nearly full.", path=root), tr("Free some space."))


def _vault(carnet: Carnet) -> Finding:
    from carnet.vault import backends  # Slow to load, and only this check needs it.

    is_keyring, place = backends.describe(carnet.home)
    fix = tr("To encrypt them, install or unlock a keyring, then set each secret again.")
    return Finding("ok", place) if is_keyring else Finding("warning", place, fix)


def _terminal(carnet: Carnet) -> Iterator[Finding]:
    try:
        with carnet.reading() as work:
            actor, marked = (
                identify(work, carnet.environ, may_register=False),
                marked_hosts(carnet.hosts, carnet.environ),
            )
    except StoreUnavailable:
        return
    if actor.kind == "human":
        yield Finding("ok", tr("It counts as human: it can approve cards and lock priorities."))
        return
    names = [name for profile in marked for name in profile.identity_variables if carnet.environ.get(name)]
    cause = tr("it holds {names}", names=", ".join(names)) if names else tr("an agent started it")
    text = tr("It counts as an agent, not as human: {cause}.", cause=cause)
    yield Finding("warning", text, tr("To approve or to lock a priority, open a terminal of your own."))


def _hosts(carnet: Carnet) -> list[Checkup]:
    site = site_of(carnet.home, carnet.environ)
    try:
        with carnet.reading() as work:
            last_calls = Sessions(work.db).last_calls()
    except StoreUnavailable:
        last_calls = None
    checkups = []
    for host in carnet.hosts.names():
        health = host_health(carnet.hosts, site, host)
        findings = health.findings
        if health.installed and last_calls is not None:
            findings += (_last_call(last_calls.get(host), carnet.hosts.installer(host).next_step()),)
        if findings:
            checkups.append(Checkup(host, health.title, findings))
    if not checkups:
        nothing = Finding("warning", tr("No agent was found."), tr("Run: {command}", command="carnet install HOST"))
        return [Checkup("hosts", tr("Agents"), (nothing,))]
    return checkups


def _last_call(moment: float | None, next_step: str) -> Finding:
    if moment is None:
        return Finding("warning", tr("It has never called Carnet."), next_step or tr("Send it a message."))
    return Finding("ok", tr("Last call: {time}.", time=iso(moment)))
