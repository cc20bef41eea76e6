import pytest

from carnet.cockpit import formats
from carnet.cockpit.projects import project_choices
from carnet.language.translation import use_language
from tests.support.world import START


def test_markdown_needs_nothing_that_the_policy_forbids():
    html = formats.markdown("# Title\n\n| a |\n|--:|\n| 1 |\n\n[site](https://example.com) <b>bold</b>")
    assert "<h2>Title</h2>" in html and "<td>1</td>" in html and "&lt;b&gt;" in html
    assert '<a href="https://example.com" rel="noopener noreferrer" target="_blank">' in html


@pytest.mark.parametrize(
    ("text", "html"),
    [("Run `a <b>`.", "Run <code>a &lt;b&gt;</code>."), ("One ` and <b>", "One ` and &lt;b&gt;")],
)
def test_backticks_become_code(text, html):
    assert formats.with_code(text) == html


def test_a_huge_text_is_clipped():
    assert formats.clipped("x" * (formats.LONGEST_SHOWN + 7)).endswith("x\n\n[7 more characters]")


def test_times_are_local_and_as_short_as_they_can_be(time_zone):
    time_zone("Europe/Paris")
    use_language("fr", {})
    shown = [formats.local(START - days * 86400, START) for days in (0, 1, 365)]
    assert shown == ["12:00", "1 juin, 12:00", "2 juin 2025, 12:00"]


def test_projects_of_one_name_are_told_apart():
    choices = project_choices(["/a/api", "/b/api", "/a/shop"])
    assert [label for _, label in choices] == ["/a/api", "/b/api", "shop"]
