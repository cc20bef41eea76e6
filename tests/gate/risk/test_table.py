import importlib
import json
import pkgutil
from pathlib import Path

import pytest

from carnet.gate import risk
from carnet.gate.risk import dispatch, rules
from carnet.gate.risk.index import FAMILIES
from carnet.gate.risk.kinds import KINDS
from carnet.gate.risk.table import Rule, fits


def every_rule():
    for module in pkgutil.walk_packages(risk.__path__, f"{risk.__name__}."):
        for value in vars(importlib.import_module(module.name)).values():
            yield from (item for item in (value if isinstance(value, tuple) else [value]) if isinstance(item, Rule))


RULES = sorted(set(every_rule()), key=lambda rule: rule.id)


def verdict_on(account, rule, example):
    if rule.id.startswith("tool."):
        server, name = example.split("/")
        return account.call("mcp", name, server=server)
    return account.shell(example)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_a_rule_stops_its_examples_and_spares_its_lookalikes(untouched, rule):
    assert rule.kind in KINDS and rule.reason and rule.stops and rule.spares
    deciders = {example: [act.rule for act in verdict_on(untouched, rule, example).actions] for example in rule.stops}
    assert {example: found for example, found in deciders.items() if rule.id not in found} == {}
    assert [example for example in rule.spares if verdict_on(untouched, rule, example).actions] == []


def test_rule_ids_are_unique():
    assert len({rule.id for rule in RULES}) == len(RULES)


def test_the_index_lists_exactly_the_programs_of_each_family():
    for module in pkgutil.iter_modules(rules.__path__):
        family = dispatch.family(module.name)
        lines = [line for rule in getattr(family, "RULES", ()) for line in rule.patterns.splitlines()]
        programs = {program for line in lines for program in line.split()[0].split("|")}
        programs |= set(getattr(family, "HANDLERS", ())) - {"*"}
        assert set(FAMILIES.get(module.name, "").split()) == programs, module.name


def test_labelled_commands_get_their_level(untouched):
    cases = map(json.loads, Path(__file__).with_name("commands.jsonl").read_text().splitlines())
    found = [(case, untouched.shell(case["command"].replace("/home/dev", str(untouched.home))).level) for case in cases]
    assert [(case, level) for case, level in found if level != case["level"]] == []


@pytest.mark.parametrize(
    ("pattern", "command", "expected"),
    [
        ("acme ship", "acme ship now", True),
        ("acme ship", "acme list ship", False),
        ("acme ship", "acme --region eu ship", True),
        ("acme ship", "acme --region=eu list ship", False),
        ("acme ... ship", "acme list ship", True),
        ("acme ship $", "acme ship now", False),
        ("acme ship|send-*", "acme SEND-all", True),
        ("acme -f|--force", "acme -xf", True),
        ("acme -f|--force", "acme -- -f", False),
        ("acme --env=prod*", "acme --env production", True),
        ("acme ship !--preview", "acme ship --preview", False),
        ("acme ship !--preview", "acme ship --preview=false", True),
        ("acme * !status", "acme app status", False),
    ],
)
def test_patterns(pattern, command, expected):
    program, *args = command.split()
    assert fits(pattern, program, args) is expected
