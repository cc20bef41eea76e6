"""The person's settings, with their defaults."""

from __future__ import annotations

from collections.abc import Mapping

from carnet.core.record import Record

NOTIFY_SCOPES = ("everything", "runs", "needed", "nothing")
# The values that a setting accepts; for a table, those of each entry.
CHOICES = {
    "language": ("auto", "en", "fr"),
    "mode": ("terminal", "cards"),
    "notify": NOTIFY_SCOPES,
    "notify_hosts": NOTIFY_SCOPES,
    "run_permissions": ("host", "edits", "bypass"),
}


class Settings(Record):
    language: str = "auto"
    mode: str = "terminal"
    require_count: bool = True
    port: int = 8377
    public_url: str = ""  # Where a tunnel or TLS proxy exposes the cockpit.
    notify: str = "needed"
    notify_hosts: Mapping[str, str] = {}
    notify_urls: tuple[str, ...] = ()
    notify_hourly_cap: int = 6
    max_runs: int = 2
    run_minutes: int = 60
    run_permissions: str = "host"
    chosen: frozenset[str] = frozenset()  # Not a setting: the names that the file sets.


NAMES = tuple(name for name in Settings.__match_args__ if name != "chosen")
