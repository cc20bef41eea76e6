"""Whether a host's hooks work, found out by running them."""

from __future__ import annotations

import contextlib
import json
import os
import signal
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from carnet.app.setup import launcher
from carnet.app.setup.installing import is_installed
from carnet.core.errors import BadFile
from carnet.core.hosts import Hosts
from carnet.core.installing import Finding, Probe, Site, Trial
from carnet.core.record import Record
from carnet.core.text import shorten
from carnet.language.translation import tr, tr_count

PROBE_SECONDS = 20


class HostHealth(Record):
    host: str
    title: str
    present: bool  # The person uses this host.
    installed: bool
    findings: tuple[Finding, ...] = ()

    @property
    def problems(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.status == "problem")

    @property
    def works(self) -> bool:
        return self.installed and not self.problems


def host_health(hosts: Hosts, site: Site, host: str, *, run_hooks: bool = True) -> HostHealth:
    """Without `run_hooks` it only reads files, which is quick enough for a page."""
    installer = hosts.installer(host)
    health = HostHealth(host, hosts.profile(host).title, installer.is_present(site), installed=False)
    install = tr("Run: {command}", command=f"carnet install {host}")
    try:
        if not is_installed(hosts, site, host):
            absent = Finding("warning", tr("Carnet is not installed in it."), install)
            return health.replace(findings=(absent,) if health.present else ())
        findings = installer.inspect(site)
        if installer.plan_install(site):
            findings.append(Finding("problem", tr("Carnet's entries are incomplete or out of date."), install))
        probes = installer.probes(site) if run_hooks else ()
        if fault := _launcher_fault(site):
            findings.append(Finding("problem", fault, install))
        else:
            findings += _run_probes(site, host, [probe for probe in probes if isinstance(probe, Probe)], install)
        findings += filter(None, (_run_trial(site, trial) for trial in probes if isinstance(trial, Trial)))
    except BadFile as error:
        unreadable = Finding("problem", str(error), tr("Mend the file: the agent may be ignoring all of it."))
        return health.replace(findings=(unreadable,))
    return health.replace(installed=True, findings=tuple(findings))


def _launcher_fault(site: Site) -> str | None:
    path = site.home.launcher
    if os.access(path, os.X_OK) and launcher.is_whole(path):
        return None
    return tr("The launcher {path} is missing or damaged, so hooks record and check nothing.", path=path)


def _run_probes(site: Site, host: str, probes: Sequence[Probe], fix: str) -> list[Finding]:
    if not probes:
        return []
    # An installed line hides every failure behind the neutral answer, so the launcher is also called bare.
    bare = _run(site, [site.home.launcher, host, probes[0].event], probes[0].payload)
    if bare.returncode or bare.stderr.strip():
        cause = shorten(bare.stderr.strip().rpartition("\n")[2], 200) or f"exit {bare.returncode}"
        text = tr("Carnet fails when a hook calls it, so hooks record and check nothing: {cause}", cause=cause)
        has_moved = site.home.launcher in launcher.outdated_scripts(site.home)
        reinstall = tr("Reinstall the carnet package, then run: carnet install")
        return [Finding("problem", text, fix if has_moved else reinstall)]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(partial(_run_probe, site), probes))
    failures = [
        Finding("problem", tr("The {event} hook gave a wrong answer: {got}", event=probe.event, got=_told(ran)), fix)
        for probe, ran in zip(probes, results, strict=True)
        if ran.returncode or _meaning(ran.stdout) != _meaning(probe.neutral)
    ]
    return failures or [Finding("ok", tr_count(len(probes), "{count} hook answers.", "All {count} hooks answer."))]


def _run_probe(site: Site, probe: Probe) -> subprocess.CompletedProcess[str]:
    return _run(site, ["/bin/sh", "-c", probe.command], probe.payload)


def _run_trial(site: Site, trial: Trial) -> Finding | None:
    ran = _run(site, ["/bin/sh", "-c", trial.command], trial.payload, trial.folder)
    return trial.judge(ran.returncode, ran.stdout)


def _run(site: Site, argv: list[str], payload: str, cwd: str = "/") -> subprocess.CompletedProcess[str]:
    pipe = subprocess.PIPE
    try:
        process = subprocess.Popen(
            argv, stdin=pipe, stdout=pipe, stderr=pipe, cwd=cwd, env=site.environ, errors="replace", process_group=0
        )
    except OSError as error:
        return subprocess.CompletedProcess(argv, 127, "", str(error))
    with process:
        try:
            output, errors = process.communicate(payload, PROBE_SECONDS)
        except subprocess.TimeoutExpired:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            return subprocess.CompletedProcess(argv, 124, "", f"no answer in {PROBE_SECONDS} s")
    return subprocess.CompletedProcess(argv, process.returncode, output, errors)


def _meaning(answer: str) -> object:
    try:
        return json.loads(answer)
    except ValueError:
        return answer.strip()


def _told(ran: subprocess.CompletedProcess[str]) -> str:
    return shorten(f"exit {ran.returncode}, {ran.stdout or ran.stderr!r}", 200)
