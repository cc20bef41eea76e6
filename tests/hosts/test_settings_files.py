import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carnet.core.errors import BadFile
from carnet.hosts.json_text import JsonText
from carnet.hosts.settings_files import SettingsFile, file_change

SAVED = {
    "two spaces": b'{\n  "model": "opus",\n  "allow": [\n    "Read"\n  ]\n}\n',
    "tabs, no last newline": b'{\n\t"model": "opus",\n\t"allow": ["Read"]\n}',
    "BOM and CRLF": b'\xef\xbb\xbf{\r\n    "model": "opus",\r\n    "allow": [\r\n        "Read"\r\n    ]\r\n}\r\n',
    "one line": b'{"model":"opus","allow":["Read"]}',
    "comments": b'// mine\n{\n  /* a } */ "model": "opus", // best\n  "allow": [\n    "Read" // safe\n  ] // end\n}\n',
    "trailing commas": b'{\n  "model": "opus",\n  "allow": ["Read",],\n}\n',
    "comma first": b'{ "model": "opus"\n, "allow": [ "Read" ]\n}\n',
    "a name twice": b'{\n  "allow": 1,\n  "model": "opus",\n  "allow": ["Read"]\n}\n',
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.json"


def edit(path, change):
    file = SettingsFile(str(path))
    change(file)
    for planned in file.changes("why"):
        path.write_bytes(planned.after)


def add(file):
    file.section("allow", kind=list).append("Bash(é)")
    file.section("hooks", "Stop", kind=list).append({"timeout": 5})


def remove(file):
    file.data["allow"].pop()
    file.data["hooks"]["Stop"].clear()
    file.prune("hooks", "Stop")


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_adding_then_removing_gives_the_same_bytes(path, saved):
    path.write_bytes(saved)
    edit(path, add)
    wanted = {"model": "opus", "allow": ["Read", "Bash(é)"], "hooks": {"Stop": [{"timeout": 5}]}}
    assert SettingsFile(str(path)).data == wanted
    edit(path, remove)
    assert path.read_bytes() == saved


def test_additions_follow_the_style_of_the_file(path):
    path.write_bytes(b'\xef\xbb\xbf{\r\n\t"size": 1.50 // big\r\n}')
    edit(path, lambda file: file.data.update(on=[True]))
    assert path.read_bytes() == b'\xef\xbb\xbf{\r\n\t"size": 1.50, // big\r\n\t"on": [\r\n\t\ttrue\r\n\t]\r\n}'


@pytest.mark.parametrize("saved", [None, b"", b" \n", b"{}\n"])
def test_an_empty_file_gets_ordinary_json(path, saved):
    if saved is not None:
        path.write_bytes(saved)
    assert SettingsFile(str(path)).changes("why") == []
    edit(path, add)
    assert path.read_text() == json.dumps(json.loads(path.read_text()), indent=2, ensure_ascii=False) + "\n"


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (b'{\n"a": 1\n"b": 2}', "line 3: a comma or } is missing"),
        (b'{\n"a": "cut', "line 2: a value is missing"),
        (b"{\n'a': 1}", "line 2: a name in double quotes"),
        (b'{"a" 1}', "line 1: a colon"),
        (b"{}\n{}", "line 2: there is text after"),
        (b"[]", "one JSON object"),
        (b'{\n"a": "caf\xe9"}', "line 2: it is not saved as UTF-8"),
        ("{}".encode("utf-16"), "not saved as UTF-8"),
        (b'{"a":' + b"[" * 5000, "nested more than 100"),
        (b'{\n"allow": [],\n"hooks": []}', "line 3: hooks must be an object"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_name_line_and_cause(path, saved, message):
    path.write_bytes(saved)
    with pytest.raises(BadFile) as refusal:
        edit(path, add)
    assert str(path) in str(refusal.value)
    assert message in str(refusal.value)


def test_a_folder_in_place_of_the_file_is_refused(tmp_path):
    with pytest.raises(BadFile, match="Is a directory"):
        SettingsFile(str(tmp_path))


def test_comments_are_reported_for_strict_hosts(path):
    path.write_text('{\n"url": "http://x"\n// note\n}')
    assert SettingsFile(str(path)).line_beyond_json() == 3


def test_a_whole_file_changes_only_if_it_differs(path):
    assert file_change(str(path), None, "why") == []
    path.write_bytes(b"old")
    assert file_change(str(path), b"old", "why") == []
    assert file_change(str(path), b"new", "why")[0].before == b"old"


VALUES = st.recursive(
    st.sampled_from([None, True, 1, 0.5, "", "//", "é\n"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("abc"), inner),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(VALUES, VALUES, st.sampled_from(["\n", " // c\n", " /* // */ ", ""]))
def test_any_rewrite_reads_back_and_keeps_the_outer_comments(old, new, filler):
    text = json.dumps({"x": old}, indent=1).replace("\n", filler)
    rewritten = JsonText(text).rewritten({"y": 1, "x": new} if new else {"y": new})
    assert JsonText(rewritten).value == ({"y": 1, "x": new} if new else {"y": new})
    assert rewritten.count(filler.strip()) >= 2
