"""A program that was written against a release keeps working."""

import re

import pytest

from surface import PARTS, released


@pytest.mark.parametrize("name", PARTS)
def test_nothing_that_was_released_has_gone_or_asks_for_more(tmp_path, name):
    then, now = released(name), PARTS[name](tmp_path)

    def demands(facts):
        return {it for it in facts if it.endswith(" is required") and " gives" not in it}

    assert len(then) > 100
    assert sorted(then - demands(then) - now) == []
    owners = {demand: re.sub(r"(\.\w+| argument \d+) is required", "", demand) for demand in demands(now - then)}
    assert sorted(demand for demand, owner in owners.items() if owner in then) == []
