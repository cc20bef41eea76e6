"""Tells what the person wrote from what they pasted or quoted."""

from __future__ import annotations

import re

from carnet.core.text import FOREIGN
from carnet.language.phrases import word_set
from carnet.language.words import split_words

# Of a longer text only the two ends are read: that is where people type around a paste.
READ_LIMIT = 6000

_FENCES = ("```", "~~~")
_PASTE_STARTS = (">", "$ ", "# ", "//", "/*", "<", "{", "}", "@@", "+ ", "+++", "--- ", "|", 'File "', "npm ERR", "-- ")
_LOG_LEVELS = word_set("ERROR ERR WARN WARNING INFO DEBUG TRACE FATAL NOTICE ERREUR Erreur Traceback")
_TOOL_LABELS = word_set("hint: remote: fatal: panic: error: warning: astuce:")
_MAIL_HEADERS = ("from:", "subject:", "de:", "objet:", "de :", "objet :")
_QUOTATION = (
    r'`+[^`\n]*`+|"[^"]*"|“[^”]*”|«[^»]*»|(?<!\w)[\'‘](?:[^\'’\n]|(?<=\w)[\'’](?=\w))+[\'’](?!\w)|(?<!\d)["“«`].*'
)


def own_lines(text: str) -> list[str]:
    """The lines of `text`, each block of code, log, mail or quotation reduced to one FOREIGN line."""
    lines: list[str] = []
    fenced = in_mail = False
    for line in _both_ends(text).splitlines():
        fences = sum(line.count(fence) for fence in _FENCES)
        in_mail = in_mail or (not fenced and line.lower().startswith(_MAIL_HEADERS))
        if fences and not fenced and not in_mail and (lead := line.partition("```")[0].partition("~~~")[0].strip()):
            lines.append(lead)
        continues_a_log = lines[-1:] == [FOREIGN] and line.startswith("[")
        if not (fenced or fences or in_mail or continues_a_log or _looks_pasted(line)):
            lines.append(line.strip())
        elif lines[-1:] != [FOREIGN]:
            lines.append(FOREIGN)
        fenced ^= fences % 2 == 1
    return lines


def own_words(text: str) -> list[str]:
    """The words of `text`, with FOREIGN for each paste or quotation. A quoted name is kept, behind that mark."""
    own = "\n".join(own_lines(text)).replace(FOREIGN, f" {FOREIGN} ")
    if any(mark in own for mark in '"`“«‘') or " '" in f" {own}".replace("\n", " ").replace(":", " "):
        own = re.sub(_QUOTATION, _masked, own)
    return split_words(own.strip())


def _masked(quotation: re.Match[str]) -> str:
    inside = quotation[0].strip("`\"“”«»'‘’").split()
    return f" {FOREIGN}{inside[0] if len(inside) == 1 else ''} "


def _both_ends(text: str) -> str:
    if len(text) <= READ_LIMIT:
        return text
    half = READ_LIMIT // 2
    skipped_fence = "```" if text.count("```", half, -half) % 2 else FOREIGN
    end = text[-half:]
    return f"{text[:half]}\n{skipped_fence}\n{end.partition(chr(10))[2] or end}"


def _looks_pasted(line: str) -> bool:
    bare = line.strip()
    if not bare:
        return False
    if line.startswith(("    ", "\t")) or bare.startswith(_PASTE_STARTS) or bare.endswith(("{", ");", "},", "]:")):
        return True
    first = bare.split(None, 1)[0]
    name = first.strip("[]():,")
    if name in _LOG_LEVELS or first in _TOOL_LABELS or first.endswith(("Error:", "Exception:")):
        return True
    if first in ("error", "warning") and ": " in bare and bare.partition(": ")[0][-1].isdigit():
        return True
    # A time, a date or a `file:line` opens most lines of a log or of a chat.
    return sum(map(str.isdigit, name)) >= 2 and (":" in name or name.count("-") >= 2 or name.count("/") == 2)
