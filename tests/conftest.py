import os
import time

import pytest
from hypothesis import HealthCheck, settings

from carnet.language.translation import use_language
from tests.support.runs import Stage
from tests.support.world import World

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# The rest of the environment may belong to the developer's own agent, or point at its settings.
KEPT_VARIABLES = ("PATH", "CI", "TMPDIR")
KEPT_PREFIXES = ("PYTEST_", "PIP_", "PLAYWRIGHT_", "SSL_", "COVERAGE_")


def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("e2e"):
            # Real programs on a busy machine; a second try is reported as a rerun.
            item.add_marker(pytest.mark.flaky(reruns=1))
            if not item.get_closest_marker("timeout"):
                item.add_marker(pytest.mark.timeout(300))
    # The slow tests first, so that the workers finish together.
    items.sort(key=lambda item: item.get_closest_marker("e2e") is None)


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch, tmp_path_factory):
    for name in list(os.environ):
        if name not in KEPT_VARIABLES and not name.startswith(KEPT_PREFIXES):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path_factory.getbasetemp() / "no-home"))
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("TZ", "UTC")
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    time.tzset()
    use_language("en", {})


@pytest.fixture
def time_zone(monkeypatch):
    def use(name):
        monkeypatch.setenv("TZ", name)
        time.tzset()

    return use


@pytest.fixture
def world(tmp_path, monkeypatch):
    made = World(tmp_path)
    monkeypatch.setenv("HOME", str(made.user_home))
    return made


@pytest.fixture
def claude(world):
    """A session in the world. Real programs are driven in tests/e2e."""
    return world.agent("claude-code")


@pytest.fixture
def stage(world, monkeypatch):
    """Runs in the world, which start no process."""
    return Stage(world, monkeypatch)
