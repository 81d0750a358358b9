"""A base with two apps, a service, a family, a question and an impossible task, through every target."""

import hashlib
import json
import os
import shutil
import signal
import subprocess
import tarfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from desks import adding, desk
from pools import DONE, inputs, play
from rea_client import Client
from ships import PORT, docker, lint, loaded, rewards, tool, trials
from support import REA, TODO, rea, rea_json, tree, wait_for
from surface import check_released, keys

TOKEN = "a-token-for-the-tests"
ODD = "Say \"$(id)\" & {{ go }} 'now'."


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("desk")
    file = desk(folder, base="debian:13", extra_packages=["mousepad"])
    scenario = json.loads(file.read_text())
    family = adding(
        "add-item", "{{ item }} {{ count }}", TODO, params={"item": ["rice", "oil"], "count": {"min": 11, "max": 99}}
    )
    scenario["tasks"][1] = family
    scenario["tasks"][3] |= {"prompt": f"Print Documents/will.txt. {ODD}", "context": [ODD]}
    # The bundle's app refuses to boot on another date, so every test here shows that the date holds in a container.
    scenario |= {"today": "2026-11-02", "timezone": "Pacific/Auckland", "screen": "1440x900"}
    file.write_text(json.dumps(scenario))
    rea("capture", "--scenario", file, "--out", folder / "capture")
    rea("draft", folder / "capture", "--no-experiments")
    rea("vary", folder / "capture", "-n", 2)
    return folder


@pytest.fixture(scope="module")
def image(folder):
    with loaded(folder / "capture", folder) as made:
        yield made


@pytest.fixture(scope="module")
def shipped(folder, image):
    return {to: rea_json("export", "capture", "--to", to, cwd=folder) for to in ("harbor", "trajectories")}


@pytest.fixture(scope="module")
def dataset(folder, image, shipped):
    assert (shipped["harbor"]["image"], shipped["harbor"]["instances"]) == (image["image"], {"add-item": 2})
    return folder / shipped["harbor"]["dataset"]


def test_what_was_released_of_images_and_datasets_is_there(folder, image, tmp_path):
    task = shutil.copytree(folder / "capture", tmp_path / "capture") / "tasks/add-milk.yaml"
    task.write_text(task.read_text().replace("signed: true\n", ""))
    said = {"image": image, "base list": rea_json("base", "list")}
    for to in ("harbor", "trajectories"):
        said[f"export --to {to}"] = rea_json("export", "capture", "--to", to, "--unreviewed", cwd=tmp_path)
    check_released("containers", set().union(*(keys(*it) for it in said.items())))


def test_the_archive_is_an_oci_layout_whose_images_share_the_desktop(folder, image):
    with tarfile.open(folder / image["archive"]) as archive:

        def blob(descriptor):
            return archive.extractfile(f"blobs/{descriptor['digest'].replace(':', '/')}")

        own, shell = (json.load(blob(it)) for it in json.load(archive.extractfile("index.json"))["manifests"])
        # containerd names an image by this, and Docker and Kubernetes look it up so.
        first = json.load(archive.extractfile("index.json"))["manifests"][0]
        assert first["annotations"]["io.containerd.image.name"] == f"docker.io/library/{image['image']}"
        for it in [own["config"], *own["layers"]]:
            assert it["digest"] == f"sha256:{hashlib.file_digest(blob(it), 'sha256').hexdigest()}"
    assert own["layers"][0] == shell["layers"][0] and own["layers"][2]["size"] < own["layers"][0]["size"] / 4
    versions = json.loads((folder / "capture/manifest.json").read_text())["versions"]
    listed = docker(
        "run", "--rm", "--network=none", image["image"], "dpkg-query", "--show", "--showformat=${Package} ${Version}\n"
    )
    assert dict(line.split() for line in listed.splitlines()) == versions


def check_kept_episode(trial: Path) -> None:
    """Requires that the verifier left a trial's grade, its grader's digest, its steps and its end state."""
    (file,) = trial.glob("verifier/episodes/*/episode.json")
    record, checks = json.loads(file.read_text()), json.loads((trial / "verifier/checks.json").read_text())
    grade = record["grade"]
    assert (record["task"], record["index"], grade["reward"], len(grade["grader"])) == ("add-item", 1, 1, 16)
    assert [(it["id"], it["result"]) for it in grade["checks"]] == [(it["id"], True) for it in checks]
    end = file.parents[1] / "_store/objects" / record["end"][:2] / record["end"][2:]
    assert TODO in json.loads(end.read_text())["changed"]
    assert '"ctrl+s"' in file.with_name("trajectory.json").read_text()


def test_the_oracle_earns_all_and_doing_nothing_earns_nothing(folder, dataset):
    lint(folder, dataset)
    assert ODD in (dataset / "print/instruction.md").read_text()
    assert "today is Monday, November 2, 2026" in (dataset / "add-item_1/instruction.md").read_text()
    assert sum(map(len, tree(dataset / "add-item_1").values())) < 10_000
    names = ["add-milk", "add-item_1", "port", "print"]
    solved = trials(folder, dataset, "oracle", *names)
    assert rewards(solved) == dict.fromkeys(names, 1)
    check_kept_episode(solved["add-item_1"]["folder"])
    assert rewards(trials(folder, dataset, "nop", *names)) == dict.fromkeys(names, 0)


def test_another_instances_steps_and_a_crash_earn_nothing_and_a_lost_desktop_has_no_reward(folder, dataset):
    names = ("other", "dead", "lost")
    other, dead, lost = (shutil.copytree(dataset / "add-item_0", folder / "changed" / name) for name in names)
    shutil.copy(dataset / "add-item_1/solution/calls.jsonl", other / "solution")
    (dead / "solution/calls.jsonl").write_text("")
    hook = '"rea container collect"'
    (dead / "task.toml").write_text((dead / "task.toml").read_text().replace(hook, f'"pkill -9 mousepad; {hook[1:]}'))
    (lost / "solution/calls.jsonl").write_text("")
    (lost / "task.toml").write_text((lost / "task.toml").read_text().replace(hook, '"true"'))
    results = trials(folder, folder / "changed", "oracle")
    assert rewards(results) == {"other": 0, "dead": 0, "lost": "RewardFileNotFoundError"}
    assert "could not grade" in (results["lost"]["folder"] / "verifier/test-stdout.txt").read_text()


def test_a_shell_in_the_agents_container_reaches_nothing(folder, dataset):
    results = trials(folder, dataset, "shell_agent:ShellAgent", "add-milk")
    said = json.loads((results["add-milk"]["folder"] / "agent/said.json").read_text())
    assert {it for name, it in said.items() if name.startswith("/")} == {"404"}
    assert [said[name] for name in ("files", "checks", "service")] == ["", "", ""]
    assert rewards(results) == {"add-milk": 0}


@pytest.fixture(scope="module")
def fleet(folder, image):
    """The containers of the Compose file that rea wrote, by their address."""

    def compose(*arguments):
        return tool(
            folder,
            "docker",
            "compose",
            "-p",
            f"rea-test-{os.getpid()}",
            "-f",
            image["compose"],
            *arguments,
            REA_TOKEN=TOKEN,
        )

    try:
        compose("up", "--detach", "--wait")
        yield {f"http://{docker('port', it, PORT)}": it for it in compose("ps", "--quiet").split()}
    finally:
        compose("down")


MILK = inputs(adding("add-milk", "buy milk", TODO))


def test_the_apps_user_can_read_no_secret_and_leaves_nothing_for_the_next_episode(fleet):
    address, container = next(iter(fleet.items()))

    def as_user(script):
        # Docker would hand this shell the token, which rea hands to no app.
        return docker("exec", "--user", "user", "--env", "REA_TOKEN=", container, "sh", "-c", script, code=None)

    with Client(address, TOKEN) as client:
        client.reset("add-milk")
        assert docker("exec", container, "ps", "-o", "user=", "-C", "mousepad,Xvfb,xfwm4").split() == ["user"] * 3
        within = "/proc/[0-9]*/environ /proc/[0-9]*/cmdline /run /tmp /var/lib /home /tests"
        search = f"grep -rlsa -D skip -e '{TOKEN[:-1]}[s]' -e 'buy mil[k]' {within}"
        assert as_user(search) == "" and docker("exec", container, "sh", "-c", search, code=None) != ""
        assert as_user("mv /run/rea/host /run/rea/old || touch /run/rea/host/json.py || echo refused") == "refused"
        places = "/tmp/left /var/tmp/left /dev/shm/left /home/user/left /run/rea/left"
        as_user(f"touch {places}; setsid tail -f /dev/null >/dev/null 2>&1 &")
        wait_for(lambda: len(as_user(f"ls {places}; pgrep -x tail").split()) == 6, "five files and a process", 20)
        assert play(client, "add-milk", 0, [*MILK, DONE]).reward == 1
        client.reset("port")
        assert as_user(f"ls {places}; pgrep -x tail") == ""


def test_one_container_of_three_is_stopped_and_the_rest_go_on(fleet):
    clients = [Client([*fleet], TOKEN) for _ in fleet]
    for client in clients:
        client.reset("add-milk")
        client.step(MILK[0])
    assert {client.address for client in clients} == set(fleet) and len(fleet) == 3
    docker("stop", fleet[clients[0].address])
    with ThreadPoolExecutor() as threads:
        lost, *others = threads.map(lambda client: client.step([*MILK[1:], DONE]), clients)
    assert (lost.done, lost.reward) == (True, None) and "could not grade" in lost.error
    assert [step.reward for step in others] == [1, 1]
    clients[1].close()
    assert play(clients[0], "port", 0, [DONE | {"answer": "8080"}]).reward == 1
    for client in clients:
        client.close()


def test_the_manifests_fit_kubernetes_schema(folder, image):
    assert tool(folder, "kubernetes-validate", "--strict", image["kubernetes"]).count("passed") == 3
    (folder / "bad.yaml").write_text((folder / image["kubernetes"]).read_text().replace("replicas:", "replica:"))
    tool(folder, "kubernetes-validate", "--strict", "bad.yaml", code=1)


LOAD = """
import json, sys, datasets
rows = datasets.load_dataset(sys.argv[1], split="train")
print(json.dumps([row | {"image": row["image"].size} for row in rows]))
"""


def test_harbor_validates_the_trajectories_and_datasets_loads_them(folder, shipped):
    dataset = folder / shipped["trajectories"]["dataset"]
    assert (
        len(list(dataset.glob("*/trajectory.json"))) == 6 and "scripted replays" in (dataset / "README.md").read_text()
    )
    for name in ("add-item_0", "port"):
        tool(folder, "python", "-m", "harbor.utils.trajectory_validator", dataset / name / "trajectory.json")
    rows = json.loads(tool(folder, "python", "-c", LOAD, dataset).splitlines()[-1])
    assert {(*row["image"], row["source"]) for row in rows} == {(1440, 900, "scripted replay")}
    assert [json.loads(row["actions"])[0] for row in rows if row["trajectory"] in ("add-milk", "port")] == [
        {"action": "key", "text": "ctrl+End"},
        {"action": "type", "text": "buy milk\n"},
        {"action": "key", "text": "ctrl+s"},
        {"action": "done"},
        {"action": "done", "answer": "8080"},
    ]
    assert len({it.read_bytes() for it in (dataset / "add-milk/images").iterdir()}) >= 3


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_build_leaves_nothing_that_looks_whole(folder, tmp_path, stop):
    with subprocess.Popen([REA, "image", folder / "capture"], cwd=tmp_path, stderr=subprocess.DEVNULL) as build:
        wait_for(lambda: list(tmp_path.glob("images/*/image")), "the archive to begin")
        build.send_signal(stop)
    left = [it.name for it in (tmp_path / "images").iterdir()]
    assert build.returncode and all(it.startswith("rea-unfinished-") and stop == signal.SIGKILL for it in left)


def test_bad_input_is_refused_with_its_cure(folder, tmp_path):
    def refusal(*arguments, **variables):
        return rea(*arguments, cwd=tmp_path, env=os.environ | variables, code=2).stderr

    load = ("image", folder / "capture", "--load")
    assert "apt-get install docker.io" in refusal(*load, PATH=str(tmp_path))
    assert "engine does not answer" in refusal(*load, DOCKER_HOST=f"unix://{tmp_path}/missing.sock")
    # A stand-in for an old Docker.
    Path(tmp_path / "docker").write_text("#!/bin/sh\necho 19.03.15\n")
    Path(tmp_path / "docker").chmod(0o755)
    assert "upgrade it to 20.10" in refusal(*load, PATH=str(tmp_path))
    assert "rea did not write it" in refusal("image", folder / "capture", "--out", "docker")
    assert "already in use" in refusal("export", folder / "capture", tmp_path, "--to", "harbor")
    assert "only as root, in a container" in refusal("container", "pool")
    assert [it.name for it in tmp_path.iterdir()] == ["docker"]
