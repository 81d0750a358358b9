"""The audit finds what loose goals let pass, and what strict ones fail, and edits nothing."""

import json

import pytest
import yaml

from proposals import made_task, sheet_of

PROMPT = 'Add the card "Order hay" at level 3, set the fence to level 2, and remove the vet.'
FENCE, VET, GATE = (
    {"title": it, "level": 1, "owner": "Ines"} for it in ("Paint the fence", "Call the vet", "Oil the gate")
)
HAY = {"title": "Order hay", "level": 3, "owner": "Omar"}
ADD = {"says": "Add the card", "add": "card", "with": {"title": "Order hay", "level": 3}, "other_fields": "done"}
SET = {"says": "set the fence to level 2", "set": "card[title=Paint the fence]", "to": {"level": 2}}
REMOVE = {"says": "remove the vet", "remove": "card[title=Call the vet]"}


@pytest.fixture
def audit(tmp_path):
    """Audits some goals. Returns, by group, all its states and those that are judged against expectation."""
    seed, done = json.dumps({"cards": [FENCE, GATE, VET]}), json.dumps({"cards": [HAY, FENCE | {"level": 2}, GATE]})
    made_task(tmp_path / "states", PROMPT, "Documents/farm.json", seed=seed, done=done)

    def run(goals, may_change=()):
        task = {"format": 3, "prompt": PROMPT, "states": "states", "file": "Documents/farm.json", "goals": goals}
        written = yaml.safe_dump(task | {"may_change": list(may_change)}, sort_keys=False)
        (tmp_path / "task.yaml").write_text(written)
        findings = sheet_of(tmp_path / "task.yaml")["audit"]
        assert (tmp_path / "task.yaml").read_text() == written
        surprises = [it for it in findings if it["is_right"] == bool(it["failed"])]
        return findings, {(it["group"], it["state"].removeprefix("Documents/farm.json ")) for it in surprises}

    return run


def test_right_goals_fail_every_spoilt_state(audit):
    findings, surprises = audit([ADD, SET, REMOVE])
    assert {finding["group"] for finding in findings} >= {"undone", "slip", "junk", "damage"}
    assert sum(finding["group"] == "undone" for finding in findings) == 3
    assert surprises == set()


def test_a_change_that_is_only_allowed_passes_when_it_is_undone(audit):
    _, surprises = audit([ADD, REMOVE], ["card[title=Paint the fence] level"])
    assert ("undone", "card[title=Paint the fence] level stays 1") in surprises


def test_a_loose_value_passes_with_a_slip(audit):
    _, surprises = audit([ADD, SET | {"to": {"level": {"at_least": 2}}}, REMOVE])
    assert surprises == {("slip", "card[title=Paint the fence] level is 3")}


def test_a_free_field_passes_with_junk(audit):
    _, surprises = audit([ADD | {"other_fields": "any"}, SET, REMOVE])
    assert ("junk", 'card[title=Order hay] owner is "asdf"') in surprises


def test_a_wide_entry_of_may_change_lets_damage_pass(audit):
    _, surprises = audit([ADD, SET, REMOVE], ["card owner"])
    assert ("damage", 'card[title=Oil the gate] owner is "Inesx"') in surprises


def test_a_strict_place_fails_a_harmless_variant(tmp_path):
    seed, done = json.dumps({"cards": [FENCE, GATE]}), json.dumps({"cards": [FENCE, GATE, HAY]})
    made_task(tmp_path / "states", "Add the card.", "Documents/farm.json", seed=seed, done=done)
    task = {"format": 3, "prompt": "Add the card.", "states": "states", "file": "Documents/farm.json"}
    (tmp_path / "task.yaml").write_text(yaml.safe_dump(task | {"goals": [ADD | {"place": "last"}]}, sort_keys=False))
    [variant] = [it for it in sheet_of(tmp_path / "task.yaml")["audit"] if it["group"] == "harmless"]
    assert "comes before" in variant["state"]
    assert variant["failed"]
