import pytest

from carnet.language.retraction import Retraction, cancels_task, read_retraction


@pytest.mark.parametrize("text", ["wait, don't", "STOP", "attends, non", "ask me first from now on", "hold on a sec"])
def test_everything_is_taken_back(text):
    assert read_retraction(text) == Retraction(everything=True)


@pytest.mark.parametrize(
    "text",
    [
        "don't push after all",
        "wait, don't push",
        "push pas",
        "ne pousse plus",
        "ask me before pushing",
        "keep it local",
        "stop pushing without asking me",
        "arrête de pousser sans me demander",
    ],
)
def test_one_kind_is_taken_back(text):
    assert read_retraction(text) == Retraction(kinds=("git.push",))


@pytest.mark.parametrize("text", ["don't force push", "no force push", "ne pousse pas en force"])
def test_forbidding_a_forced_push_leaves_the_ordinary_one(text):
    assert read_retraction(text) == Retraction(kinds=("git.force",))


def test_a_green_light_is_revoked_by_name():
    assert read_retraction("revoke G3 and G4") == Retraction(lights=(3, 4))


@pytest.mark.parametrize(
    "text",
    [
        "don't forget the tests",
        "don't forget to push",
        "just commit and push",
        "push marche pas",
        "don't ask me",
        "don't ask me before pushing",
        "no, make it blue",
        "stop the spinner when it has loaded",
        "the push didn't work",
        'add a "stop" button',
        "don't revoke G3",
    ],
)
def test_nothing_is_taken_back(text):
    assert read_retraction(text) is None


@pytest.mark.parametrize(
    ("text", "quote", "cancels"),
    [
        ("actually, forget the export", "forget the export", True),
        ("laisse tomber le mode sombre", "laisse tomber", True),
        ("don't forget the export", "forget the export", False),
        ("if it's hard, drop it", "drop it", False),
        ("should we drop it?", "drop it", False),
        ("> forget the export", "forget the export", False),
        ("fix the export", "forget the export", False),
    ],
)
def test_cancels_task(text, quote, cancels):
    assert cancels_task(text, quote) is cancels
