"""Codex's config.toml, changed without touching the rest of its text."""

from __future__ import annotations

from codecs import BOM_UTF8
from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.exceptions import ParseError, TOMLKitError
from tomlkit.items import InlineTable

from carnet.core.installing import FileChange
from carnet.hosts.payloads import mapping
from carnet.hosts.settings_files import bad_file, read_bytes
from carnet.language.translation import tr

_SERVERS = "mcp_servers"


class Config:
    """A missing file reads as empty."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._before = read_bytes(path)
        raw = (self._before or b"").removeprefix(BOM_UTF8)
        try:
            self._document = tomlkit.parse(raw.decode())
            self.data: dict[str, Any] = self._document.unwrap()
        except UnicodeDecodeError as error:
            raise bad_file(path, raw.count(b"\n", 0, error.start) + 1, tr("it is not saved as UTF-8")) from None
        except TOMLKitError as error:
            raise bad_file(path, error.line if isinstance(error, ParseError) else 1, str(error)) from None
        if not isinstance(self.data.get(_SERVERS, {}), dict):
            line = raw.count(b"\n", 0, raw.find(_SERVERS.encode())) + 1
            raise bad_file(path, line, tr("{name} must be a table", name=_SERVERS))

    def with_server(self, name: str, wanted: Mapping[str, Any], summary: str) -> list[FileChange]:
        """What the person added to the server's table stays."""
        current = mapping(self.data, _SERVERS, name)
        if all(current.get(key) == value for key, value in wanted.items()):
            return []
        servers = self._document.get(_SERVERS, {})
        if name in servers or isinstance(servers, InlineTable):
            servers.setdefault(name, tomlkit.inline_table()).update(wanted)
            return [self._change(self._document.as_string(), summary)]
        # At the very end: tomlkit would put it beside dotted keys, where it swallows the settings that follow them.
        text = self._document.as_string()
        return [self._change(text + "\n" * bool(text) + tomlkit.dumps({_SERVERS: {name: wanted}}), summary)]

    def without_server(self, name: str, summary: str) -> list[FileChange]:
        servers = mapping(self.data, _SERVERS)
        if name not in servers:
            return []
        if len(servers) == 1:
            del self._document[_SERVERS]
        else:
            del self._document[_SERVERS][name]
        return [self._change(self._document.as_string(), summary)]

    def _change(self, text: str, summary: str) -> FileChange:
        before = self._before or b""
        if b"\r\n" in before:  # tomlkit ends the lines that it adds with LF.
            text = text.replace("\r\n", "\n").replace("\n", "\r\n")
        mark = BOM_UTF8 if before.startswith(BOM_UTF8) else b""
        return FileChange(self.path, self._before, mark + text.encode(), summary)
