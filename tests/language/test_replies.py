import pytest

from carnet.core.text import FOREIGN
from carnet.language.replies import ReplyReading, accepts_offer, is_acknowledgement, read_reply


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("oui 7", ReplyReading("yes", ((7, None),))),
        ("yes to C7.2 and 7.3", ReplyReading("yes", ((7, 2), (7, 3)))),
        ("yes, push it", ReplyReading("yes", names_kinds=("git.push",))),
        ("No, use the Staging branch", ReplyReading("no", reason="use the Staging branch")),
        ("non 7 : trop tôt", ReplyReading("no", ((7, None),), "trop tôt")),
    ],
)
def test_what_a_reply_names(text, reading):
    assert read_reply(text) == reading


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("merci", "thanks"),
        ("ok if it passes", "condition"),
        ("yes?", "question"),
        ('"yes"', "quotation"),
        (f"yes {FOREIGN}", "paste"),
    ],
)
def test_a_near_yes_says_why_it_settles_nothing(text, why):
    reading = read_reply(text)
    assert reading.verdict == "other"
    assert why in reading.why_not


@pytest.mark.parametrize(
    ("text", "acknowledges", "accepts"),
    [
        ("ok", True, True),
        ("continue", True, True),
        ("merci !", True, False),
        ("no thanks", True, False),
        ("bonne idée", True, True),
        ("works now, thanks", True, False),
        ("run it", False, True),
        ("not ok", False, False),
        ("top 10", False, False),
        ("it works on Linux only", False, False),
        ("ok, now fix the footer", False, False),
        ("42", False, False),
    ],
)
def test_acknowledgements_and_offers(text, acknowledges, accepts):
    assert (is_acknowledgement(text), accepts_offer(text)) == (acknowledges, accepts)
