"""A git repository's state, read from its files: starting git would take longer than the whole hook."""

from __future__ import annotations

import os
from functools import cached_property

from carnet.gate.risk.places import text_of


class Repository:
    def __init__(self, worktree: str, folder: str, user_home: str) -> None:
        self.worktree = worktree
        self.folder = folder  # This worktree's own: HEAD and the index.
        self.common = os.path.realpath(os.path.join(folder, text_of(f"{folder}/commondir").strip()))
        self.root = self.common.removesuffix("/.git")  # The same from every worktree.
        self._user_home = user_home

    @classmethod
    def around(cls, directory: str, user_home: str) -> Repository | None:
        while os.path.isabs(directory):
            folder = os.path.join(directory, ".git")
            if os.path.isfile(folder):
                folder = os.path.join(directory, text_of(folder).removeprefix("gitdir:").strip())
            if os.path.isfile(f"{folder}/HEAD"):
                return cls(directory, folder, user_home)
            if directory == (directory := os.path.dirname(directory)):
                break
        return None

    @property
    def branch(self) -> str | None:
        head = text_of(f"{self.folder}/HEAD").strip()
        # A reftable repository keeps HEAD elsewhere, and this placeholder here.
        known = head.startswith("ref: refs/heads/") and not head.endswith("/.invalid")
        return head.removeprefix("ref: refs/heads/") if known else None

    @property
    def previous_branch(self) -> str | None:
        """What `git switch -` returns to."""
        _, found, move = text_of(f"{self.folder}/logs/HEAD", limit=50_000_000).rpartition("\tcheckout: moving from ")
        return move.partition(" ")[0] if found else None

    def default_branch(self, remote: str) -> str:
        head = text_of(f"{self.common}/refs/remotes/{remote}/HEAD").strip()
        return head.removeprefix(f"ref: refs/remotes/{remote}/")

    def commit(self, name: str) -> str | None:
        name = (self.branch or name) if name == "HEAD" else name
        candidates = (name, f"refs/heads/{name}", f"refs/tags/{name}", f"refs/remotes/{name}")
        for ref in candidates:
            found = text_of(f"{self.folder if ref == 'HEAD' else self.common}/{ref}").strip() or self._packed.get(ref)
            if found and len(found) in (40, 64) and found.isalnum():
                return found
        return None

    def branches(self) -> list[str]:
        heads = f"{self.common}/refs/heads/"
        loose = [os.path.join(folder, name) for folder, _, names in os.walk(heads) for name in names]
        packed = [ref.removeprefix("refs/heads/") for ref in self._packed if ref.startswith("refs/heads/")]
        return sorted({*packed, *(path.removeprefix(heads) for path in loose)})

    def tracks_folder(self, path: str) -> bool:
        """Each name in the index follows its length, whose high byte is zero for any ordinary path."""
        index = text_of(f"{self.folder}/index", "latin-1", limit=50_000_000)
        name = os.fsencode(os.path.relpath(path, self.worktree) + "/").decode("latin-1")
        at = index.find(name)
        while at >= 2:
            length = ord(index[at - 1])
            if index[at - 2] == "\0" and index.find("\0", at) == at + length:
                return True
            at = index.find(name, at + 1)
        return False

    @cached_property
    def config(self) -> dict[str, str]:
        return user_config(self._user_home) | _config(f"{self.common}/config")

    @cached_property
    def _packed(self) -> dict[str, str]:
        lines = (line.partition(" ") for line in text_of(f"{self.common}/packed-refs", limit=50_000_000).splitlines())
        return {ref: commit for commit, _, ref in lines}


def user_config(user_home: str) -> dict[str, str]:
    return _config(f"{user_home}/.config/git/config") | _config(f"{user_home}/.gitconfig")


def _config(path: str, depth: int = 0) -> dict[str, str]:
    """By `section.subsection.key`."""
    settings: dict[str, str] = {}
    section = ""
    for line in map(str.strip, text_of(path).replace("\r", "").replace("\\\n", "").splitlines()):
        if line.startswith("["):
            header, _, line = line[1:].partition("]")
            name, _, subsection = header.partition(" ")
            section = ".".join(filter(None, (name.lower(), subsection.strip(' "'))))
        key, equals, value = (piece.strip() for piece in line.partition("="))
        if not equals or key.startswith(("#", ";")):
            continue
        value = value[1:].rpartition('"')[0] if value.startswith('"') else value.partition(" #")[0].strip()
        settings[f"{section}.{key.lower()}"] = value.replace('\\"', '"')
        if section == "include" and depth < 3:
            settings |= _config(os.path.join(os.path.dirname(path), os.path.expanduser(value)), depth + 1)
    return settings
