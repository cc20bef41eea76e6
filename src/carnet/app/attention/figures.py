"""How much attention Carnet asked for over a period, and how much it spared."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, time, timedelta
from statistics import median
from typing import Any

from carnet.app.attention import inbox
from carnet.app.attention.shown import shown_between
from carnet.core.errors import Refused
from carnet.core.record import Record
from carnet.language.lengths import span
from carnet.language.translation import tr
from carnet.sessions.work import Work
from carnet.store import figures as counts
from carnet.store.history import History
from carnet.store.questions import BY_HUMAN, Closing, Questions

USUAL_DAYS = 14


class Day(Record):
    date: date
    cards: int
    rows: int  # Other than cards.
    gestures: int
    messages: int


class Figures(Record):
    first: date
    last: date
    days: tuple[Day, ...]  # Only those on which something happened.
    closings: Mapping[Closing, int]  # Most frequent first.
    question_wait: float | None  # Medians, in seconds.
    card_wait: float | None
    open_ages: tuple[float, ...]  # Of what needs the person now, oldest first.
    spared_by_lights: int
    spared_by_pilot: int
    never_filed: int

    @property
    def active_days(self) -> int:
        """Days with a message or a gesture."""
        return sum(bool(day.messages or day.gestures) for day in self.days)

    def per_active_day(self, *measures: str) -> float:
        total: int = sum(getattr(day, measure) for day in self.days for measure in measures)
        return round(total / max(self.active_days, 1), 1)


def measure(work: Work, first: date | None = None, last: date | None = None, days: int = USUAL_DAYS) -> Figures:
    """Over local days, both included. Without `first`, the last `days`."""
    last = last or date.fromtimestamp(work.now)
    try:
        first = first or last - timedelta(days - 1)
        since, until = (datetime.combine(day, time()).timestamp() for day in (first, last + timedelta(1)))
    except (OverflowError, ValueError):
        since = until = 0
    if first is None or since >= until:
        raise Refused(tr("That is no period: its first day must not come after its last."))
    questions = Questions(work.db).alive_between(since, until)
    closed = [
        question for question in questions if question.is_answerable and since <= (question.closed_at or -1) < until
    ]
    closings = Counter(question.closing for question in closed if question.closing)
    waits = [(question.closed_at or 0) - question.asked_at for question in closed if question.closing in BY_HUMAN]
    return Figures(
        first=first,
        last=last,
        days=_days(work, since, until),
        closings=dict(closings.most_common()),
        question_wait=_median(waits),
        card_wait=_median(counts.card_waits(work.db, since, until)),
        open_ages=tuple(work.now - row.since for row in inbox.waiting(work)),
        spared_by_lights=len(History(work.db).of_kind("light.used", since, until)),
        spared_by_pilot=closings["pilot"],
        never_filed=counts.never_filed(work.db, since, until),
    )


def as_json(figures: Figures) -> dict[str, Any]:
    return {
        "since": figures.first.isoformat(),
        "until": figures.last.isoformat(),
        "active_days": figures.active_days,
        "shown_per_active_day": figures.per_active_day("cards", "rows"),
        "cards_per_active_day": figures.per_active_day("cards"),
        "gestures_per_active_day": figures.per_active_day("gestures"),
        "days": [day.as_dict() | {"date": day.date.isoformat()} for day in figures.days],
        "questions_closed": dict(figures.closings),
        "median_seconds_to_answer": {"question": figures.question_wait, "card": figures.card_wait},
        "open_rows": len(figures.open_ages),
        "open_row_ages_seconds": [round(age) for age in figures.open_ages],
        "spared": {"green_lights": figures.spared_by_lights, "pilot": figures.spared_by_pilot},
        "never_filed": figures.never_filed,
    }


def headlines(figures: Figures) -> list[tuple[str, str]]:
    """Each figure in words, then its value."""
    return [
        (tr("Shown per active day"), f"{figures.per_active_day('cards', 'rows'):g}"),
        (tr("Of which cards"), f"{figures.per_active_day('cards'):g}"),
        (tr("Gestures per active day"), f"{figures.per_active_day('gestures'):g}"),
        (tr("Active days"), str(figures.active_days)),
        (tr("Median time to answer a question"), _length(figures.question_wait)),
        (tr("Median time to decide on a card"), _length(figures.card_wait)),
        (tr("Waiting for you now"), str(len(figures.open_ages))),
        (tr("Oldest wait"), _length(max(figures.open_ages, default=None))),
        (tr("Spared by green lights"), str(figures.spared_by_lights)),
        (tr("Spared by the pilot"), str(figures.spared_by_pilot)),
        (tr("Requests never filed"), str(figures.never_filed)),
    ]


def _days(work: Work, since: float, until: float) -> tuple[Day, ...]:
    shown = shown_between(work, since, until)
    cards = _by_day(row.at for row in shown if row.reason in ("card", "plan"))
    rows = _by_day(row.at for row in shown) - cards
    gestures = _by_day(counts.gesture_times(work.db, since, until))
    messages = _by_day(counts.message_times(work.db, since, until))
    dates = sorted({*cards, *rows, *gestures, *messages})
    return tuple(Day(day, cards[day], rows[day], gestures[day], messages[day]) for day in dates)


def _by_day(moments: Iterable[float]) -> Counter[date]:
    return Counter(map(date.fromtimestamp, moments))


def _median(seconds: Sequence[float]) -> float | None:
    return round(median(seconds)) if seconds else None


def _length(seconds: float | None) -> str:
    return "–" if seconds is None else span(seconds)
