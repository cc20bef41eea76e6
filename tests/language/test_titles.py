import pytest

from carnet.language.titles import make_title


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Hi! Can you fix the login page. It has been broken since Monday.", "fix the login page"),
        ("Salut, corrige l'export stp", "corrige l'export stp"),
        ("```\nTypeError: x\n```\nwhy does this fail?", "why does this fail?"),
        ('<div class="a">', '<div class="a">'),
        ("hello", "hello"),
        ("word " * 40, "word " * 13 + "word…"),
        (" \n", "…"),
    ],
)
def test_make_title(text, title):
    assert make_title(text) == title
