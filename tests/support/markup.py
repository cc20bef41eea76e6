"""Reads a served page as a person would."""

from html.parser import HTMLParser

_VOID = {"input", "img", "br", "hr", "link", "meta"}


class _Reader(HTMLParser):
    def __init__(self, element_id):
        super().__init__()
        self.element_id = element_id
        self.depth = 0
        self.words = []
        self.ids = []

    def handle_starttag(self, tag, attributes):
        name = dict(attributes).get("id")
        if self.depth and name:
            self.ids.append(name)
        if tag not in _VOID and (self.depth or name == self.element_id):
            self.depth += 1

    def handle_endtag(self, tag):
        self.depth -= bool(self.depth)

    def handle_data(self, data):
        self.words += data.split() if self.depth else []


def _read(response, element_id):
    assert response.status_code == 200, response.text
    reader = _Reader(element_id)
    reader.feed(response.text)
    return reader


def text_in(response, element_id="main"):
    return " ".join(_read(response, element_id).words)


def ids_in(response, element_id, *kinds):
    """Those like `task-12`, for the kind `task`, in the page's order."""
    parts = ((name, *name.rpartition("-")) for name in _read(response, element_id).ids)
    return [name for name, kind, _, number in parts if kind in kinds and number.isdigit()]


def confirmation_in(response):
    """What the dialog of a two-step gesture would post."""
    return response.json()["dialog"].partition('name="confirmation" value="')[2].partition('"')[0]
