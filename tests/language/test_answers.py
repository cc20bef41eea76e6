import json
from pathlib import Path

import pytest

from carnet.language import answers


@pytest.mark.parametrize(
    ("body", "question"),
    [
        ("Done. Which port should it use?", "Which port should it use?"),
        ("Which store?\n\n1. Redis\n2. SQLite", "Which store? 1. Redis 2. SQLite"),
        ("**On garde l'ancien nom ?** Dis-moi.", "On garde l'ancien nom ?"),
        ("It waits on card C1. Should I delete the branch?", "Should I delete the branch?"),
        ("Why did it fail? The cache was stale.", None),
        ("Done.\n```\nvalue = a ? b : c?\n```", None),
        ("Changes:\n- one\n- two", None),
        ("", None),
    ],
)
def test_closing_question(body, question):
    assert answers.closing_question(body) == question


@pytest.mark.parametrize(
    ("body", "offer"),
    [
        ("Fixed. Shall I also update the docs?", "Update the docs"),
        ("Let me know if you'd like me to add tests.", "Add tests"),
        ("I can bump the version too if you want.", "Bump the version"),
        ("Veux-tu que j'ajoute un test ?", "Ajoute un test"),
        ("Veux-tu que je mette à jour la doc ?", "Mets à jour la doc"),
        ("If that works for you, I'll apply it to the rest.", "Apply it to the rest"),
        ("Should I use Redis or SQLite?", None),
        ("Shall I proceed?", None),
        ("Next I could wire it into the CLI. Want me to?", "Wire it into the CLI"),
        ("Tests pass — want me to open a PR, or leave it?\n\nNo open tasks.", "Open a PR"),
        ("Want me to:\n- add tests\n- update the docs?", "Add tests, update the docs"),
        ("Je te propose d'extraire le parseur. Ça te va ?", "Extraire le parseur"),
        ("Shall I run what card C7 holds?", None),
        ("I can see the bug now.", None),
    ],
)
def test_closing_offer(body, offer):
    assert answers.closing_offer(body) == offer


def test_the_model_labelled_offers():
    lines = (Path(__file__).parent / "cases/offers.jsonl").read_text(encoding="utf-8").splitlines()
    cases = map(json.loads, lines)
    assert [
        case for case in cases if bool(answers.closing_offer(f"Fixed.\n\n{case['answer']}")) != case["offers"]
    ] == []


def test_closing_options():
    listed = "\n1. Postgres (recommended)\n2. SQLite"
    assert answers.closing_options("Which db?" + listed) == ["Postgres (recommended)", "SQLite"]
    assert answers.closing_options("I tried two." + listed) == []


def test_named_cards():
    assert answers.named_cards("See **C7.2**, card 8, la carte 9, C10. Not ABC11 or C12x.") == {7, 8, 9, 10}


@pytest.mark.parametrize(
    ("body", "cards"),
    [
        ("Card C7 is waiting for your approval.", {7}),
        ("La carte C4 attend ton accord.", {4}),
        ("Please confirm the total in cell C7.", set()),
        ("Please confirm that C99 is fine.", set()),
        ("You approved C7, so I pushed.", set()),
        ("```\napprove C7\n```", set()),
    ],
)
def test_presented_cards(body, cards):
    assert answers.presented_cards(body) == cards


@pytest.mark.parametrize(
    ("body", "asks"),
    [
        ("The push waits on C1.", False),
        ("Do you approve C1?", False),
        ("Do you approve C2?", True),
        ("The push waits on card C1. Should I also delete the old branch?", True),
        ("Is the name right?\n\nThe push waits on C1.", True),
    ],
)
def test_asks_something_else(body, asks):
    assert answers.asks_something_else(body, 1) is asks


@pytest.mark.parametrize(
    ("text", "only"),
    [
        ("Redis", True),
        ("the second one", True),
        ("prends sqlite", True),
        ("Redis, and fix the footer", False),
        ("why?", False),
    ],
)
def test_only_answers(text, only):
    assert answers.only_answers(text, "Which store?", ["Redis", "SQLite"]) is only


@pytest.mark.parametrize(
    ("body", "idle"),
    [("No errors. Nothing to do.", True), ("Rien à signaler.", True), ("Nothing to fix, but the build failed.", False)],
)
def test_reports_nothing_to_do(body, idle):
    assert answers.reports_nothing_to_do(body) is idle
