"""Screens and messages in the person's language. English text is the key; `fr/*.json` holds the French."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from contextvars import ContextVar
from functools import cache

LANGUAGES = ("en", "fr")
_language: ContextVar[str] = ContextVar("language", default="en")


def use_language(setting: str, environ: Mapping[str, str]) -> None:
    """`setting` is a language, or "auto" to follow the locale."""
    if setting not in LANGUAGES:
        locale = environ.get("LC_ALL") or environ.get("LC_MESSAGES") or environ.get("LANG", "")
        setting = "fr" if locale.lower().startswith("fr") else "en"
    _language.set(setting)


def current_language() -> str:
    return _language.get()


def tr(text: str, /, **values: object) -> str:
    """`text` in the current language, with each `{name}` filled in."""
    language = _language.get()
    if language != "en":
        text = catalogue(language).get(text, text)
    return text.format(**values) if values else text


def tr_count(count: int, one: str, many: str, /, **values: object) -> str:
    """The singular or the plural, with `{count}` filled in. French takes the singular for zero."""
    singular = count == 1 or (count == 0 and _language.get() == "fr")
    return tr(one if singular else many, count=count, **values)


def mark(text: str) -> str:
    """Flags text in a table for the catalogue; pass it through `tr` when it is shown."""
    return text


@cache
def catalogue(language: str) -> dict[str, str]:
    folder = os.path.join(os.path.dirname(__file__), language)
    entries: dict[str, str] = {}
    for name in sorted(os.listdir(folder)):
        with open(os.path.join(folder, name), encoding="utf-8") as file:
            entries |= json.load(file)
    return entries
