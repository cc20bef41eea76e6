"""Times and other people's text, as pages show them."""

from __future__ import annotations

import time
from collections.abc import Sequence
from functools import cache
from typing import Any

from babel.dates import get_month_names
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup

from carnet.core.text import visible
from carnet.core.times import MINUTE
from carnet.language.lengths import span
from carnet.language.translation import current_language, tr

LONGEST_SHOWN = 50_000


def age(moment: float, now: float) -> str:
    return tr("just now") if now - moment < MINUTE else span(now - moment)


def local(moment: float, now: float) -> str:
    """The time of day, with the date unless it is today's."""
    then, today = time.localtime(moment), time.localtime(now)
    if then[:3] == today[:3]:
        return time.strftime("%H:%M", then)
    year = "" if then.tm_year == today.tm_year else f" {then.tm_year}"
    return f"{then.tm_mday} {_month(current_language(), then.tm_mon)}{year}, {time.strftime('%H:%M', then)}"


def clipped(text: str) -> str:
    """A paste of megabytes must not make its page unusable."""
    if len(text) <= LONGEST_SHOWN:
        return text
    return text[:LONGEST_SHOWN] + "\n\n" + tr("[{count} more characters]", count=len(text) - LONGEST_SHOWN)


def exact(text: str) -> str:
    """For what the person approves: nothing in it can be hidden or reordered."""
    return visible(text, keep="\n")


def with_code(text: str) -> Markup:
    """Carnet's own messages put commands in backticks."""
    parts = text.split("`")
    if len(parts) % 2 == 0:
        return Markup.escape(text)
    return Markup().join(
        Markup("<code>{}</code>").format(part) if index % 2 else part for index, part in enumerate(parts)
    )


def markdown(text: str) -> Markup:
    """HTML stays text, and no image is fetched."""
    return Markup(_parser().render(clipped(text)))


@cache
def _month(language: str, number: int) -> str:
    return str(get_month_names("abbreviated", locale=language)[number])


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("js-default", {"breaks": True}).disable("image")
    for rule in ("link_open", "table_open", "th_open", "td_open", "heading_open", "heading_close"):
        parser.add_render_rule(rule, _tamed)
    return parser


def _tamed(renderer: RendererHTML, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    token = tokens[index]
    token.attrs.pop("style", None)  # The content security policy forbids it.
    if token.type == "link_open":
        token.attrs |= {"rel": "noopener noreferrer", "target": "_blank"}
    elif token.type == "table_open":
        token.attrs["tabindex"] = 0  # A wide one scrolls, by keyboard too.
    elif token.type.startswith("heading"):
        token.tag = "h2"  # Only the page has an h1.
    return renderer.renderToken(tokens, index, options, env)
