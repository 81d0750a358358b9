"""The JSON Schemas agree with what rea itself accepts."""

import json
import random

import pytest
import yaml
from jsonschema import Draft202012Validator
from referencing import Registry, Resource

from support import ROOT, rea, write_files

TASK, SCENARIO = (json.loads((ROOT / f"schemas/{name}.schema.json").read_text()) for name in ("task", "scenario"))
REGISTRY = Registry().with_resource("task.schema.json", Resource.from_contents(TASK))
#: A good value for each field that some kind of check has.
FIELDS = {
    **dict.fromkeys(["file", "table", "exact", "contains", "value", "expect", "why", "pattern", "start", "marks"], "a"),
    **dict.fromkeys(["equals", "at_least", "at_most", "tolerance", "weight"], 1),
    **dict.fromkeys(["partial", "any_order", "normalize_whitespace", "reviewed", "literal"], True),
    **dict.fromkeys(["lines", "only", "except", "grid", "rough", "values", "accept"], ("a",)),
    **{"format": "xml", "pointer": "/a", "matching": "[a=b]", "where": {"a": 1}, "size": [1, 1]},
    "options": [[{"kind": "file_present", "file": "a"}]],
    "checks": [{"kind": "file_present", "file": "a"}],
    **{"role": "guard", "reading": {"settings": True}, "find": {"has": {"a": 1}}, "allow": {"free": ["a"]}},
}


def as_rea_reads(text):
    """In rea's YAML a day is text."""
    return json.loads(json.dumps(yaml.safe_load(text), default=str))


@pytest.mark.parametrize(
    ("schema", "pattern"),
    [
        (TASK, "captures/*/tasks/*.yaml"),
        (TASK, "testdata/corpus/goals/*.yaml"),
        (SCENARIO, "captures/*.yaml"),
        (SCENARIO, "captures/families/*.yaml"),
    ],
)
def test_the_examples_are_valid(schema, pattern):
    Draft202012Validator.check_schema(schema)
    files = list(ROOT.glob(pattern))
    assert len(files) > 1
    for file in files:
        Draft202012Validator(schema, registry=REGISTRY).validate(as_rea_reads(file.read_text()))


@pytest.mark.parametrize(
    ("goal", "valid"),
    [
        ({"set": "line 1", "to": "b"}, True),
        ({"set": ["line 1"], "to": {"text": {"contains": "b"}}, "weight": 2, "count": {"at_least": 1}}, True),
        ({"remove": "line 1", "blank_lines": "none"}, True),
        ({"add": "line", "place": {"at": "last"}}, True),
        ({"set": "line 1"}, False),
        ({"set": "line 1", "to": {"text": None}}, False),
        ({"set": "line 1", "to": "b", "remove": "line 1"}, False),
        ({"remove": "line 1", "place": "last"}, False),
        ({"add": "line", "place": {"under": "line 1"}}, False),
        ({"add": "line", "place": "any", "weight": 0}, False),
        ({"named": ["zoom"]}, False),
    ],
)
def test_a_goal_is_valid_just_when_rea_takes_it(tmp_path, goal, valid):
    write_files(tmp_path / "states", {"seed/a.txt": "a\n", "done/a.txt": "b\n"})
    shared = {"name": "a", "prompt": "Edit.", "file": "a.txt", "goals": [{"says": "Edit"} | goal]}
    (tmp_path / "task.json").write_text(json.dumps(task := shared | {"format": 3, "states": "states"}))
    taken = rea("check", tmp_path / "task.json", tmp_path / "states/seed", code=None).returncode == 1
    scenario = {"name": "a", "command": ["a"], "tasks": [shared | {"steps": [{"key": "a"}]}]}
    assert Draft202012Validator(TASK).is_valid(task) == taken == valid
    assert Draft202012Validator(SCENARIO, registry=REGISTRY).is_valid(scenario) == valid


@pytest.mark.parametrize(
    "rule", TASK["$defs"]["check"]["allOf"], ids=lambda it: it["if"]["properties"]["kind"]["enum"][0]
)
def test_a_check_is_valid_just_when_rea_takes_it(tmp_path, rule):
    chance, verdicts = random.Random(1), set()
    own = [name for name in rule["then"]["propertyNames"]["enum"] if name in FIELDS]
    usual = rule["then"]["required"] + [choice["oneOf"][0]["required"][0] for choice in rule["then"].get("allOf", [])]
    for names in [usual, own, *(set(usual) ^ {name} for name in FIELDS)]:
        check = {"id": "a", "kind": chance.choice(rule["if"]["properties"]["kind"]["enum"])}
        text = json.dumps({"name": "a", "prompt": "a", "checks": [check | {name: FIELDS[name] for name in names}]})
        (tmp_path / "task.json").write_text(text)
        # rea looks for the state only once it has taken the task.
        taken = "no-such-state" in rea("check", tmp_path / "task.json", tmp_path / "no-such-state", code=2).stderr
        assert Draft202012Validator(TASK).is_valid(json.loads(text)) == taken, text
        verdicts.add(taken)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("step", "valid"),
    [
        ({"double_click": [1, 2], "in": {"title": "a"}, "hold": "Shift", "button": "back"}, True),
        ({"scroll": {"at": [1, 2], "direction": "left"}}, True),
        ({"if_window": {"class": "a"}, "then": [{"wait_focus": {"title": ""}}, {"move": [1, 2]}]}, True),
        ({"drag": [{"text": "a", "role": "table cell", "nth": 2, "offset": [3, 0]}, [1, 2]]}, True),
        ({"scroll": {"at": {"role": "table"}, "direction": "up"}}, True),
        ({"click": [1, 2], "hits": {"text": "a", "role": "text"}}, True),
        ({"click": {"nth": 1}}, False),
        ({"click": {"text": " "}}, False),
        ({"click": {"text": "a", "nth": 0}}, False),
        ({"click": {"txet": "a"}}, False),
        ({"click": [1, 2, 3]}, False),
        ({"if_window": {"class": "a"}}, False),
        ({"key": "a", "type": "a"}, False),
        ({"drag": [[1, 2]]}, False),
        ({"wait_window": {}}, False),
        ({"clik": [1, 2]}, False),
    ],
)
def test_a_step_is_valid_just_when_rea_takes_it(tmp_path, step, valid):
    scenario = {"name": "a", "command": ["no-such-app"], "tasks": [{"name": "a", "prompt": "a", "steps": [step]}]}
    (tmp_path / "scenario.json").write_text(json.dumps(scenario))
    taken = "is not installed" in rea("capture", "--scenario", "scenario.json", cwd=tmp_path, code=2).stderr
    assert Draft202012Validator(SCENARIO).is_valid(scenario) == taken == valid
