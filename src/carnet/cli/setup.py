"""install, uninstall and doctor."""

from __future__ import annotations

import difflib
import shutil
import sys
from collections.abc import Sequence

import click

from carnet.app.setup import installing, launcher
from carnet.app.setup.doctor import examine
from carnet.app.setup.installing import Plan
from carnet.app.setup.originals import backup_folder
from carnet.cli import context
from carnet.cli.output import json_option, print_json, say
from carnet.core.errors import BadFile, Refused
from carnet.core.installing import FileChange, Finding, Site
from carnet.hosts import names as host_names
from carnet.language.redaction import redact
from carnet.language.translation import tr, tr_count

PREVIEW_LINES = 12
_SIGNS = {"ok": "✓", "warning": "!", "problem": "✗"}

_hosts_argument = click.argument("named", metavar="[HOST]...", nargs=-1, type=click.Choice(host_names(), False))
_dry_run_option = click.option("--dry-run", is_flag=True, help="Show every changed line, and change nothing.")
yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask.")


@click.command(epilog=f"Hosts: {', '.join(host_names())}.")
@_hosts_argument
@yes_option
@_dry_run_option
def install(named: tuple[str, ...], yes: bool, dry_run: bool) -> None:
    """Hook Carnet into your agents: those named, or all that it finds."""
    hosts, site = context.current().hosts, _site()
    plans = [installing.plan_install(hosts, site, host) for host in dict.fromkeys(named) or _found(site)]
    _show(plans, tr("already installed"), brief=yes, whole=dry_run)
    changed = [plan.host for plan in plans if plan.changes]
    if changed and not (dry_run or yes):
        confirm(tr("Make these changes?"))
    if not dry_run and any(plan.error is None for plan in plans):
        outdated = launcher.outdated_scripts(site.home)
        installing.install(hosts, site, plans)
        if changed:
            _after_installing(site, plans)
        elif outdated:
            say(tr("Rewrote the launcher, so that hooks run this copy of Carnet."))
    _fail_on_errors(plans)


@click.command()
@_hosts_argument
@yes_option
@_dry_run_option
def uninstall(named: tuple[str, ...], yes: bool, dry_run: bool) -> None:
    """Take Carnet out of your agents. The ledger stays."""
    hosts, site = context.current().hosts, _site()
    plans = [installing.plan_uninstall(hosts, site, host) for host in dict.fromkeys(named or hosts.names())]
    shown = [plan for plan in plans if named or plan.changes]
    _show(shown, tr("not installed"), brief=yes, whole=dry_run)
    changed = any(plan.changes for plan in plans)
    if changed and not (dry_run or yes):
        confirm(tr("Make these changes?"))
    if not dry_run:
        installing.uninstall(hosts, site, plans)
        if changed:
            say(tr("Removed. Your ledger and the backups stay in {path}.", path=site.home.root))
    _fail_on_errors(plans)
    if not shown:
        say(tr("Carnet is installed in no agent."))


@click.command()
@json_option
def doctor(as_json: bool) -> None:
    """Run each installed hook, check the store, and name every fix."""
    checkups = examine(context.current())
    if as_json:
        print_json([{"subject": checkup.subject} | row.as_dict() for checkup in checkups for row in checkup.findings])
    else:
        for checkup in checkups:
            say(checkup.title if checkup.subject not in host_names() else f"{checkup.title} ({checkup.subject})")
            _show_findings(checkup.findings)
    if any(finding.status == "problem" for checkup in checkups for finding in checkup.findings):
        raise click.exceptions.Exit(1)


def confirm(question: str) -> None:
    """Takes a yes in either language."""
    click.echo(f"{question} {tr('[y/N]')} ", nl=False)
    typed = sys.stdin.readline() if sys.stdin else ""
    if not typed.endswith("\n"):
        click.echo()
    if typed.strip().lower() not in ("y", "yes", "o", "oui"):
        raise Refused(tr("Nothing changed. With --yes, Carnet does not ask."))


def _site() -> Site:
    carnet = context.current()
    return installing.site_of(carnet.home, carnet.environ)


def _found(site: Site) -> list[str]:
    hosts = context.current().hosts
    if not (found := installing.present_hosts(hosts, site)):
        text = tr("No agent was found. Run `carnet install` once you have one, or name it: {hosts}.")
        say(text.format(hosts=", ".join(hosts.names())))
    return found


def _show(plans: Sequence[Plan], unchanged: str, *, brief: bool, whole: bool) -> None:
    for plan in (plan for plan in plans if plan.error is None):
        title = context.current().hosts.profile(plan.host).title
        say(title if plan.changes else f"{title}: {unchanged}")
        for change in plan.changes:
            say(f"  {change.path}: {change.summary}")
            if whole or not brief:
                for line in _difference(change) if whole else _preview(change):
                    say(f"    {line}")


def _difference(change: FileChange) -> list[str]:
    """Without the lines around, and redacted, since hosts' settings often hold keys."""
    old, new = ((content or b"").decode("utf-8-sig", "replace") for content in (change.before, change.after))
    lines = list(difflib.unified_diff(old.splitlines(), new.splitlines(), n=0))[2:]
    return [redact(line) for line in lines if not line.startswith("@@")]


def _preview(change: FileChange) -> list[str]:
    lines, width = _difference(change), shutil.get_terminal_size().columns - 5
    shown = [line if len(line) <= width else f"{line[:width]}…" for line in lines[:PREVIEW_LINES]]
    if hidden := len(lines) - len(shown):
        shown.append(tr_count(hidden, "… {count} more line (see --dry-run)", "… {count} more lines (see --dry-run)"))
    return shown


def _after_installing(site: Site, plans: Sequence[Plan]) -> None:
    hosts = context.current().hosts
    say(tr("Installed. Talk to your agents as usual, then run `carnet list`."))
    if any(change.before is not None for plan in plans for change in plan.changes):
        say(tr("The files that it changed are backed up in {path}.", path=backup_folder(site.home)))
    for host in (plan.host for plan in plans if plan.changes):
        installer = hosts.installer(host)
        problems = [finding for finding in installer.inspect(site) if finding.status == "problem"]
        if problems or installer.next_step():
            say(f"{hosts.profile(host).title}: {installer.next_step()}".rstrip())
            _show_findings(problems)


def _show_findings(findings: Sequence[Finding]) -> None:
    for finding in findings:
        say(f"  {_SIGNS[finding.status]} {finding.text}")
        if finding.fix:
            say(f"    → {finding.fix}")


def _fail_on_errors(plans: Sequence[Plan]) -> None:
    if errors := [plan.error for plan in plans if plan.error]:
        raise BadFile("\n".join(errors))
