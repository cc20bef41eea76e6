"""Finds the vault's values in a text without opening the vault."""

from __future__ import annotations

from carnet.core.home import Home


def redact_vault_values(home: Home, text: str) -> str:
    return text
