"""The person's choice of where and when to be called."""

from __future__ import annotations

from carnet.app.attention import notifying
from carnet.app.carnet import Carnet
from carnet.core.errors import CarnetError, NotFound, Refused
from carnet.core.home import Home
from carnet.language.translation import tr
from carnet.store.settings_file import change_settings, load_settings


def add_address(home: Home, address: str) -> None:
    if notifying.sender_to(address.strip()) is None:
        raise Refused(tr("That is no apprise URL that works here. Try desktop:// or ntfy://TOPIC."))
    change_settings(home, {"notify_urls": list(dict.fromkeys([*load_settings(home).notify_urls, address.strip()]))})


def remove_address(home: Home, number: int) -> None:
    addresses = list(load_settings(home).notify_urls)
    if not 1 <= number <= len(addresses):
        raise NotFound(tr("There is no item {id}.", id=number))
    del addresses[number - 1]
    change_settings(home, {"notify_urls": addresses})


def set_scope(carnet: Carnet, scope: str | None, host: str | None) -> None:
    """None goes back to the default, which for one host is the general scope."""
    if host is None:
        change_settings(carnet.home, {"notify": scope})
        return
    scopes = {**load_settings(carnet.home).notify_hosts, carnet.hosts.profile(host).name: scope}
    change_settings(carnet.home, {"notify_hosts": {name: kept for name, kept in scopes.items() if kept} or None})


def send_test(carnet: Carnet) -> str:
    if not carnet.settings().notify_urls:
        raise Refused(tr("No address yet. Add one with `carnet notify add URL`."))
    if failed := notifying.deliver(carnet, notifying.Notification("Carnet", tr("This is a test."), "/inbox")):
        raise CarnetError(tr("It could not be sent to {services}. Check the address.", services=", ".join(failed)))
    return tr("The test was sent.")
