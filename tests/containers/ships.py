"""Running Docker and the real Harbor. Run this file on captures to try each task with the oracle and nop agents."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from support import ROOT, rea_json

HARBOR = Path(os.environ.get("REA_HARBOR", ROOT / "target/harbor"))
PORT = 18765


def run(*command, code=0, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, timeout=3600, check=False, **options)
    assert code is None or done.returncode == code, f"{command} exited {done.returncode}\n{done.stdout}{done.stderr}"
    return done.stdout


def docker(*arguments, **options):
    return run("docker", *arguments, **options).strip()


def tool(folder, name, *arguments, code=0, **variables):
    """Run a program from Harbor's environment, or Docker with Harbor's Compose plugin, with HOME below `folder`."""
    plugin = folder / "home/.docker/cli-plugins/docker-compose"
    if not plugin.exists():
        plugin.parent.mkdir(parents=True)
        plugin.symlink_to(HARBOR / "bin/docker-compose")
    own = {"HOME": str(folder / "home"), "DOCKER_CONFIG": str(plugin.parents[1]), "HARBOR_TELEMETRY": "0"}
    own |= {"LITELLM_LOCAL_MODEL_COST_MAP": "True", "PYTHONPATH": str(Path(__file__).parent), **variables}
    program = name if name == "docker" else HARBOR / "bin" / name
    return run(program, *arguments, code=code, cwd=folder, env=os.environ | own)


@contextlib.contextmanager
def loaded(capture, folder, *flags):
    made = rea_json("image", capture, "--load", *flags, cwd=folder)
    try:
        yield made
    finally:
        docker("rmi", made["image"], made["shell_image"], code=None)


def trials(folder, dataset, agent, *names):
    """Each trial's result and folder, by the name of its task's folder."""
    jobs = Path(tempfile.mkdtemp(dir=folder, prefix="jobs-"))
    chosen = [word for name in names for word in ("--include-task-name", name)]
    tool(folder, "harbor", "run", "--path", dataset, *chosen, "--agent", agent, "--jobs-dir", jobs, "-n", 3, code=None)
    results = [json.loads(it.read_text()) | {"folder": it.parent} for it in jobs.glob("*/*/result.json")]
    return {Path(it["config"]["task"]["path"]).name: it for it in results}


def rewards(results):
    """Each trial's reward, or the name of its exception if it has no reward."""
    return {
        name: it["verifier_result"]["rewards"]["reward"]
        if it["verifier_result"]
        else it["exception_info"]["exception_type"]
        for name, it in results.items()
    }


def lint(folder, dataset):
    tool(folder, "harbor", "lint", *sorted(it.parent for it in dataset.glob("*/task.toml")))


def try_all(capture):
    with tempfile.TemporaryDirectory() as scratch, loaded(capture, folder := Path(scratch)):
        rea_json("export", capture, dataset := folder / "dataset", "--to", "harbor")
        lint(folder, dataset)
        oracle, nop = (rewards(trials(folder, dataset, agent)) for agent in ("oracle", "nop"))
    for name in sorted(oracle):
        print(f"| {capture.name} | {name} | {oracle[name]} | {nop[name]} |", flush=True)
    return set(oracle.values()) == {1} and set(nop.values()) == {0}


if __name__ == "__main__":
    outcomes = [try_all(Path(it).resolve()) for it in sys.argv[1:]]
    sys.exit(not all(outcomes))
