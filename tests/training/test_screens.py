"""A pool whose task has a date and a screen of its own."""

import struct

from pools import pooling
from rea_client import Client, DesktopEnv, from_thousandths
from rea_client.tools import describe_points
from reminders import PROMPT, build_reminders


def test_a_pool_tells_the_date_and_takes_points_on_the_whole_screen(tmp_path):
    built = build_reminders(tmp_path, "--no-experiments")
    with pooling(built / "exported/notes", "--size", 1, "--spares", 0) as pool:
        with Client(pool["url"], pool["token"]) as client:
            first = client.reset("rent")
            assert first.instruction == f"{PROMPT}\n\nOn this computer, today is Monday, November 2, 2026."
            assert first.screen == (1920, 1080) and "1920 by 1080" in describe_points(False, first.screen)
            corner = from_thousandths([{"action": "mouse_move", "coordinate": [999, 999]}], first.screen)
            zoom = {"action": "zoom", "region": [1728, 972, 1920, 1080]}
            step = client.step([*corner, {"action": "cursor_position"}, zoom])
            assert (step.cursor_position, struct.unpack_from(">II", step.zoom, 16)) == ([1919, 1079], (1920, 1080))
            assert "off the 1920x1080 screen" in client.step({"action": "mouse_move", "coordinate": [1920, 0]}).error
            assert client.step([{"action": "type", "text": "1\n"}, {"action": "done"}]).reward == 1
        with DesktopEnv(pool["url"], pool["token"], task="rent") as env:
            screen, _ = env.reset()
            assert screen.shape == env.observation_space.shape == (1080, 1920, 3)
            assert env.step([{"action": "type", "text": "0\n"}, {"action": "done"}])[1] == 0
