"""A program that was written against a release keeps working."""

import pytest

from surface import PARTS, check_released


@pytest.mark.parametrize("name", PARTS)
def test_nothing_that_was_released_has_gone_or_asks_for_more(tmp_path, name):
    check_released(name, PARTS[name](tmp_path))
