"""Removes keys and tokens of well-known shapes from text that is about to be stored."""

from __future__ import annotations

import re

REDACTED = "[redacted]"

# Each prefix, and what must follow it. A pattern is compiled only for a text that holds its prefix.
_TOKENS = (
    (("sk-",), r"(?:(?:ant|proj|or|svcacct|admin)-(?=[\w-]{0,200}\d)[\w-]{16,}|[\w-]{0,20}?[A-Za-z0-9]{20}[\w-]*)"),
    (("sk_live_", "sk_test_", "rk_live_", "rk_test_", "whsec_"), r"[A-Za-z0-9+/=]{16,}"),
    (("ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"), r"\w{20,}"),
    (
        ("glpat-", "glrt-", "gldt-", "glptt-", "GOCSPX-", "pypi-AgE", "ya29.", "hvs.", "dckr_pat_"),
        r"[\w-]{16,}(?:\.[\w-]+)*",
    ),
    (("xoxa-", "xoxb-", "xoxe-", "xoxp-", "xoxr-", "xoxs-", "xapp-"), r"\d[\w-]{9,}"),
    (("AKIA", "ASIA"), r"[A-Z0-9]{16}\b"),
    (("AIza",), r"[\w-]{30,}"),
    (("npm_", "hf_", "gsk_", "xai-", "pplx-", "r8_", "dop_v1_", "shpat_", "lin_api_", "sbp_"), r"[A-Za-z0-9]{30,}"),
    (("ntn_", "secret_", "nfp_", "dp.pt.", "dp.st."), r"[A-Za-z0-9]{30,}"),
    (("sb_secret_", "tskey-", "glsa_", "sntrys_", "sntryu_", "PMAK-", "ATATT3", "figd_"), r"[\w+/=-]{24,}"),
    (("dapi", "key-"), r"[0-9a-f]{32}\b"),
    (("SG.",), r"[\w-]{16,}\.[\w-]{16,}"),
    (("eyJ",), r"[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*"),
    (("AGE-SECRET-KEY-",), r"\w{40,}"),
)
_SECRET_NAMES = ("password", "passwd", "mot de passe", "secret", "token", "api_key", "apikey", "api key", "clé api")
_GIVEN_AS = r"(?:[\"']? {0,2}[=:] {0,2}| is | est | )[\"'`]?"
# A value with a long run of mixed letters and digits, which a name, a path or a call does not have.
_RANDOM = (
    r"(?=(?:[a-z\d]{0,40}+[_+=-]){0,4}?(?=[a-z\d]{12})(?:[a-z]{1,40}+\d|\d{1,40}+[a-z]))"
    r"[\w+/=!@#%^*~-]{12,}+(?![(\[]|\.\w)"
)
# A cue, a pattern for what stays, and one for the secret after it; cues and patterns ignore case.
_IN_CONTEXT = (
    ("://", r"://[^\s:/@]{0,200}:", r"(?![$<{])[^\s/]{1,200}(?=@[\w\[])"),
    ("bearer ", r"bearer ", r"(?=[\w.~+/-]{0,200}\d)[\w.~+/-]{16,}=*"),
    ("authorization", r"authorization[\"']?: ?[\"']?(?:basic|token|bearer) ", r"[\w.~+/-]{8,}=*"),
    ("api-key", r"api-key[\"']?: ?[\"']?", r"[\w.~+/-]{16,}=*"),
    ("secret_access_key", r"secret_access_key[\"']? ?[=:] ?[\"']?", r"[\w/+]{40}"),
    ("accountkey=", r"accountkey=", r"[\w/+]{40,}=*"),
    ("hooks.slack.com/", r"hooks\.slack\.com/(?:services|workflows|triggers)/", r"[\w/]{20,}"),
    ("/api/webhooks/", r"/api/webhooks/\d{10,25}/", r"[\w-]{30,}"),
    (":aa", r"\b\d{8,10}:", r"AA[\w-]{33}"),
    ("sig=", r"[?&]sig=", r"[\w%+/]{30,}=*"),
    ("curl ", r" (?:-u|--user) [\"']?[\w.@-]{1,100}:", _RANDOM),
    *((name, rf"{name}(?:[_-]?key)?{_GIVEN_AS}", _RANDOM) for name in _SECRET_NAMES),
)
# A block that was cut off before its last line goes as far as its base64 does.
_PRIVATE_KEY = (
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
    r"(?:(?:[^-]|-(?!----)){0,20000}+-----END [A-Z ]{0,40}-----|(?:(?:\s|\\n)++[A-Za-z0-9+/=]{16,})++)"
)


def redact(text: str) -> str:
    if "PRIVATE KEY" in text:
        text = re.sub(_PRIVATE_KEY, REDACTED, text)
    for prefixes, rest in _TOKENS:
        for prefix in filter(text.__contains__, prefixes):
            # Looking behind only after the prefix lets the engine search for it as a plain string.
            start = re.escape(prefix)
            text = re.sub(rf"{start}(?:(?<![A-Za-z0-9-]{start})|(?<=\\n{start})){rest}", REDACTED, text)
    lowered = text.lower()
    for cue, kept, secret in _IN_CONTEXT:
        if cue in lowered and (cue != "://" or "@" in text):
            text = re.sub(f"(?i)({kept}){secret}", rf"\1{REDACTED}", text)
    return text
