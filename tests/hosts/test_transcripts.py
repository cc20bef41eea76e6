import os

import pytest

from carnet.hosts import transcripts
from carnet.hosts.transcripts import read_rows


@pytest.fixture
def log(tmp_path):
    return tmp_path / "log.jsonl"


def numbers(log, cursor="", **options):
    rows, cursor = read_rows(str(log), cursor, **options)
    return [row.fields["n"] for row in rows], cursor


def test_each_row_is_read_once_and_a_half_written_one_waits(log):
    log.write_text('{"n": 1}\n{"n"')
    first, cursor = numbers(log)
    log.write_text('{"n": 1}\n{"n": 2}')
    second, cursor = numbers(log, cursor)
    log.write_text('{"n": 1}\n{"n": 2}\n{"n": 3}\n')
    third, cursor = numbers(log, cursor)
    assert (first, second, third, numbers(log, cursor)) == ([1], [2], [3], ([], cursor))


def test_damaged_rows_are_skipped(log):
    log.write_bytes(b"nonsense\n[1]\n\xff\n" + b"[" * 100_000 + b'\n{"n": "caf\xe9"}\r\n')
    assert numbers(log)[0] == ["caf\ufffd"]


def test_markers_choose_the_rows(log):
    log.write_text('{"n": 1}\n{"n": 2, "wanted": 1}\n')
    assert numbers(log, markers=(b"wanted",)) == ([2], str(log.stat().st_size))


def test_a_file_that_shrank_is_read_again(log):
    log.write_text('{"n": 1}\n')
    assert numbers(log, "5000")[0] == [1]


def test_a_reader_far_behind_skips_to_the_row_that_crosses_its_window(log):
    log.write_text('{"n": 1}\n{"n": 2, "paste": "' + "x" * 200_000 + '"}\n{"n": 3}\n')
    assert numbers(log, window=100)[0] == [2, 3]


def test_a_row_beyond_the_limit_is_dropped(log, monkeypatch):
    monkeypatch.setattr(transcripts, "LONGEST_ROW", 1000)
    log.write_text('{"n": 2, "paste": "' + "x" * 200_000 + '"}\n{"n": 3}\n')
    assert numbers(log, window=100)[0] == [3]


def test_what_is_no_regular_file_gains_nothing(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path in (None, "a\0b", str(tmp_path), str(tmp_path / "missing"), str(tmp_path / "pipe")):
        assert read_rows(path, "12") == ([], "12")
