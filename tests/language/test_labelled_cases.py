"""Model-labelled messages, in `cases/`."""

import json
from pathlib import Path

from carnet.language.consent import read_consent
from carnet.language.priority import guess_priority
from carnet.language.replies import read_reply


def cases(name):
    lines = (Path(__file__).parent / "cases" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def allowed(case):
    return read_consent(case["text"], case["quote"], case["kind"]).allows


def test_priorities():
    assert [case for case in cases("priorities") if guess_priority(case["text"]) != case["priority"]] == []


def test_replies():
    assert [case for case in cases("replies") if read_reply(case["text"]).verdict != case["verdict"]] == []


def test_no_consent_is_invented_or_stretched():
    width = ["nothing", "once", "standing"].index
    assert [case for case in cases("consents") if width(allowed(case)) > width(case["allows"])] == []


def test_nearly_all_consents_are_understood():
    real = [case for case in cases("consents") if case["allows"] != "nothing"]
    missed = [case for case in real if allowed(case) != case["allows"]]
    assert len(missed) <= len(real) // 20, missed
