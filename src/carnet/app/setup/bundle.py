"""Loads modules from one file of bytecode, which spares a hook a quarter of its import time.

The file holds the length of its index, the index, then each module's code. A module whose source has changed since
is left to the ordinary import, so a stale bundle is only slower. This module loads first, so it imports very little.
"""

from __future__ import annotations

import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import ModuleType

LENGTH_BYTES = 4
UNREADABLE = (OSError, EOFError, ValueError, TypeError, KeyError)


def stamp(source: str) -> tuple[int, int] | None:
    try:
        found = os.stat(source)
    except OSError:
        return None
    return found.st_mtime_ns, found.st_size


def use(path: str) -> None:
    """Does nothing if the bundle is missing, damaged or made by another Python."""
    try:
        bundle = _Bundle(path)
    except UNREADABLE:
        return
    sys.meta_path.insert(0, bundle)


class _Bundle:
    """Both the finder and the loader."""

    def __init__(self, path: str) -> None:
        self._file = os.open(path, os.O_RDONLY)
        length = int.from_bytes(os.read(self._file, LENGTH_BYTES))
        self._start = LENGTH_BYTES + length
        self._index = marshal.loads(os.read(self._file, length))[sys.version]

    def find_spec(self, name: str, _path: object = None, _target: object = None, /) -> ModuleSpec | None:
        if name not in self._index:
            return None
        source, bundled, offset, length = self._index[name]
        if stamp(source) != bundled:
            return None
        spec: ModuleSpec = type(__spec__)(name, self, origin=source)  # type: ignore[arg-type]
        spec.loader_state = os.pread(self._file, length, self._start + offset)
        if source.endswith("/__init__.py"):
            spec.submodule_search_locations = [os.path.dirname(source)]
        return spec

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        module.__file__ = module.__spec__.origin
        exec(marshal.loads(module.__spec__.loader_state), vars(module))
