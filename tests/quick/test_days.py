"""The day that a stored time stands for, in a task's time zone."""

import pytest

from rea_goals.days import by_calendar, days_in


@pytest.mark.parametrize(
    ("stored", "in_new_york", "with_no_zone"),
    [
        (1_793_764_800, "2026-11-03", "2026-11-04"),
        (1_793_764_800_000, "2026-11-03", "2026-11-04"),
        ("2026-11-04T04:00:00Z", "2026-11-03", "2026-11-04"),
        ("2026-11-04T04:00:00.250Z", "2026-11-03", "2026-11-04"),
        ("20261104T040000Z", "2026-11-03", "2026-11-04"),
        ("2026-11-04 04:00:00 +0000", "2026-11-03", "2026-11-04"),
        ("2026-11-04T05:00+01:00", "2026-11-03", "2026-11-04"),
        ("Wed, 4 Nov 2026 04:00:00 GMT", "2026-11-03", "2026-11-04"),
        # In summer the zone is an hour nearer to UTC.
        ("2026-07-04T04:00:00Z", "2026-07-04", "2026-07-04"),
        # What has no offset is as the person saw it.
        ("2026-11-04 04:00:00", "2026-11-04", "2026-11-04"),
        ("2026-11-04 02:00-10:00 shift", "2026-11-04", "2026-11-04"),
        ("20261104T010000", "2026-11-04", "2026-11-04"),
        ("2026-11-04", "2026-11-04", "2026-11-04"),
    ],
)
def test_a_stored_time_is_read_in_the_zone(stored, in_new_york, with_no_zone):
    with by_calendar({"timezone": "America/New_York"}):
        assert [day.isoformat() for day in days_in(stored)] == [in_new_york]
    assert [day.isoformat() for day in days_in(stored)] == [with_no_zone]
