"""Ids and durations as people type them."""

from __future__ import annotations

import re

import click

from carnet.core.times import DAY, HOUR, MINUTE

_UNITS = {"m": MINUTE, "min": MINUTE, "h": HOUR, "d": DAY, "j": DAY, "w": 7 * DAY}


class Id(click.ParamType[int]):
    """A number, with or without its prefix: `12` or `#12`, `3` or `G3`."""

    name = "id"

    def __init__(self, prefix: str) -> None:
        self.prefix = prefix

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> int:
        found = re.fullmatch(rf"(?:{re.escape(self.prefix)})?([0-9]{{1,30}}),?", str(value).strip(), re.IGNORECASE)
        if not found:
            self.fail(f"{value!r} is not an id such as 12 or {self.prefix}12.", param, ctx)
        return int(found[1])


class CardRef(click.ParamType[tuple[int, int | None]]):
    name = "card"

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[int, int | None]:
        found = re.fullmatch(r"[cC]?([0-9]{1,30})(?:\.([0-9]{1,30}))?", str(value).strip())
        if not found:
            self.fail(f"{value!r} is not a card such as 7, C7 or C7.2.", param, ctx)
        return int(found[1]), int(found[2]) if found[2] else None


class Duration(click.ParamType[float]):
    """In seconds."""

    name = "duration"

    def convert(self, value: object, param: click.Parameter | None, ctx: click.Context | None) -> float:
        found = re.fullmatch(r"([0-9]{1,6}(?:\.[0-9]+)?) ?([a-z]+)", str(value).strip().lower())
        if not found or found[2] not in _UNITS or not float(found[1]):
            self.fail(f"{value!r} is not a duration such as 30m, 2h or 7d.", param, ctx)
        return float(found[1]) * _UNITS[found[2]]


TASK = Id("#")
