import pytest
from starlette.testclient import TestClient

from carnet.cockpit.app import create_app
from tests.support import cockpit


@pytest.fixture
def app(world):
    made = create_app(world.carnet, daemon=False)
    yield made
    made.state.background.stop()


@pytest.fixture
def stranger(app):
    """An HTTP client that is not signed in."""
    return TestClient(app, base_url="http://localhost")


@pytest.fixture
def client(app, world):
    """A signed-in HTTP client. It posts as the page's script does, so that forms answer in JSON."""
    made = TestClient(app, base_url="http://localhost", headers=cockpit.AS_SCRIPT)
    made.get(cockpit.sign_in_link(world.carnet), follow_redirects=False)
    return made


@pytest.fixture(scope="module")
def browser():
    with cockpit.chromium() as started:
        yield started


@pytest.fixture
def page(browser, app, world):
    with (
        cockpit.serving(app) as address,
        cockpit.signed_in_page(browser, cockpit.sign_in_link(world.carnet, address), address) as opened,
    ):
        yield opened
