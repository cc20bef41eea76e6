import os
import resource

import pytest

from carnet.core.home import Home
from carnet.store import reserve, spool


def test_a_slot_is_overwritten_in_place_until_none_is_left(tmp_path):
    home = Home(str(tmp_path))
    reserve.replenish(home)
    slots = {path.stat().st_ino for path in (tmp_path / "reserve").iterdir()}
    for number in range(reserve.SLOTS):
        reserve.write_into(home, f"{home.spool}/{number}.json", b"{}")
    assert {os.stat(path).st_ino for path in spool.waiting(home)} == slots
    assert (tmp_path / "spool/0.json").read_bytes() == b"{}"
    with pytest.raises(OSError, match="reserve"):
        reserve.write_into(home, f"{home.spool}/more.json", b"{}")


def test_a_slot_that_cannot_be_filled_is_not_left_for_a_message_to_take(tmp_path):
    home = Home(str(tmp_path))
    reserve.replenish(home)
    reserve.write_into(home, f"{home.spool}/1.json", b"{}")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096, limits[1]))
    try:
        reserve.replenish(home)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    sizes = [path.stat().st_size for path in (tmp_path / "reserve").iterdir()]
    assert sizes == [reserve.SLOT_SIZE] * (reserve.SLOTS - 1)
