import os

import pytest

from carnet.store.connections import connection_to, driver


@pytest.fixture
def path(tmp_path):
    (tmp_path / "store.db").touch()
    return str(tmp_path / "store.db")


def borrowed(path):
    with connection_to(path) as connection:
        return connection


def test_a_connection_is_reused_while_another_is_in_use_and_closed_with_the_last(path):
    with connection_to(path) as held:
        spare = borrowed(path)
        assert borrowed(path) is spare and spare is not held
    with pytest.raises(driver.ProgrammingError, match="closed"):
        spare.execute("SELECT 1")


def test_one_that_failed_or_whose_file_was_replaced_is_not_reused(path):
    with connection_to(path):
        with pytest.raises(driver.OperationalError), connection_to(path) as failed:
            failed.execute("SELECT * FROM nothing")
        spare = borrowed(path)
        assert spare is not failed
        open(f"{path}.new", "w").close()
        os.replace(f"{path}.new", path)
        assert borrowed(path) is not spare
