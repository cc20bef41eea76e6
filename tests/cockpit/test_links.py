"""Every page that the demo leads to, mounted under a prefix."""

import html
import re
from collections import Counter

import pytest
from starlette.applications import Starlette
from starlette.routing import Mount
from starlette.testclient import TestClient

from carnet.cockpit.app import create_app
from carnet.demo.ledger import replayed
from tests.support import cockpit

PREFIX = "/tools/carnet"


@pytest.fixture
def mounted():
    with replayed("en") as carnet:
        app = create_app(carnet, daemon=False)
        client = TestClient(Starlette(routes=[Mount(PREFIX, app)]), base_url="http://localhost")
        client.get(cockpit.sign_in_link(carnet, PREFIX))
        yield client
        app.state.background.stop()


def values_of(attributes, page):
    return [html.unescape(value) for value in re.findall(f' (?:{attributes})="([^"]*)"', page)]


def test_every_link_leads_to_its_spot_and_no_id_is_used_twice(mounted):
    pages, links = {}, {f"{PREFIX}/"}
    while unread := {link.partition("#")[0] for link in links} - pages.keys():
        path = unread.pop()
        response = mounted.get(path)
        assert response.status_code == 200, path
        pages[path] = response.text if "text/html" in response.headers["content-type"] else ""
        links |= {path + link if link.startswith("#") else link for link in values_of("href|src", pages[path])}
        assert all(action.startswith(PREFIX) for action in values_of("action|formaction", pages[path])), path
        assert [name for name, uses in Counter(values_of("id", pages[path])).items() if uses > 1] == [], path

    assert f"{PREFIX}/threads/2#card-3" in links
    for path, _, anchor in (link.partition("#") for link in links):
        assert not anchor or anchor in values_of("id", pages[path]), f"{path}#{anchor}"
