"""Both implementations give the views in testdata/vectors, and `rea check` gives the verdicts."""

import pytest
import yaml

from engines import Python, Rust, spelled, task_of
from recipes import VECTORS, make_files
from support import write_files

both_engines = pytest.mark.parametrize("engine", [Rust, Python])


def cases(folder):
    return [case for path in sorted((VECTORS / folder).glob("*.yaml")) for case in yaml.safe_load(path.read_bytes())]


VIEWS = [
    pytest.param(case, content, id=f"{case['name']} {at}")
    for case in cases("views")
    for at, content in enumerate(case.get("contents") or [case["content"]])
]


def value_at(value, pointer):
    for step in pointer.split("/")[1:]:
        value = value[int(step) if isinstance(value, list) else step]
    return value


@both_engines
@pytest.mark.parametrize(("case", "content"), VIEWS)
def test_view(engine, case, content, tmp_path):
    def read(folder, recipe):
        files = make_files({case["file"]: recipe})
        home = write_files(tmp_path / folder, files)
        outcome = engine.view(home, case["file"], case.get("format"), case.get("limits"), case.get("task_format", 2))
        assert {str(path.relative_to(home)): path.read_bytes() for path in home.rglob("*") if path.is_file()} == files
        return outcome

    outcome = read("home", content)
    if "at" in case:
        assert spelled({pointer: value_at(outcome["view"], pointer) for pointer in case["at"]}) == spelled(case["at"])
    elif "same_as" in case:
        assert spelled(outcome) == spelled({"view": read("clean", case["same_as"])["view"]})
    else:
        assert spelled(outcome) == spelled({key: case[key] for key in ("view", "malformed", "past") if key in case})


@both_engines
def test_dconf_is_spelled_as_dconf_dump_spells_it(engine):
    groups = {}
    for block in (VECTORS / "dconf/dump.ini").read_text(encoding="utf-8").strip().split("\n\n"):
        header, *lines = block.split("\n")
        groups[header[1:-1]] = dict(line.split("=", 1) for line in lines)
    assert engine.view(VECTORS / "dconf", "user") == {"view": {"groups": groups}}


@pytest.mark.parametrize("case", cases("checks"), ids=lambda case: case["name"])
def test_checks(case, tmp_path):
    task = task_of([case.get("shared", {}) | check for check in case["pass"] + case["fail"]], case.get("lookups"))
    verdicts = Rust.verdicts(task, write_files(tmp_path / "home", make_files(case["files"])))
    assert [check for at, check in enumerate(task["checks"]) if verdicts[check["id"]] != (at < len(case["pass"]))] == []
