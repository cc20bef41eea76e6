import pytest

from carnet.language.titles import make_title


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Hi! Can you fix the login page. It has been broken since Monday.", "Fix the login page"),
        ("please fix the login page", "fix the login page"),
        ("Hi, utils.py is broken", "utils.py is broken"),
        ("Hello, iOS builds fail", "iOS builds fail"),
        ("Salut, corrige l'export stp", "Corrige l'export stp"),
        ("```\nTypeError: x\n```\nwhy does this fail?", "why does this fail?"),
        ('<div class="a">', '<div class="a">'),
        ("hello", "hello"),
        ("ok button is misaligned", "ok button is misaligned"),
        ("Great, that works! Now add dark mode.", "Add dark mode"),
        ("## **Bug**: crash on save\nSteps: open, save", "Bug: crash on save"),
        ("Traceback (most recent call last):\n  File \"a.py\", line 3\nKeyError: 'id'", "KeyError: 'id'"),
        ('{\n  "error": "not found",\n  "code": 404\n}', '{ "error": "not found", "code": 404 }'),
        ("\x1b[31mFAILED\x1b[0m test_export", "FAILED test_export"),
        ("word " * 40, "word " * 13 + "word…"),
        (" \n", "…"),
    ],
)
def test_make_title(text, title):
    assert make_title(text) == title
