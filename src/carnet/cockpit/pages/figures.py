"""The figures, with charts."""

from __future__ import annotations

from collections import Counter
from datetime import date, timedelta
from math import ceil

from babel.dates import format_date
from fastapi import APIRouter
from fastapi.responses import Response

from carnet.app.attention import figures
from carnet.attention.wording import CLOSINGS
from carnet.cockpit.extension import Extension, NavEntry
from carnet.cockpit.web import Web
from carnet.core.errors import Refused
from carnet.core.record import Record
from carnet.language.translation import current_language, mark, tr

router = APIRouter()
MOST_COLUMNS = 31
PERIODS = (7, 14, 30, 90)  # In days, up to today.


class Column(Record):
    label: str
    cards: int
    rows: int
    gestures: int


@router.get("/figures")
def page(web: Web, since: str = "", until: str = "") -> Response:
    with web.reading() as work:
        measured = figures.measure(work, _date(since), _date(until))
        columns = _columns(measured)
        today = date.fromtimestamp(work.now)
        firsts = {days: today - timedelta(days - 1) for days in PERIODS}
        return web.page(
            work,
            "figures/page.html",
            figures=measured,
            headlines=figures.headlines(measured),
            periods=[
                (days, first, (first, today) == (measured.first, measured.last)) for days, first in firsts.items()
            ],
            columns=columns,
            tallest=max(1, *(max(column.cards + column.rows, column.gestures) for column in columns)),
            closings=[(tr(CLOSINGS[reason]), count) for reason, count in measured.closings.items()],
        )


def _date(text: str) -> date | None:
    try:
        return date.fromisoformat(text) if text else None
    except ValueError:
        raise Refused(tr("Write a date as 2026-06-30.")) from None


def _columns(measured: figures.Figures) -> list[Column]:
    """A column a day, or for as many days as keep the chart readable."""
    length = (measured.last - measured.first).days + 1
    step = ceil(length / MOST_COLUMNS)
    totals = [Counter[str]() for _ in range(ceil(length / step))]
    for day in measured.days:
        if measured.first <= day.date <= measured.last:
            totals[(day.date - measured.first).days // step].update(
                cards=day.cards, rows=day.rows, gestures=day.gestures
            )
    starts = (measured.first + timedelta(index * step) for index in range(len(totals)))
    return [
        Column(format_date(start, "d MMM", locale=current_language()), total["cards"], total["rows"], total["gestures"])
        for start, total in zip(starts, totals, strict=True)
    ]


EXTENSION = Extension(router=router, nav=NavEntry(mark("Figures"), "/figures", 70), styles=("figures.css",))
