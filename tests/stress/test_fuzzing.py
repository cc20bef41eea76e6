import pytest

from tests.stress.fuzzing import READERS, fuzz


@pytest.mark.parametrize("reader", READERS)
def test_no_input_breaks_a_reader(reader, tmp_path):
    assert fuzz(reader, range(100), tmp_path) == []
