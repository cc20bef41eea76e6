"""Moves values in and out of the vault. The keyring may wait on a dialog, so never while the store is locked."""

from __future__ import annotations

from collections.abc import Sequence

from carnet.app.carnet import Carnet
from carnet.core.errors import CarnetError, Refused
from carnet.core.text import storable
from carnet.language.translation import tr
from carnet.sessions.work import Actor
from carnet.store.fingerprints import keep_fingerprint
from carnet.store.secrets import Secret
from carnet.vault import backends, secrets

LONGEST = 32_000


def give(carnet: Carnet, actor: Actor, name: str, value: str, project: str) -> Secret:
    """Stores the value, and allows the project."""
    value = value.replace("\r\n", "\n").strip("\n")
    with carnet.reading(actor) as work:
        work.require_human()
        secrets.checked_name(name)
    if not value.strip() or len(value) > LONGEST or storable(value) != value:
        raise Refused(tr("A secret is text of 1 to {most} characters.", most=LONGEST))
    place = backends.put(carnet.home, name, value) if backends.has_keyring() else None
    with carnet.writing(actor) as work:
        # The store's lock also keeps two writers of the vault's files apart.
        place = place or backends.put(carnet.home, name, value)
        keep_fingerprint(carnet.home, name, value)
        return secrets.note_set(work, name, place, project)


def remove(carnet: Carnet, actor: Actor, name: str) -> None:
    with carnet.writing(actor) as work:
        secret = secrets.note_removed(work, name)
        backends.remove(carnet.home, name, "file")
        keep_fingerprint(carnet.home, name, None)
    if secret.place == "keyring":
        backends.remove(carnet.home, name, "keyring")


def values_of(carnet: Carnet, wanted: Sequence[Secret]) -> dict[str, str]:
    values = {}
    for secret in wanted:
        if (value := backends.get(carnet.home, secret.name, secret.place)) is None:
            raise CarnetError(
                tr("The vault has no value for {name}. Run `carnet secret set {name}`.", name=secret.name)
            )
        values[secret.name] = value
    return values
