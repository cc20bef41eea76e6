"""Where a path lies. A path may hold wildcards and unknown values, and need not exist."""

from __future__ import annotations

import os

from carnet.gate.risk.shell.syntax import UNKNOWN

SWEEP = "**"  # As a step of a path: anything at any depth, as `find` visits it.


def within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def real(path: str) -> str:
    """With links followed."""
    if not path.startswith("/") or len(path) > 4096:
        return path
    try:
        return os.path.realpath(path)
    except (OSError, ValueError):
        return path


def has_wildcard(path: str) -> bool:
    return "*" in path or "?" in path or "[" in path


def may_be_within(path: str, folder: str) -> bool:
    """Whether `path`, or something that its wildcards match, is `folder` or lies in it."""
    if not has_wildcard(path):
        return within(path, folder)
    steps, wanted = path.split("/"), folder.split("/")
    return len(steps) >= len(wanted) and all(map(step_matches, steps, wanted))


def may_hold(path: str, inner: str) -> bool:
    """Whether `path`, or something that its wildcards match, is `inner` or a folder above it."""
    steps, wanted = path.rstrip("/").split("/"), inner.split("/")
    return len(steps) <= len(wanted) and all(map(step_matches, steps, wanted))


def step_matches(pattern: str, name: str) -> bool:
    if not has_wildcard(pattern) or len(pattern) > 255 or UNKNOWN in pattern:
        return pattern == name
    if name.startswith(".") and not pattern.startswith("."):
        return False
    from fnmatch import fnmatchcase

    return pattern == name or fnmatchcase(name, pattern)


def text_of(path: str, encoding: str = "utf-8-sig", limit: int = 2_000_000) -> str:
    """Empty for anything but a readable regular file: opening a pipe would hang the hook."""
    try:
        if not os.path.isfile(path):
            return ""
        with open(path, "rb") as file:
            return file.read(limit).decode(encoding, "replace")
    except OSError:
        return ""
