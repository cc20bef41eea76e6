import json
from pathlib import Path

import pytest

from carnet.language.closing_line import Filing, read_closing, read_filings

DONE = [Filing("done", 12), Filing("done", 13)]
CASES = Path(__file__).parent / "cases/closing_lines.jsonl"


def test_the_model_labelled_cases():
    for case in map(json.loads, CASES.read_text(encoding="utf-8").splitlines()):
        closing = read_closing(f"I made the change.\n\n{case['answer']}")
        filed = sorted(f"{one.verb} {one.task}" + (f" into {one.into}" if one.into else "") for one in closing.filings)
        assert {"answer": case["answer"], "filings": filed, "count": closing.count} == case
        assert all(one.why for one in closing.filings if one.verb in ("blocked", "later")), case


def test_a_whole_line():
    line = "carnet: done 12, answered 13, blocked 14 (needs 2 keys, staging and prod), merged 16 into 15 · 2 open"
    closing = read_closing(f"All set.\n\n{line}")
    assert closing.filings == (
        Filing("done", 12),
        Filing("answered", 13),
        Filing("blocked", 14, "needs 2 keys, staging and prod"),
        Filing("merged", 16, into=15),
    )
    assert (closing.count, closing.unread, closing.body) == (2, (), "All set.")


@pytest.mark.parametrize(
    "line",
    [
        "**carnet: done 12, done 13 · 1 open**",
        "**Carnet:** done #12, #13 | 1 open",
        "`carnet: done 12 and 13, 1 open`",
        "```\ncarnet: done 12-13 · 1 open\n```",
        "- carnet: 12 done, 13 done; 1 task still open.",
        "> carnet: done 12 13 (1 open)",
        "carnet : terminé 12, 13 — 1 tâche ouverte",
        "carnet: done: 12, 13 · open: 1",
        "carnet: done 12, 13 - 1 open (#14)",
        "carnet:\n- done 12\n- done 13\n- 1 open",
        "carnet: done 12\ncarnet: done 13 · 1 open",
        "---\n_carnet: done 12, 13 · one open_",
    ],
)
def test_the_line_as_models_write_it(line):
    closing = read_closing(f"Fixed.\n\n{line}\n")
    assert (list(closing.filings), closing.count, closing.unread, closing.body) == (DONE, 1, (), "Fixed.")


@pytest.mark.parametrize(
    ("line", "filings"),
    [
        ("done 12, 13 blocked (no key)", [Filing("done", 12), Filing("blocked", 13, "no key")]),
        ("blocked 4: no key, no VPN, done 5", [Filing("blocked", 4, "no key, no VPN"), Filing("done", 5)]),
        ("later 4 (a), 5 (b)", [Filing("later", 4, "a"), Filing("later", 5, "b")]),
        ("merged 7, 8 → 6", [Filing("merged", 7, into=6), Filing("merged", 8, into=6)]),
        ("fusionné 7 dans 6, à faire 8", [Filing("merged", 7, into=6), Filing("todo", 8)]),
        ("in progress 3, dropped 4 — obsolete", [Filing("doing", 3), Filing("dropped", 4, "obsolete")]),
    ],
)
def test_filings(line, filings):
    assert list(read_filings(line).filings) == filings


def test_what_is_not_understood_is_returned():
    closing = read_filings("shipped 4, done 5, merged 6 · 0 open")
    assert (closing.filings, closing.unread) == ((Filing("done", 5),), ("shipped 4", "merged 6"))


def test_prose_may_share_the_line_or_follow_it():
    closing = read_closing("Fixed. carnet: done 12, 13 · 0 open\n\nAnything else?")
    assert (list(closing.filings), closing.body) == (DONE, "Fixed.\n\nAnything else?")


@pytest.mark.parametrize(
    "answer",
    [
        "It ends with a line, for example:\n\ncarnet: done 12 · 0 open",
        "I write `carnet: done 12` at the end.",
        "Like\ncarnet: done 12\n" + "and then a long explanation follows. " * 8,
    ],
)
def test_an_example_files_nothing(answer):
    assert read_closing(answer).filings == ()


@pytest.mark.parametrize(
    ("prose", "count"),
    [
        ("Done. 2 tasks remain open.", 2),
        ("There are **three** open tasks.", 3),
        ("Il n'y a aucune tâche ouverte.", 0),
        ("Il reste 2 tâches.", 2),
        ("Open tasks: 4", 4),
        ("Done (0 open).", 0),
        ("There are 2 open PRs.", None),
        ("I left port 8080 open.", None),
    ],
)
def test_a_count_in_prose(prose, count):
    assert read_closing(prose).count == count
