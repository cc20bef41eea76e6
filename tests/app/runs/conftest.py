import pytest

from tests.support.runs import Stage


@pytest.fixture
def stage(world, monkeypatch):
    return Stage(world, monkeypatch)
