"""Checking a call's signature, by Standard Webhooks or as GitHub signs."""

from __future__ import annotations

import hashlib
import hmac
from collections.abc import Mapping

from standardwebhooks import Webhook, WebhookVerificationError


def signed_digest(secret: str, headers: Mapping[str, str], body: bytes) -> str | None:
    """What tells this call from any other, drawn only from what was signed. None if the signature is wrong.

    The names in `headers` are in lower case.
    """
    if "webhook-signature" in headers:
        return _digest(b"id:" + _raw(headers["webhook-id"])) if _is_standard(secret, headers, body) else None
    expected = "sha256=" + hmac.new(secret.encode(), body, hashlib.sha256).hexdigest()
    # GitHub signs neither its delivery id nor a time, so only the body can tell a replay.
    is_right = hmac.compare_digest(expected.encode(), _raw(headers.get("x-hub-signature-256", "")))
    return _digest(b"body:" + body) if is_right else None


def _is_standard(secret: str, headers: Mapping[str, str], body: bytes) -> bool:
    try:
        Webhook(secret).verify(body, dict(headers), json_parse=False)
    except (WebhookVerificationError, ValueError):
        return False
    return True


def _raw(header: str) -> bytes:
    return header.encode(errors="replace")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
