"""Planning and applying what puts Carnet into a host, or takes it out."""

from __future__ import annotations

import contextlib
import os
import stat
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from carnet.app.setup import launcher
from carnet.app.setup.bundling import write_bundle
from carnet.app.setup.originals import Originals, back_up
from carnet.core.errors import BadFile, CarnetError, Refused
from carnet.core.home import Home
from carnet.core.hosts import Hosts
from carnet.core.installing import FileChange, Site
from carnet.core.record import Record
from carnet.language.translation import tr
from carnet.store import reserve
from carnet.store.files import write_atomically


class Plan(Record):
    """What would change for one host. With an `error`, nothing will."""

    host: str
    changes: tuple[FileChange, ...] = ()
    error: str | None = None


def site_of(home: Home, environ: Mapping[str, str]) -> Site:
    user_home = environ.get("HOME") or str(Path.home())
    try:
        return Site(home, user_home, environ, os.getcwd())
    except FileNotFoundError:
        return Site(home, user_home, environ, user_home)


def present_hosts(hosts: Hosts, site: Site) -> list[str]:
    return [name for name in hosts.names() if hosts.installer(name).is_present(site)]


def is_installed(hosts: Hosts, site: Site, host: str) -> bool:
    """Raises BadFile on settings that cannot be read."""
    return bool(hosts.installer(host).plan_uninstall(site))


def plan_install(hosts: Hosts, site: Site, host: str) -> Plan:
    try:
        return _plan(host, hosts.installer(host).plan_install(site))
    except BadFile as error:
        return Plan(host, error=str(error))


def plan_uninstall(hosts: Hosts, site: Site, host: str) -> Plan:
    try:
        return _plan(host, list(map(Originals(site.home).restoring, hosts.installer(host).plan_uninstall(site))))
    except BadFile as error:
        return Plan(host, error=str(error))


def install(hosts: Hosts, site: Site, plans: Sequence[Plan]) -> None:
    """The launcher comes first, so that no hook ever calls a missing one."""
    _require_unchanged(plans)
    with _writing(site.home.root):
        launcher.write_launcher(site.home)
        write_bundle(launcher.bundle_path(site.home), launcher.PACKAGE)
    reserve.replenish(site.home)
    originals = Originals(site.home)
    for plan in (plan for plan in plans if plan.changes):
        hooked = {change.path for change in hosts.installer(plan.host).plan_uninstall(site)}
        for change in plan.changes:
            with _writing(change.path):
                backup = back_up(site.home, plan.host, change)
                originals.note(plan.host, change, backup, pristine=change.path not in hooked)
                _apply(change, originals)


def uninstall(hosts: Hosts, site: Site, plans: Sequence[Plan]) -> None:
    """The launcher goes with the last host. The ledger stays."""
    _require_unchanged(plans)
    originals = Originals(site.home)
    for plan in (plan for plan in plans if plan.error is None):
        for change in plan.changes:
            with _writing(change.path):
                back_up(site.home, plan.host, change)
                _apply(change, originals)
        originals.forget(plan.host)
    if originals.is_empty() and all(plan_uninstall(hosts, site, host) == Plan(host) for host in hosts.names()):
        for path in (*launcher.scripts(site.home), launcher.bundle_path(site.home)):
            Path(path).unlink(missing_ok=True)


def _plan(host: str, changes: Sequence[FileChange]) -> Plan:
    """A host is changed whole or not at all."""
    if fixed := next(filter(None, (_read_only(change.path) for change in changes)), None):
        return Plan(host, error=tr("{path} is read-only. Make it writable, then run the command again.", path=fixed))
    return Plan(host, tuple(changes))


def _read_only(path: str) -> Path | None:
    """The file, or the folder in which it would be replaced. Its mode counts too, since root may write anywhere."""
    target = Path(os.path.realpath(path))
    folder = next(parent for parent in target.parents if os.path.exists(parent))
    for place in filter(os.path.exists, (target, folder)):
        if not (os.access(place, os.W_OK) and place.stat().st_mode & stat.S_IWUSR):
            return place
    return None


def _require_unchanged(plans: Sequence[Plan]) -> None:
    """A running host may save its settings while the person reads the plan."""
    for change in (change for plan in plans for change in plan.changes):
        path = Path(change.path)
        if (path.read_bytes() if path.exists() else None) != change.before:
            raise Refused(tr("{path} has just changed, so nothing was written. Run the command again.", path=path))


def _apply(change: FileChange, originals: Originals) -> None:
    if change.after is None:
        originals.remove(change.path)
    elif change.before is None:
        write_atomically(change.path, change.after)
    else:
        write_atomically(change.path, change.after, stat.S_IMODE(os.stat(change.path).st_mode))


@contextlib.contextmanager
def _writing(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        text = tr("Cannot write {path}: {cause}. Mend that, then run the command again.", path=path, cause=error)
        raise CarnetError(text) from error
