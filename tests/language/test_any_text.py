import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carnet.core.text import FOREIGN
from carnet.language import answers
from carnet.language.closing_line import read_closing
from carnet.language.consent import read_consent
from carnet.language.kinds import WORDINGS
from carnet.language.priority import guess_priority
from carnet.language.redaction import redact
from carnet.language.replies import accepts_offer, read_reply
from carnet.language.retraction import cancels_task, read_retraction
from carnet.language.titles import make_title

PIECES = "push|send it|delete|tu|yes|no|don't ask|urgent|carnet:|done|12|open|C7|and|shall I|the|,|?|(|\"|```|\n|²|é"
TEXTS = st.lists(st.sampled_from([*PIECES.split("|"), FOREIGN]) | st.text(max_size=3), max_size=10).map(" ".join)


def read_every_way(text):
    assert 0 < len(make_title(text)) <= 70
    assert guess_priority(text) in (1, 3, 5)
    for read in (redact, read_reply, accepts_offer, read_retraction, read_closing):
        read(text)
    for read in (answers.closing_question, answers.closing_offer, answers.presented_cards):
        read(text)
    cancels_task(text, text[:20])
    for kind in WORDINGS:
        read_consent(text, text[:20], kind)


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(TEXTS)
def test_no_text_crashes_a_reader(text):
    read_every_way(text)


@pytest.mark.parametrize("piece", ["a", "push, ", "«", "\n", "carnet: done 1\n"])
def test_a_huge_paste_is_read(piece):
    read_every_way(piece * (5_000_000 // len(piece)))
