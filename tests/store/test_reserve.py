import os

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
