"""Compiles what hooks may import, into the file that `bundle` reads."""

from __future__ import annotations

import contextlib
import marshal
import sys
import sysconfig
from collections.abc import Iterator
from importlib.machinery import SourceFileLoader
from pathlib import Path

from carnet.app.setup.bundle import LENGTH_BYTES, UNREADABLE, stamp
from carnet.store.files import write_atomically

_STANDARD = (
    *("collections", "contextlib", "contextvars", "copyreg", "enum", "functools", "json", "keyword"),
    *("operator", "re", "reprlib", "string", "tomllib", "types", "typing", "warnings"),
)
_NEVER_IN_A_HOOK = ("carnet.cli", "carnet.cockpit", "carnet.demo", "carnet.mcp")


def write_bundle(path: str, package: Path) -> None:
    """Does nothing if it is up to date. Also leaves bytecode beside each source, as not every installer does."""
    library = Path(sysconfig.get_path("stdlib"))
    roots = (package, *(library / name for name in _STANDARD))
    sources = {name: (source, stamp(source)) for root in roots for name, source in _modules(root)}
    if _bundled(path) == sources:
        return
    index, body = {}, bytearray()
    for name, (source, before) in sources.items():
        with contextlib.suppress(SyntaxError, ValueError, OSError):  # Importing it will tell what is wrong.
            code = marshal.dumps(SourceFileLoader(name, source).get_code(name))
            index[name] = (source, before, len(body), len(code))
            body += code
    head = marshal.dumps({sys.version: index})
    write_atomically(path, len(head).to_bytes(LENGTH_BYTES) + head + body)


def _bundled(path: str) -> dict[str, object] | None:
    """The source and stamp of each module in a whole bundle."""
    try:
        content = Path(path).read_bytes()
        end = LENGTH_BYTES + int.from_bytes(content[:LENGTH_BYTES])
        index = marshal.loads(content[LENGTH_BYTES:end])[sys.version]
    except UNREADABLE:
        return None
    is_whole = len(content) == end + sum(entry[3] for entry in index.values())
    return {name: entry[:2] for name, entry in index.items()} if is_whole else None


def _modules(root: Path) -> Iterator[tuple[str, str]]:
    for source in sorted(root.rglob("*.py")) if root.is_dir() else [root.with_suffix(".py")]:
        name = ".".join(source.relative_to(root.parent).with_suffix("").parts).removesuffix(".__init__")
        if not name.startswith(_NEVER_IN_A_HOOK):
            yield name, str(source)
