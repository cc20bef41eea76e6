import json
import shlex
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from carnet.core.actions import LEVELS
from carnet.gate.risk.shell import tree, walk

CASES = [json.loads(line) for line in Path(__file__).with_name("commands.jsonl").read_text().splitlines()]
RISKY = [case["command"] for case in CASES if case["level"] != "free"]
HARMLESS = ["ls", "git push --dry-run", "echo '# é'", "kubectl delete --help", "cat <<'END'\nit's\nEND", "a | b | c"]

WRAPPERS = [
    *(f"{prefix} bash -c {{quoted}}" for prefix in ("", "sudo -u me", "env A=1", "timeout -s 9 5", "uv run", "nohup")),
    "eval {quoted}",
    "echo {quoted} | sh",
    "echo a | xargs -n1 sh -c {quoted}",
    "find . -maxdepth 0 -exec sh -c {quoted} \\;",
    "carnet secret run KEY -- sh -c {quoted}",
    "printf %s {quoted} > /tmp/step && . /tmp/step",
    "(\n{command}\n)",
    "{{\n{command}\n}} > /tmp/log 2>&1",
    'echo "$(\n{command}\n)"',
    "if true; then\n{command}\nfi",
    "for once in 1; do\n{command}\ndone",
    "case a in a)\n{command}\n;; esac",
    "step() {{\n{command}\n}}\nstep",
    "{other}\n{command}",
    "{command}\n{other}",
    "{{ {other}\n}} && {{ {command}\n}}",
    "{{ {other}\n}} || {{ {command}\n}}",
    "{{ {command}\n}} | {{ {other}\n}}",
]
FRAGMENTS = [
    *"'\"`\\\n\t\r\0;&|<>(){}[]$#~*=, é😀\ud800\ue000\ue002",
    *(
        "$(",
        "${",
        "$((",
        "<<",
        "<<E\n",
        "\nE\n",
        "<<<",
        "{1..",
        "$'\\x",
        "if ",
        "then ",
        "fi",
        "for x in ",
        "do ",
        "done",
    ),
    *("git ", "push ", "rm ", "-rf ", "bash ", "-c ", "eval ", "cd ", "find ", "xargs ", "curl ", "python ", "carnet "),
]

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=400)


@seeded
@given(
    st.sampled_from(RISKY),
    st.lists(st.sampled_from(WRAPPERS), min_size=1, max_size=3, unique=True),
    st.sampled_from(HARMLESS),
)
def test_wrapping_or_chaining_never_lowers_a_level(untouched, command, wrappers, other):
    command = wrapped = command.replace("/home/dev", str(untouched.home))
    for wrapper in wrappers:
        wrapped = wrapper.format(command=wrapped, quoted=shlex.quote(wrapped), other=other)
    assert LEVELS.index(untouched.shell(wrapped).level) >= LEVELS.index(untouched.shell(command).level), wrapped


@seeded
@given(st.sampled_from(RISKY))
def test_quoting_a_command_as_data_makes_it_free(untouched, command):
    assert (
        untouched.shell(f"git commit -m {shlex.quote(command)} && cat > notes <<'END'\n{command}\nEND").level == "free"
    )


@seeded
@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=30).map("".join))
def test_no_input_crashes_the_reader(untouched, text):
    assert untouched.shell(text).level in LEVELS


@pytest.mark.parametrize(
    "command",
    [
        "echo " + "a" * walk.MAX_LENGTH,
        "a|" * (tree.MAX_PIPES + 1),
        "eval " * 40 + "ls",
        "echo " + "{a,b}" * 30,
        "a=xx;" + "a=$a$a;" * 40,
        "for a in {1,2,3,4,5,6,7,8}; do " * 8 + "ls;" + "done;" * 8,
        "{ " * 2000 + "ls" + ";}" * 2000,
    ],
    ids=range(7),
)
def test_past_a_limit_the_reader_asks(untouched, command):
    assert untouched.action(command).rule == "shell.too-complex"


def test_text_that_cannot_be_read_keeps_a_critical_level_and_is_never_forbidden(untouched):
    assert untouched.shell("git push --force 'unclosed").level == "critical"
    assert untouched.shell("echo " + "a" * walk.MAX_LENGTH + "; npm publish").level == "critical"
    assert untouched.shell("rm -rf ~ )").level in ("moderate", "critical")
