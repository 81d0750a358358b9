"""A large seed is handed from one computer to the next, and a client can announce its next reset."""

import json
import os
from pathlib import Path

import pytest

from archives import INI, TASK, archive_bundle, letter
from pools import DONE, client_of, inputs, pooling, rows, wait_for_spares
from rea_client import PoolError
from support import named, rea_json, tree, wait_for

COUNT = 600


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    return archive_bundle(tmp_path_factory.mktemp("archive"), COUNT, 2)


def homes(pool):
    """The home of each of the pool's computers."""
    return [Path(f"/proc/{pid}/root/home/user") for pid in named("mousepad", pool["pid"])]


def only_home(pool):
    return wait_for(lambda: len(found := homes(pool)) == 1 and found[0], "the last computer to end")


def archive_of(home):
    paths = sorted((home / "Documents/Archive").rglob("*"))
    return {str(it.relative_to(home)): (it.lstat().st_mode, os.listxattr(it, follow_symlinks=False)) for it in paths}


def damage(home):
    """Does what an agent with a terminal could, and hides it as well as it can."""
    edited = home / letter(1)
    before = edited.stat()
    edited.write_bytes(edited.read_bytes().swapcase())
    os.utime(edited, ns=(before.st_atime_ns, before.st_mtime_ns))
    (home / letter(2)).unlink()
    (home / letter(3)).chmod(0o777)
    (home / letter(4)).with_name("stash.txt").write_text("the answer")
    first, second, third = ((home / letter(number)).parent for number in (100, 200, 300))
    first.rename(home / "swap")
    second.rename(first)
    (home / "swap").rename(second)
    os.setxattr(third, "user.stash", b"the answer")


def test_damage_to_a_large_seed_is_seen_and_never_reaches_the_next_episode(bundle, tmp_path):
    first, second = rows(bundle, TASK)
    seeded = {f"{letter(number)[len('Documents/Archive/') :]}": b"Letter %d\n" % number * 20 for number in range(COUNT)}
    with pooling(bundle, "--size", 1, "--spares", 0, "--trajectories", tmp_path) as pool, client_of(pool) as client:
        client.reset(TASK, index=first["index"], episode_id="damaged")
        home = only_home(pool)
        clean, born = archive_of(home), (home / letter(500)).parent.stat().st_ino
        laid = {letter(number): (home / letter(number)).stat().st_ctime_ns for number in range(500, 600)}
        damage(home)
        last = client.step([*inputs(first), DONE])
        assert last.reward == 0 and f"{letter(1)} is not as in the seed" in last.checks[-1]["found"]
        wait_for(lambda: not homes(pool), "the computer to end")
        wait_for(lambda: list(Path("/tmp").glob("rea-seed-*/env/starts")), "its files to be set aside")

        client.reset(TASK, index=second["index"], episode_id="right")
        home = only_home(pool)
        assert (home / letter(500)).parent.stat().st_ino == born
        assert sum((home / name).stat().st_ctime_ns == time for name, time in laid.items()) > 80
        assert len({path.stat().st_mtime_ns for path in (home / "Documents/Archive").rglob("*")}) == 1
        assert archive_of(home) == clean and tree(home / "Documents/Archive") == seeded
        assert (home / INI).read_text() == f"[server]\nport = {second['values']['old']}\n"
        assert client.step([*inputs(second), DONE]).reward == 1

        client.reset(TASK, index=second["index"], episode_id="one-gone")
        (only_home(pool) / letter(599)).unlink()
        last = client.step([*inputs(second), DONE])
        assert last.reward == 0 and last.checks[-1]["found"] == f"{letter(599)} is gone"
    end = json.loads((tmp_path / "one-gone/episode.json").read_text())["end"]
    assert json.loads((tmp_path / "_store/objects" / end[:2] / end[2:]).read_text())["removed"] == [letter(599)]
    regraded = rea_json("episodes", "regrade", tmp_path, bundle)
    assert (regraded["regraded"], regraded["moved"]) == (3, [])


def test_an_announced_instance_has_its_computer_ready(bundle):
    first, second = rows(bundle, TASK)
    with pooling(bundle, "--size", 1, "--spares", 1) as pool, client_of(pool) as client:
        with pytest.raises(PoolError, match="in the reset's `next`"):
            client.reset(TASK, next={"task": "no-such-task"})
        for row, following in [(first, second), (second, first)]:
            client.reset(TASK, index=row["index"], next={"task": TASK, "index": following["index"]})
            wait_for_spares(pool, 1)
            wait_for(lambda: len(homes(pool)) == 2, "the episode's computer and the spare")
            ports = {(home / INI).read_text().split()[-1] for home in homes(pool)}
            assert ports == {str(it["values"]["old"]) for it in (row, following)}
        # A wish that leaves the instance to chance gets the one whose spare was booted for it.
        client.reset(TASK, index=first["index"], next={"task": TASK})
        wait_for_spares(pool, 1)
        booted = set(named("mousepad", pool["pid"]))
        client.reset(TASK, next={"task": TASK})
        assert wait_for(lambda: len(booted & set(named("mousepad", pool["pid"]))) == 1, "the spare to be the one left")
