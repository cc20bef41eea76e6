"""Backing the ledger up, and replacing it with a backup or an export."""

from __future__ import annotations

import itertools
import json
import os
import time
from collections.abc import Callable

from carnet.app.carnet import Carnet
from carnet.core.errors import BadFile, Refused, StoreUnavailable
from carnet.language.translation import tr
from carnet.store import backup, transfer
from carnet.store.database import Database
from carnet.store.settings_file import read_typed_text


def back_up(carnet: Carnet, path: str | None = None) -> str:
    """Returns the path of the copy. `path` may be a folder, and never an existing file."""
    if path is None or os.path.isdir(path):
        path = _free_path(carnet, "carnet-{}.db", path)
    elif os.path.lexists(path):
        raise Refused(tr("{path} already exists. Choose another name.", path=path))
    with carnet.reading():  # Creates the store if need be, and refuses one that cannot be used.
        pass
    if cause := backup.damage_in(carnet.home.database):
        raise StoreUnavailable(tr("The store is damaged: {cause}. Run `carnet doctor`.", cause=cause))
    backup.copy_store(carnet.home, os.path.abspath(path), carnet.patience)
    return path


def restore(carnet: Carnet, path: str, confirm: Callable[[], None]) -> str | None:
    """Returns where the replaced ledger is kept, if there was one. `confirm` may raise to spare a sound ledger."""
    with backup.draft_store(carnet.home, path) as draft:
        with draft.transaction(write=True):
            backup.withdraw_consent(draft, carnet.clock())
        return _replace(carnet, draft, confirm)


def import_export(carnet: Carnet, path: str, confirm: Callable[[], None]) -> str | None:
    """Like `restore`. Into an empty ledger it changes nothing of what was exported."""
    try:
        document = json.loads(read_typed_text(path))
    except (ValueError, RecursionError) as error:
        raise BadFile(tr("{path} is not JSON: {cause}.", path=path, cause=error)) from error
    with backup.draft_store(carnet.home) as draft:
        with draft.transaction(write=True):
            transfer.load(draft, document, path)
            if _holds_something(carnet):
                backup.withdraw_consent(draft, carnet.clock())
        return _replace(carnet, draft, confirm)


def _replace(carnet: Carnet, draft: Database, confirm: Callable[[], None]) -> str | None:
    kept = None
    if backup.damage_in(carnet.home.database):
        kept = _free_path(carnet, "carnet-{}.damaged")
        backup.set_damaged_aside(carnet.home, kept)
    elif _holds_something(carnet):
        confirm()
        kept = _free_path(carnet, backup.REPLACED + "{}.db")
        backup.copy_store(carnet.home, kept, carnet.patience)
    backup.replace_store(carnet.home, draft, carnet.patience)
    return kept


def _holds_something(carnet: Carnet) -> bool:
    """Whether replacing the ledger would lose anything."""
    try:
        with carnet.reading() as work:
            return not transfer.is_empty(work.db)
    except StoreUnavailable:
        return True


def _free_path(carnet: Carnet, pattern: str, folder: str | None = None) -> str:
    moment = time.strftime("%Y%m%d-%H%M%S", time.gmtime(carnet.clock()))
    stamps = itertools.chain([moment], (f"{moment}-{number}" for number in itertools.count(2)))
    paths = (os.path.join(folder or carnet.home.path("backups"), pattern.format(stamp)) for stamp in stamps)
    return next(path for path in paths if not os.path.lexists(path))
