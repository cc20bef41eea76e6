"""Cron expressions in a time zone: checking them, their next times, and what they say in words."""

from __future__ import annotations

import os
from collections.abc import Mapping
from datetime import datetime
from itertools import islice
from zoneinfo import ZoneInfo, available_timezones

from cronsim import CronSim, CronSimError

from carnet.core.errors import Refused
from carnet.language.translation import current_language, tr

_ALIASES = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
}
_LOCALES = {"en": "en_US", "fr": "fr_FR"}


def checked_cron(typed: str, now: float) -> str:
    cron = _ALIASES.get(typed.strip().lower()) or " ".join(typed.split())
    try:
        if len(cron.split()) == 5 and next_times(cron, "UTC", now, 1):
            return cron
    except (CronSimError, ValueError):
        pass
    raise Refused(
        tr(
            "“{cron}” names no time. Give five fields (minute, hour, day, month, weekday), as in “0 9 * * 1-5”.",
            cron=typed,
        )
    )


def checked_zone(typed: str) -> str:
    if zone := _known_zone(typed.strip()):
        return zone
    raise Refused(tr("Unknown time zone {zone}. Give a name such as Europe/Paris or UTC.", zone=typed))


def local_zone(environ: Mapping[str, str]) -> str:
    named = environ.get("TZ", "").lstrip(":") or "/etc/localtime"
    if os.path.isabs(named):
        named = os.path.realpath(named).rpartition("/zoneinfo")[2].partition("/")[2]
    return _known_zone(named) or "UTC"


def next_times(cron: str, zone: str, after: float, count: int) -> list[float]:
    """A time that daylight saving skips comes when the clock has jumped; a fixed one that it repeats comes once."""
    moments = (moment.timestamp() for moment in CronSim(cron, datetime.fromtimestamp(after, ZoneInfo(zone))))
    # During a repeated hour, CronSim also yields the times of its first pass.
    return list(islice((moment for moment in moments if moment > after), count))


def in_words(cron: str) -> str:
    from cron_descriptor import FormatError, Options, get_description

    options = Options(locale_code=_LOCALES[current_language()], use_24hour_time_format=True)
    try:
        words = get_description(cron, options)
    except (FormatError, ValueError):
        return cron
    minute, hour, *days = cron.split()
    is_daily = days == ["*", "*", "*"] and (minute + hour).replace(",", "").isdigit()
    return tr("{time}, every day", time=words) if is_daily else words


def in_zone(moment: float, zone: str) -> str:
    from babel.dates import format_datetime

    pattern = "EEE d MMM y, HH:mm"
    return format_datetime(moment, pattern, tzinfo=ZoneInfo(zone), locale=current_language())


def _known_zone(name: str) -> str | None:
    return next((zone for zone in available_timezones() if zone.lower() == name.lower()), None)
