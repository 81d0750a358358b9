"""The gallery's browser, against its own local site, in a base."""

import json

from desks import check_agentenv_takes, outcomes
from support import ROOT, rea_json, unpacked


def test_firefox_books_a_room_on_a_local_site(tmp_path):
    built = rea_json("build", ROOT / "captures/firefox.yaml", "--out", tmp_path, "--no-experiments")
    assert outcomes(built["witness"]) == {"book-a-room": ["fails", "passes", "fails", "fails"]}
    booked = unpacked(tmp_path / "captures/firefox", "book-a-room") / "Documents/bookings.json"
    assert "Priya Nair" in json.dumps(json.loads(booked.read_text()))
    assert [draft["status"] for draft in built["drafts"]] == ["ready"]
    check_agentenv_takes(tmp_path, tmp_path / "exported/firefox")
